# PyTorch from source, for each host's own GPUs.    provision run pytorch-source -i lab.yaml -e pytorch_ref=v2.8.0
- name: Build PyTorch
  hosts: all
  tasks:
    - preflight: {for: source, switches: true}
    - import_tasks: steps/packages.yaml
    - build_libraries: # MKL, MAGMA and cuDNN
    - cuda_toolkit: {version: "{{ stack.cuda }}"}
    - pytorch_source:
        repo: "{{ pytorch_repo | default('https://github.com/pytorch/pytorch') }}"
        ref: "{{ stack.pytorch_ref }}"
    - when: not configure_only | default(false) | bool
      block:
        - torchvision_source:
            repo: "{{ torchvision_repo | default('https://github.com/pytorch/vision') }}"
          when: "'torchvision' in stack.builds"
        - import_tasks: steps/compiled_packages.yaml
          vars: {already_built: [torch, torchvision]}
        - verify:
        - import_tasks: steps/switch.yaml

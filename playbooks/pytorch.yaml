# A torch and torchvision that fit each host's driver and GPUs.    provision run pytorch -i lab.yaml
- name: Install PyTorch
  hosts: all
  tasks:
    - preflight: {for: torch}
    - import_tasks: steps/environment.yaml
    - torch: {version: "{{ stack.torch }}", cuda: "{{ stack.cuda }}"}
    - import_tasks: steps/pip_packages.yaml
    - import_tasks: steps/compiled_packages.yaml
    - verify:

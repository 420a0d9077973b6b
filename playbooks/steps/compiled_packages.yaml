# The listed packages that are compiled, and earlier builds that are damaged or for another torch.
# `already_built` names those that the playbook has a task of its own for.
- name: compiled packages
  include_tasks: compiled_package.yaml
  loop: "{{ stack.builds | reject('in', already_built | default([])) | list }}"
  loop_control: {loop_var: package_name}
- name: env_variables # where wheels served, and no toolkit came to set them
  cuda_toolkit: {version: cpu, compiler: ""}
  when: (env_variables is defined or stack.variables) and stack.compiler is not none and build_toolchain is not defined

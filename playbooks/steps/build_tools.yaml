# Any tools for `package_name` that the playbook has not provided, if it `needs_tools`.
- name: libraries for {{ package_name }}
  build_libraries:
  when: stack.cudnn is not none and build_libraries is not defined and needs_tools
- name: tools for {{ package_name }}
  cuda_toolkit:
    toolkit: "{{ stack.extra_tools[package_name].toolkit | default(omit) }}"
    compiler: "{{ stack.extra_tools[package_name].compiler | default(omit) }}"
    gcc: "{{ stack.extra_tools[package_name].gcc | default(omit) }}"
  when:
    - package_name in stack.extra_tools or (stack.compiler is not none and build_toolchain is not defined)
    - needs_tools

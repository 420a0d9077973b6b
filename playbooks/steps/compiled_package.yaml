# One of stack.builds, as `package_name`: from a prebuilt wheel if one fits, or else built.
- import_tasks: build_tools.yaml
  vars: {needs_tools: "{{ package_name in stack.compile_at_first_use }}"}
- name: wheel of {{ package_name }}
  prebuilt_package: {name: "{{ package_name }}"}
  register: prebuilt
  when: package_name in stack.from_index
- import_tasks: build_tools.yaml
  vars: {needs_tools: "{{ not prebuilt.serves | default(false) }}"}
- name: "{{ package_name }}"
  compiled_package: {name: "{{ package_name }}"}
  when: not prebuilt.serves | default(false)

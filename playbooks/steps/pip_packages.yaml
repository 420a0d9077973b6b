- name: pip packages
  pip: {name: "{{ pip_packages }}", env_name: "{{ env_name | default('pytorch') }}"}
  when: pip_packages | default([]) not in ([], '[]', '')

- sources: # names one that can't be reached, before any change
  when: not ansible_check_mode
# conda and the environment, unless env_python names an interpreter that is already there.
- conda:
  when: not env_python | default("")
- conda_env: {python: "{{ stack.python }}"}
  when: not env_python | default("")
- name: env_variables # a playbook that compiles sets them with its toolkit
  cuda_toolkit: {version: cpu}
  when: env_variables is defined and stack.compiler is none

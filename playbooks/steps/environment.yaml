- sources: # names one that can't be reached, before any change
  when: not ansible_check_mode
# conda and the environment, unless env_python names an interpreter that is already there.
- conda:
  when: not env_python | default("")
- conda_env: {python: "{{ stack.python }}"}
  when: not env_python | default("")

# conda and the environment, unless env_python names an interpreter that is already there.
- conda:
  when: not env_python | default("")
- conda_env: {python: "{{ stack.python }}"}
  when: not env_python | default("")

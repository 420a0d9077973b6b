- hosts: one
  gather_facts: false
  tasks:
    - command: "{{ python }} -m venv {{ root }}/.scratch/venv creates={{ root }}/.scratch/venv"
    - pip: {name: tool, virtualenv: "{{ root }}/.scratch/venv", extra_args: "--no-index --find-links {{ root }}/.scratch/tool"}
    - {command: "{{ root }}/.scratch/venv/bin/python -c 'import tool'", changed_when: false}
    - pip: {name: tool, executable: "{{ root }}/.scratch/venv/bin/pip", state: absent}

- hosts: one
  gather_facts: false
  tasks:
    - shell: |
        for n in 1 2; do
          echo "$n" >> counted
        done
      args: {chdir: "{{ out }}"}
    - shell: echo "$BASH_SUBSHELL" > {{ out | quote }}/bash executable=/bin/bash creates={{ out }}/bash
    - {shell: "echo out; echo err >&2; exit 3", register: said, failed_when: said.rc != 3}
    - copy: {content: "{{ said.stdout }} {{ said.stderr }}", dest: "{{ out }}/result"}

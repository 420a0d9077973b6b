- hosts: one
  gather_facts: false
  tasks:
    - {command: echo same, register: said, changed_when: "'same' not in said.stdout"}
    - {debug: {msg: x}, changed_when: true}
    - {command: "false", failed_when: false}
    - {command: echo ERROR, register: said, failed_when: ["'ERROR' in said.stdout", said.rc == 0], ignore_errors: true}
    - copy: {content: "{{ said is failed }} {{ said is succeeded }}", dest: "{{ out }}/result"}

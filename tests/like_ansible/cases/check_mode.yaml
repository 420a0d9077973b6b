- hosts: one
  gather_facts: false
  tasks:
    - {copy: {content: x, dest: "{{ out }}/never"}, check_mode: true, register: would}
    - {command: "touch {{ out }}/neither", check_mode: true}
    - {copy: {content: "{{ would is changed }}", dest: "{{ out }}/result"}, check_mode: false}

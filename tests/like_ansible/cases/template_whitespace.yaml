- hosts: one
  gather_facts: false
  tasks:
    - template: {src: list.j2, dest: "{{ out }}/list"}
      vars: {items: [a, skip, b]}
    - template: {src: list.j2, dest: "{{ out }}/untrimmed", trim_blocks: false, lstrip_blocks: true}
      vars: {items: [a]}
    - template: {src: header.j2, dest: "{{ out }}/"}

- hosts: one
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}/a/b/c", state: directory, mode: "0750"}
    - file: path={{ out }}/a/b/c/f state=touch mode=0600 modification_time=preserve access_time=preserve
    - ansible.builtin.file: {dest: "{{ out }}/a/b", state: directory, recurse: true, mode: "u=rwX,g=rX,o="}

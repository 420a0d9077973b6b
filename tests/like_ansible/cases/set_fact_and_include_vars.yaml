- hosts: one
  gather_facts: false
  tasks:
    - set_fact: {total: 0, names: []}
    - set_fact: {total: "{{ total + item }}", names: "{{ names + ['n' ~ item] }}"}
      loop: [1, 2, 3]
    - set_fact: word=hello
    - include_vars: Debian.yaml
    - include_vars: {file: default.yaml, name: boxed}
    - copy: {content: "{{ total }} {{ word }} {{ names }} {{ derived }} {{ boxed.family }}", dest: "{{ out }}/result"}

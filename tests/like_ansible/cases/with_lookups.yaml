- hosts: one
  gather_facts: false
  tasks:
    - {copy: {src: "{{ item }}", dest: "{{ out }}/"}, with_fileglob: ["*.txt", "tree/*"]}
    - {include_vars: "{{ item }}", with_first_found: [Nowhere.yaml, Debian.yaml, default.yaml]}
    - copy: {src: "{{ item }}", dest: "{{ out }}/first-{{ family }}"}
      with_first_found: [{files: [none.txt, leaf.txt], paths: [tree, tree/deep]}]
    - {copy: {content: "{{ item.value }}", dest: "{{ out }}/{{ item.key }}"}, with_dict: {k: v}}
    - {copy: {content: "{{ item | length }}", dest: "{{ out }}/list"}, with_list: [[1, 2]]}

- hosts: one
  gather_facts: false
  tasks:
    - copy: {src: tree/, dest: "{{ out }}/t"}
    - copy: {content: secret, dest: "{{ out }}/t/.hidden.txt"}
    - {find: {paths: "{{ out }}/t", patterns: "*.txt,*.md", recurse: true}, register: all_text}
    - {find: {paths: "{{ out }}/t", hidden: true, size: 5}, register: large}
    - {find: {paths: "{{ out }}/t", file_type: directory, patterns: "d.+p", use_regex: true}, register: folders}
    - {find: {paths: "{{ out }}/t", recurse: true, contains: le, excludes: "top*", age: -1d}, register: leaves}
    - copy:
        dest: "{{ out }}/result"
        content: "{% for r in [all_text, large, folders, leaves] %}{{ r.matched }} {{ r.files | map(attribute='path') | map('basename') | sort | join(',') }};{% endfor %}"

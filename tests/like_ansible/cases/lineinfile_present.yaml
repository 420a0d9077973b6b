- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "a=1\nb=2\na=3\nlast", dest: "{{ out }}/f", force: false}
    - lineinfile: {path: "{{ out }}/f", regexp: "^a=", line: a=9}
    - lineinfile: {path: "{{ out }}/f", regexp: "^a=", line: a=0, firstmatch: true}
    - lineinfile: {path: "{{ out }}/f", line: appended}
    - lineinfile: {path: "{{ out }}/f", search_string: "b=", line: b=5}
    - lineinfile: {dest: "{{ out }}/new/file", line: made, create: true, mode: "0600"}
    - {lineinfile: {path: "{{ out }}/missing", line: x}, ignore_errors: true}

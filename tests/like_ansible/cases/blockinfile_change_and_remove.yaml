- hosts: one
  gather_facts: false
  tasks:
    - blockinfile: {path: "{{ out }}/f", block: old, create: true}
    - lineinfile: {path: "{{ out }}/f", line: tail}
    - blockinfile: {path: "{{ out }}/f", block: "new\nlines\n"}
    - copy: {src: "{{ out }}/f", dest: "{{ out }}/kept", remote_src: true}
    - blockinfile: {path: "{{ out }}/f", state: absent}

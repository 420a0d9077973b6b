- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "one\ntwo\nthree", dest: "{{ out }}/f", force: false}
    - blockinfile: {path: "{{ out }}/f", block: "a\nb"}
    - blockinfile: {path: "{{ out }}/f", block: c, marker: "<!-- {mark} -->", insertafter: ^one, prepend_newline: true, append_newline: true}
    - blockinfile: {path: "{{ out }}/f", block: d, marker: "{mark}", marker_begin: go, marker_end: stop, insertbefore: BOF}
    - blockinfile: {path: "{{ out }}/new", block: e, create: true}

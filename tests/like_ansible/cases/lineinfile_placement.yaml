- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "[a]\none\n[b]\none\n", dest: "{{ out }}/f", force: false}
    - lineinfile: {path: "{{ out }}/f", line: after, insertafter: ^one}
    - lineinfile: {path: "{{ out }}/f", line: before, insertbefore: '^\[', firstmatch: true}
    - lineinfile: {path: "{{ out }}/f", line: top, insertbefore: BOF}
    - lineinfile: {path: "{{ out }}/f", line: no anchor, insertbefore: ^zzz}
    - lineinfile: {path: "{{ out }}/f", regexp: ^key, line: key=1, insertafter: '^\[b'}

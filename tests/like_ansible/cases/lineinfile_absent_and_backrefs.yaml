- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "#x=1\ny=2\ny=3\nz\n", dest: "{{ out }}/f", force: false}
    - lineinfile: {path: "{{ out }}/f", regexp: '^#(x=\d)', line: '\1 # on', backrefs: true}
    - lineinfile: {path: "{{ out }}/f", regexp: ^y, state: absent}
    - lineinfile: {path: "{{ out }}/f", line: z, state: absent}
    - lineinfile: {path: "{{ out }}/missing", line: z, state: absent}

- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "x1\n[s]\nx2\nx3\n[e]\nx4\n", dest: "{{ out }}/f", force: false}
    - replace: {path: "{{ out }}/f", regexp: '^x(\d)$', replace: 'y\1', after: '\[s\]', before: '\[e\]'}
    - replace: {path: "{{ out }}/f", regexp: x, replace: z, after: '\[e\]'}
    - replace: {path: "{{ out }}/f", regexp: '^x1\n', before: '\[s\]'}
    - replace: {path: "{{ out }}/f", regexp: y3, replace: y3y}

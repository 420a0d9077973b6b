- hosts: one
  gather_facts: false
  tasks:
    - copy: {src: plain.txt, dest: "{{ out }}"}
    - copy: {src: greet.sh, dest: "{{ out }}/made/here/", mode: preserve}
    - copy: {src: "{{ out }}/plain.txt", dest: "{{ out }}/again.txt", remote_src: true}
    - copy: {content: other, dest: "{{ out }}/again.txt", force: false}
    - {copy: {content: x, dest: "{{ out }}/no/parent"}, ignore_errors: true}
    - copy: {content: {b: [1, 2], a: true}, dest: "{{ out }}/data.json"}

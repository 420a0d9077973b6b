- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "", dest: "{{ out }}/{{ item.0 }}", mode: "{{ item.1 }}"}
      loop: [[a, "u+x,g-r"], [b, "a=r"], [c, "ug=rw,o=g"], [d, "1755"], [e, "u+s,+x"], [f, "go=u-w"]]
    - copy: {content: "", dest: "{{ out }}/bare", mode: 0640}

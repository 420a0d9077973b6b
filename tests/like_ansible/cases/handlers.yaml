- hosts: one
  gather_facts: false
  pre_tasks:
    - {shell: "echo pre >> {{ out }}/order", notify: second}
  tasks:
    - {copy: {content: x, dest: "{{ out }}/f"}, notify: [second, first, second]}
    - meta: flush_handlers
    - {shell: "echo task >> {{ out }}/order", notify: a topic}
  post_tasks:
    - shell: echo post >> {{ out }}/order
  handlers:
    - {name: first, shell: "echo first >> {{ out }}/order", notify: third}
    - {name: second, shell: "echo second >> {{ out }}/order"}
    - {name: third, shell: "echo third >> {{ out }}/order", listen: a topic}

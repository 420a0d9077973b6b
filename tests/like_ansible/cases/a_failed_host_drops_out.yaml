- hosts: web
  gather_facts: false
  tasks:
    - {command: "true", notify: never for two}
    - {fail: , when: inventory_hostname == 'two'}
  handlers:
    - {name: never for two, copy: {content: "", dest: "{{ out }}/handled"}}
- hosts: t*,&lab
  gather_facts: false
  tasks:
    - copy: {content: "", dest: "{{ out }}/second-play"}

- hosts: lab
  gather_facts: false
  max_fail_percentage: 40
  tasks:
    - {fail: , when: inventory_hostname == 'one'}
    - copy: {content: "", dest: "{{ out }}/reached"}
    - {fail: , when: inventory_hostname == 'two'}
    - copy: {content: "", dest: "{{ out }}/never"}

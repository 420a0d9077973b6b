- hosts: web:!one
  gather_facts: false
  tasks:
    - {copy: {content: "{{ inventory_hostname }} {{ port }}", dest: "{{ root }}/{{ item }}/delegated"}, delegate_to: "{{ item }}", loop: [one, three]}
    - {command: "touch {{ out }}/local", delegate_to: localhost}

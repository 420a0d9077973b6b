- hosts: one
  gather_facts: false
  tasks:
    - script: greet.sh world {{ out }}/greeting
      args: {creates: "{{ out }}/greeting"}
    - script: {cmd: "greet.sh 'two words' second", chdir: "{{ out }}", executable: /bin/bash}

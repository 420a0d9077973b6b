- hosts: one
  gather_facts: false
  tasks:
    - copy: {src: tree, dest: "{{ out }}/whole", mode: "0600", directory_mode: "0700"}
    - copy: {src: tree/, dest: "{{ out }}/inside"}
    - copy: {src: "{{ out }}/inside/", dest: "{{ out }}/on-host", remote_src: true}

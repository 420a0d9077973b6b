- hosts: one
  gather_facts: false
  tasks:
    - shell: echo x >> {{ out }}/tries; wc -l < {{ out }}/tries
      register: tried
      until: tried.stdout | int >= 2
      delay: 0
    - {shell: "echo x >> {{ out }}/given-up", register: lost, until: false, retries: 2, delay: 0, ignore_errors: true}
    - copy: {content: "{{ tried.attempts }} {{ lost is failed }}", dest: "{{ out }}/result"}

- hosts: lab
  gather_facts: false
  serial: [1, 100%]
  tasks:
    - {shell: "echo {{ ansible_play_batch | join(',') }} >> {{ root }}/batches", run_once: true}

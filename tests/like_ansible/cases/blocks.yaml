- hosts: one
  gather_facts: false
  tasks:
    - block:
        - shell: echo first >> {{ out }}/order
        - block:
            - {name: the failure, command: "false"}
          always:
            - shell: echo inner always >> {{ out }}/order
        - shell: echo never >> {{ out }}/order
      rescue:
        - shell: echo rescued {{ ansible_failed_task.name }} {{ ansible_failed_result.rc }} {{ word }} >> {{ out }}/order
      always:
        - shell: echo always >> {{ out }}/order
      vars: {word: shared}
    - block: [{fail: }]
      always: [{shell: "echo last >> {{ out }}/order"}]

- hosts: one
  gather_facts: false
  tasks:
    - block:
        - shell: echo "$A $B" > {{ out }}/environment
          environment: {B: "inner {{ port }}"}
      environment: {A: outer, B: outer}
    - {command: sleep 3, timeout: 1, ignore_errors: true, register: slow}
    - {command: echo hidden, no_log: true, register: quiet}
    - copy: {content: "{{ slow is failed }} {{ quiet.stdout }}", dest: "{{ out }}/result"}

# Checks what is installed, and changes nothing.    provision run verify -i lab.yaml
- name: Verify
  hosts: all
  tasks:
    - preflight: {for: verify}
    - verify:
    - acceptance: # health, speed and wiring of the GPUs
      when: acceptance | default(false) | bool

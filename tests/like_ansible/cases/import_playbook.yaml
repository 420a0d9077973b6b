- import_playbook: serial.yaml
- ansible.builtin.import_playbook: precedence.yaml
  vars: {colour: imported}

- name: reload app
  shell: echo reloaded >> {{ out }}/order

- name: groups
  group: {name: "{{ item }}"}
  loop: "{{ server.users | map(attribute='groups', default=[]) | flatten | unique | list }}"
- name: users
  user:
    name: "{{ item.name }}"
    uid: "{{ item.uid | default(omit) }}"
    comment: "{{ item.comment | default(omit) }}"
    shell: "{{ item.shell | default('/bin/bash' if item.name not in server.accounts else omit) }}"
    groups: "{{ item.groups | default(omit) }}"
    append: true
  loop: "{{ server.users }}"
  loop_control: {label: "{{ item.name }}"}
- name: their keys
  authorized_key: {user: "{{ item.user }}", key: "{{ item.key }}"}
  loop: "{{ server.user_keys }}"
  loop_control: {label: "{{ item.user }}"}
- name: their sudo
  copy:
    content: "{{ item.name }} ALL=(ALL) NOPASSWD: ALL\n" # they have keys, and no password to type
    dest: "/etc/sudoers.d/provision-{{ item.name | replace('.', '_') }}"
    mode: "0440"
    validate: /usr/sbin/visudo -cf %s
  when: item.sudo | default(false) | bool
  loop: "{{ server.users }}"
  loop_control: {label: "{{ item.name }}"}

- hosts: one
  gather_facts: false
  roles:
    - {role: app, app_name: first}
    - {role: app, app_name: second}
    - base
    - {role: base, when: false}
  tasks:
    - copy: {content: "{{ app_mode }} {{ app_name }}", dest: "{{ out }}/after"}
    - import_role: {name: app, tasks_from: extra}

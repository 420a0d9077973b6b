- hosts: one
  gather_facts: false
  tasks:
    - {include_role: {name: app}, vars: {app_name: included}}
    - copy: {content: "{{ app_mode | default('private') }}", dest: "{{ out }}/result"}
    - {ansible.builtin.import_role: {name: base}, vars: {base_colour: green}}

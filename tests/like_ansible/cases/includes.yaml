- hosts: one
  gather_facts: false
  tasks:
    - include_tasks: tasks/note.yaml
      vars: {file: "loop-{{ item }}", text: "{{ item }}"}
      loop: [a, b]
    - include_tasks: {file: "tasks/{{ 'note' }}.yaml", apply: {check_mode: true}}
      vars: {file: never, text: x}
    - {import_tasks: tasks/nested.yaml, vars: {outer: passed}}
    - {import_tasks: tasks/note.yaml, when: false}

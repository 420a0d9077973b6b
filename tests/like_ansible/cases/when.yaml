- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "", dest: "{{ out }}/{{ item }}"}
      loop: [1, 2, 3, 4]
      when: [item > 1, item is even or item == 3, missing is not defined]
    - {command: "false", when: missing.deep.key | default(false), register: passed_over}
    - copy: {content: "{{ passed_over is skipped }} {{ passed_over is changed }}", dest: "{{ out }}/result"}
    - {debug: {var: item}, loop: "{{ missing }}", when: missing is defined}

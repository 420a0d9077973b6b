- hosts: one
  gather_facts: false
  tasks:
    - shell: echo {{ at }} {{ pair.key }} {{ pair.value }} {{ ansible_loop.last }} >> {{ out }}/pairs
      loop: "{{ {'a': 1, 'b': 2} | dict2items }}"
      loop_control: {loop_var: pair, index_var: at, label: "{{ pair.key }}", extended: true, pause: 0.01}
    - {command: "echo {{ item }}", with_items: [[1, 2], 3, [[4]]], register: flat, changed_when: item == 3}
    - {debug: {msg: never}, loop: [], register: empty}
    - copy: {content: "{{ flat.results | map(attribute='stdout') | join(';') }} {{ empty is skipped }}", dest: "{{ out }}/result"}

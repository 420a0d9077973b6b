- hosts: lab
  gather_facts: false
  vars: {layer: play, own: play, root: loses to -e}
  vars_files: [vars/common.yaml]
  tasks:
    - set_fact: {seen: "{{ layer }} {{ own }}"}
      vars: {own: task}
    - set_fact: {own: fact}
    - copy: {content: "{{ seen }} {{ own }} {{ colour }} {{ site }} {{ shade }} {{ labels | default([]) }} {{ group_names }}", dest: "{{ out }}/result"}
      vars: {own: task}

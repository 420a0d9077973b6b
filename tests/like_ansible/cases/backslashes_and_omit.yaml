- hosts: one
  gather_facts: false
  tasks:
    - copy: {dest: "{{ out }}/single", content: '{{ "a\tb" }}|a\tb|{{ "a.b" | regex_replace("\.", "-") }}'}
    - copy: {dest: "{{ out }}/double", content: "{{ 'a\tb' }}|{% if true %}x{% endif %}\n\n"}
    - copy: dest={{ out }}/one-line content="a\tb {{ colour }}\n"
    - copy: {dest: "{{ out }}/raw", content: "{% raw %}{{ kept }}{% endraw %} {{ unsafe }}", mode: "{{ missing | default(omit) }}"}
      vars: {unsafe: !unsafe "{{ also kept }}"}

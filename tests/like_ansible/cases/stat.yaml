- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: abc, dest: "{{ out }}/f", mode: "0754"}
    - file: {src: f, dest: "{{ out }}/l", state: link}
    - {stat: {path: "{{ out }}/{{ item }}", checksum_algorithm: sha256}, loop: [f, l, none, ""], register: found}
    - copy:
        dest: "{{ out }}/result"
        content: |
          {% for s in found.results | map(attribute='stat') %}
          {{ s.exists }} {{ s.isreg | default('-') }} {{ s.isdir | default('-') }} {{ s.mode | default('-') }} {{ s.xgrp | default('-') }} {{ s.checksum | default('-') }} {{ s.lnk_target | default('-') }}
          {% endfor %}

- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: data, dest: "{{ out }}/f"}
    - fetch: {src: "{{ out }}/f", dest: "{{ out }}/flat/", flat: true}
    - fetch: {src: "{{ out }}/f", dest: "{{ out }}/renamed", flat: true}
    - fetch: {src: /etc/os-release-of-nowhere, dest: "{{ out }}/tree", fail_on_missing: false}

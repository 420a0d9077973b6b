- hosts: one
  gather_facts: false
  tasks:
    - {tempfile: {state: directory, path: "{{ out }}", prefix: p., suffix: .s}, register: made}
    - {stat: {path: "{{ made.path }}"}, register: seen}
    - copy: {content: "{{ seen.stat.mode }} {{ made.path | basename is match('p\\..+\\.s') }}", dest: "{{ out }}/result"}
    - file: {path: "{{ made.path }}", state: absent}

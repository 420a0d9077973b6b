- hosts: one
  gather_facts: false
  tasks:
    - copy:
        dest: "{{ out }}/result"
        content: |
          {{ '12.10' is version('12.9', '>') }} {{ '1.2' is version('1.2.0', 'lt') }} {{ '2.0a1' is version('2.0', '<', version_type='pep440') }}
          {{ 'abc' is search('b') }} {{ 'abc' is match('b') }} {{ 'ABC' is regex('b', ignorecase=true) }} {{ true is boolean }}
          {{ lookup('file', 'plain.txt') }} {{ lookup('vars', 'col' + 'our') }} {{ lookup('vars', 'none', default='d') }}
          [{{ lookup('env', 'NOT_SET_ANYWHERE') }}] {{ query('file', 'tree/top.txt') }} {{ lookup('template', 'footer.j2') }}

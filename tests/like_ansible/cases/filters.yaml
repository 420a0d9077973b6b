- hosts: one
  gather_facts: false
  tasks:
    - copy:
        dest: "{{ out }}/result"
        content: |
          {{ missing | default('d') }} {{ '' | default('e', true) }} {{ 'yes' | bool }} {{ 'no' | bool }} {{ '12' | int + 1 }}
          {{ ['/a', 'b', 'c.txt'] | path_join | dirname }} {{ '/a/b.txt' | basename }} {{ 'AB' | lower | replace('a', 'x') }}
          {{ {'a': {'x': 1}, 'l': [1]} | combine({'a': {'y': 2}, 'l': [2]}, recursive=true, list_merge='append') | to_nice_json }}
          {{ ('{"k": [1, 2]}' | from_json).k | last }} {{ [3, 4] | first }} {{ (port > 1) | ternary('big', 'small') }}
          {{ 'cuda-12.4' | regex_search('(\d+)\.(\d+)', '\2') }} {{ 'abc' | regex_search('z') is none }} {{ 'a1' | regex_replace('(\d)', '<\1>') }}
          {{ ['a', 'b'] | map('upper') }} {{ {'k': 1} | dict2items | list | length }} {{ 'a b'.split() }} {{ {'k': 1}.keys() | list }}
          {{ 'abc'.startswith('a') }} {{ {'k': 1}.get('z', 0) }} {{ [1, [2, [3]]] | flatten }} {{ "it's" | quote }} {{ {'a': [1]} | to_yaml }}

# flags: -t wanted,also --skip-tags skipped
- hosts: one
  gather_facts: false
  roles: [{role: base, tags: also}]
  tasks:
    - {copy: {content: "", dest: "{{ out }}/untagged"}}
    - {copy: {content: "", dest: "{{ out }}/always"}, tags: always}
    - {copy: {content: "", dest: "{{ out }}/never"}, tags: [never, wanted]}
    - block:
        - {copy: {content: "", dest: "{{ out }}/inherited"}}
        - {copy: {content: "", dest: "{{ out }}/skipped"}, tags: skipped}
      tags: wanted
    - {include_tasks: tasks/note.yaml, vars: {file: not-passed-on, text: x}, tags: wanted}

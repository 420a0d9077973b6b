- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: "good\n", dest: "{{ out }}/conf", validate: grep -q good %s}
    - {copy: {content: "bad\n", dest: "{{ out }}/conf", validate: grep -q good %s}, ignore_errors: true}
    - file: {src: conf, dest: "{{ out }}/link", state: link}
    - {copy: {content: "good too\n", dest: "{{ out }}/link", follow: true, backup: true}, register: copied}
    - copy: {src: "{{ copied.backup_file }}", dest: "{{ out }}/old", remote_src: true}
    - file: {path: "{{ copied.backup_file }}", state: absent}

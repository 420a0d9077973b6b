- hosts: one
  gather_facts: false
  tasks:
    - file: {path: "{{ out }}/gone/below", state: directory}
    - file: {path: "{{ out }}/gone", state: absent}
    - file: {path: "{{ out }}/never", state: absent}
    - file: {path: "{{ out }}/touched", state: touch}
    - {file: {path: "{{ out }}/missing", mode: "0600"}, ignore_errors: true}
    - file: {path: "{{ out }}/dated", state: touch, modification_time: "202001020304.05", access_time: preserve}

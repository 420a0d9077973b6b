- hosts: one
  gather_facts: false
  tasks:
    - shell: (sleep 0.3; echo ready > {{ out }}/flag) > /dev/null 2>&1 &
    - wait_for: {path: "{{ out }}/flag", search_regex: ^ready}
    - wait_for: {port: "{{ web.split(':') | last }}"}
    - {wait_for: {path: "{{ out }}/flag", state: absent, timeout: 1}, ignore_errors: true}

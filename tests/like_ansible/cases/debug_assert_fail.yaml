- hosts: one
  gather_facts: false
  tasks:
    - debug: {msg: "{{ port }}"}
    - debug: var=colour
    - assert: {that: [port == 8080, colour is defined], success_msg: fine}
    - {assert: {that: port < 10, fail_msg: too large}, ignore_errors: true, register: asserted}
    - {fail: {msg: on purpose}, ignore_errors: true, register: failure}
    - copy: {content: "{{ asserted.msg }}, {{ failure.msg }}", dest: "{{ out }}/result"}
    - fail:
    - copy: {content: never, dest: "{{ out }}/never"}

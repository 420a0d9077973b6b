- hosts: one
  gather_facts: false
  tasks:
    - template: {src: footer.j2, dest: "{{ out }}/windows", newline_sequence: "\r\n"}
    - template: {src: footer.j2, dest: "{{ out }}/wide", output_encoding: utf-16}
    - template:
        src: brackets.j2
        dest: "{{ out }}/brackets"
        block_start_string: "[%"
        block_end_string: "%]"
        variable_start_string: "<<"
        variable_end_string: ">>"
        comment_start_string: "<#"
        comment_end_string: "#>"

- hosts: one
  gather_facts: false
  tasks:
    - copy: {content: x, dest: "{{ out }}/target"}
    - file: {src: target, dest: "{{ out }}/soft", state: link, mode: "0600"}
    - file: {src: "{{ out }}/target", dest: "{{ out }}/hard", state: hard}
    - {file: {src: nowhere, dest: "{{ out }}/dangling", state: link}, ignore_errors: true}
    - file: {src: nowhere, dest: "{{ out }}/forced", state: link, force: true, follow: false}
    - copy: {content: y, dest: "{{ out }}/in-the-way", force: false}
    - {file: {src: target, dest: "{{ out }}/in-the-way", state: link}, ignore_errors: true}

- copy: {src: readme.txt, dest: "{{ out }}/"}
- template: {src: app.conf.j2, dest: "{{ out }}/{{ app_name }}.conf", mode: "{{ app_mode }}"}
  notify: reload app

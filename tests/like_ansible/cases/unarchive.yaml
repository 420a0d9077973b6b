- hosts: one
  gather_facts: false
  tasks:
    - copy: {src: tree, dest: "{{ out }}/"}
    - command: tar -czf tree.tgz --mtime=2020-01-01 tree
      args: {chdir: "{{ out }}", creates: stripped}
    - file: {path: "{{ out }}/{{ item }}", state: directory}
      loop: [whole, stripped]
    - unarchive: {src: "{{ out }}/tree.tgz", dest: "{{ out }}/whole", creates: "{{ out }}/whole/tree"}
    - unarchive: {src: "{{ out }}/tree.tgz", dest: "{{ out }}/stripped", remote_src: true, extra_opts: [--strip-components=1], creates: "{{ out }}/stripped/top.txt"}
    - file: {path: "{{ out }}/tree.tgz", state: absent}

- hosts: one
  gather_facts: false
  tasks:
    - command: touch made creates=made chdir={{ out }}
    - command: {argv: [touch, "with space"], chdir: "{{ out }}", creates: "with*"}
    - command: rm nothing
      args: {removes: "{{ out }}/nothing"}
    - {command: "echo 'a  b' c=d > $HOME_OF_NOBODY", register: said}
    - {command: {cmd: cat, stdin: fed}, register: fed}
    - {command: "false", register: bad, ignore_errors: true}
    - copy: {content: "{{ said.stdout_lines }} {{ fed.stdout }} {{ bad.rc }} {{ bad is failed }} {{ said is changed }}", dest: "{{ out }}/result"}

- hosts: one
  gather_facts: false
  tasks:
    - shell: git init -q -b main repo && cd repo && echo one > f && git add f && git -c user.name=t -c user.email=t@lab.example commit -qm one && git tag v1
      args: {chdir: "{{ root }}/.scratch", creates: repo}
    - {git: {repo: "{{ root }}/.scratch/repo", dest: "{{ root }}/.scratch/clone", version: v1}, register: cloned}
    - git: {repo: "{{ root }}/.scratch/repo", dest: "{{ root }}/.scratch/none", clone: false, update: false}
      changed_when: false
    - copy: {src: "{{ root }}/.scratch/clone/f", dest: "{{ out }}/f-{{ cloned.after | length }}", remote_src: true}

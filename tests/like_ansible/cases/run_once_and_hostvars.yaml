- hosts: lab
  gather_facts: false
  tasks:
    - set_fact: {mine: "{{ inventory_hostname | upper }}"}
    - {shell: "echo {{ inventory_hostname }} | tee -a {{ root }}/once", run_once: true, register: once}
    - copy:
        content: "{{ once.stdout }} {% for host in groups.web %}{{ hostvars[host].mine }}:{{ hostvars[host].port }} {% endfor %}"
        dest: "{{ out }}/result"

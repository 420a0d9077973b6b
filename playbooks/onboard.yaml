# From a new server with an SSH login and sudo to one that is ready for work, with proof.
#     provision run onboard -i lab.yaml -e allow_reboot=true -e expected_gpus=8
- name: Onboard
  hosts: all
  serial: "{{ onboard_serial | default([]) }}" # how many at a time, so that the rest of a cluster keeps working
  tasks:
    - become: true
      block:
        - server_check: {drains: true} # only reads: works out all that follows as `server`, or blocks this host
        - name: base packages
          package: {name: "{{ server.base }}", update_cache: true, cache_valid_time: 86400, lock_timeout: 900}
        - import_tasks: steps/users.yaml
        - {name: drain it in Slurm, slurm_node: {state: drained}, when: server.drain}
        - name: the driver on offer # now that apt's lists are new, and Slurm's jobs are over
          server_check:
          when: server.driver | length > 0 and not ansible_check_mode
        - import_tasks: steps/driver.yaml
          when: server.driver | length > 0
        - import_tasks: steps/after_driver.yaml
    - become: "{{ onboard_user is defined }}"
      become_user: "{{ onboard_user | default(omit) }}"
      # torch is chosen for a driver that runs.
      when: not (ansible_check_mode and server is defined and (server.driver or server.pending))
      block:
        - preflight: {for: torch, switches: true}
        - import_tasks: steps/packages.yaml
        - torch: {version: "{{ stack.torch }}", cuda: "{{ stack.cuda }}"}
        - import_tasks: steps/compiled_packages.yaml
        - verify:
        - import_tasks: steps/switch.yaml
        - acceptance: {sudo: "{{ onboard_user is not defined }}"}
        - all_reduce: # between the hosts
    - name: resume it in Slurm # also after a run that was interrupted; never if somebody else drained it
      become: true
      slurm_node: {state: resumed}
      when: slurm_drain | default(true) | bool

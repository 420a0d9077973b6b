- name: what was installed
  server_check: {after: install, drains: true}
  when: not ansible_check_mode
- name: hold the driver
  package_hold: {name: "{{ server.hold }}", lock_timeout: 900}
  when: server.hold | length > 0
- import_tasks: nvidia_repository.yaml
- when: server.old_fabric_manager | length > 0
  block:
    - name: release the Fabric Manager of another driver
      package_hold: {name: "{{ server.old_fabric_manager }}", state: absent, lock_timeout: 900}
    - name: remove the Fabric Manager of another driver
      package: {name: "{{ server.old_fabric_manager }}", state: absent, lock_timeout: 900}
- name: Fabric Manager, the toolkit and cuDNN
  package: {name: "{{ server.fabric_manager + server.extras }}", install_recommends: false, lock_timeout: 900}
  when: server.fabric_manager or server.extras

- name: take nouveau out of the initramfs
  command: "{{ 'update-initramfs -u' if ansible_os_family == 'Debian' else 'dracut --force' }}"
  when: server.has_nouveau
- when: server.reboot and server.drain
  block:
    - {name: drain it for the reboot, slurm_node: {state: drained}}
    - {name: its GPUs are free, server_check: {after: install}, when: not ansible_check_mode}
- reboot: {reboot_timeout: 1800} # a large server takes ten minutes to count its memory
  when: server.reboot
- name: the driver runs
  server_check: {after: reboot}
  when: not ansible_check_mode

- when: not server.simulated and not (ansible_check_mode and (server.driver or server.pending))
  block:
    - name: hold Fabric Manager
      package_hold: {name: "{{ server.hold }}", lock_timeout: 900}
      when: server.has_switch
    - name: ib_umad, through which it manages NVLink 5
      modprobe: {name: ib_umad, persistent: present}
      when: server.has_nvlink5
    - name: Fabric Manager runs
      systemd: {name: nvidia-fabricmanager, state: started, enabled: true}
      when: server.has_switch
    - when: server.persist
      block:
        - name: persistence
          copy:
            dest: /etc/systemd/system/provision-persistence.service
            mode: "0644"
            content: |
              [Unit]
              Description=Keep the NVIDIA GPUs initialised
              Wants=nvidia-persistenced.service
              After=nvidia-persistenced.service
              [Service]
              Type=oneshot
              RemainAfterExit=true
              ExecStart=/usr/bin/nvidia-smi --persistence-mode=1
              [Install]
              WantedBy=multi-user.target
        - name: persistence is on
          systemd: {name: provision-persistence, state: started, enabled: true, daemon_reload: true}

# Only whether each is right is recorded, since the record must hold on any machine.
- hosts: one
  tasks:
    - shell: . /etc/os-release; echo $VERSION_ID $VERSION_CODENAME $(uname -srm) $(uname -n | cut -d. -f1) $(date +%Y) $(id -un)
      register: real
    - set_fact:
        ours: "{{ [ansible_distribution_major_version, ansible_distribution_release, ansible_system, ansible_kernel, ansible_architecture, ansible_hostname, ansible_date_time.year, ansible_user_id] | join(' ') }}"
    - copy:
        dest: "{{ out }}/result"
        content: |
          {{ ours == real.stdout | regex_replace('^(\d+)\.\d+', '\1') }} {{ ansible_facts.os_family == ansible_os_family }}
          {{ ansible_facts['machine'] == ansible_machine }} {{ ansible_python.version.major }} {{ ansible_local }}
          {{ [ansible_distribution, ansible_pkg_mgr, ansible_service_mgr, ansible_product_name] | select('string') | length }}

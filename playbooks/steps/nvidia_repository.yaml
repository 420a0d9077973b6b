- name: NVIDIA's repository
  when: ansible_os_family == "Debian"
  block:
    - name: NVIDIA's key
      get_url:
        url: "{{ server.repository }}/cuda-archive-keyring.gpg"
        dest: /usr/share/keyrings/provision-nvidia.gpg
        mode: "0644"
    - name: NVIDIA's repository
      apt_repository:
        repo: "deb [signed-by=/usr/share/keyrings/provision-nvidia.gpg] {{ server.repository }}/ /"
        filename: nvidia-cuda
        lock_timeout: 900
- name: NVIDIA's repository
  yum_repository:
    name: "cuda-{{ server.system }}"
    description: NVIDIA CUDA
    baseurl: "{{ server.repository }}"
    gpgcheck: true
    gpgkey: "{{ server.repository }}/{{ 'D42D0685' if server.system in ('rhel8', 'rhel9') else 'CDF6BA43' }}.pub"
  when: ansible_os_family == "RedHat"

# An example to copy. `provision inventory -i lab.yaml` shows what it means.
all:
  vars:
    # For every host. docs/variables.md lists what can be set; nothing has to be.
    env_name: pytorch
    # conda_prefix: /scratch/me/miniconda3    # where the home is small
    # proxy: http://proxy.example:3128

  children:
    a100:
      hosts:
        # A host with no variables is a name from your ssh_config: if `ssh gpu01.example` works, so does this.
        gpu01.example:
        gpu02:
          ansible_host: gpu02.example
          ansible_user: alice
          ansible_port: 22

    v100:
      hosts:
        gpu[03:04].example:
      vars:
        # A pin is always met, or the host is blocked with the reason.
        torch_version: 2.5.1
        apex_amp: true

    # To work on this machine itself, as in a Colab notebook:
    # here:
    #   hosts:
    #     localhost: {ansible_connection: local, env_python: python3}

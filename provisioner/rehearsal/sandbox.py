"""A throwaway copy of this machine, with real users, sudo and apt. It needs root.

It shares the machine's kernel and network, so it is no security boundary.
"""

import os
from importlib import resources

from provisioner.errors import ProvisionError
from provisioner.rehearsal.sshd import ThrowawayHost


class SandboxHost(ThrowawayHost):
    """Its changes live in memory, and its mounts and processes in namespaces, so all go when it stops."""

    start_seconds = 300  # it may have to install sshd and sudo

    def command(self) -> list[str]:
        if os.geteuid() != 0:
            raise ProvisionError("a sandbox host needs root")
        script = (resources.files(__package__) / "sandbox.sh").read_text()
        namespaces = ["unshare", "--mount", "--pid", "--uts", "--ipc", "--fork", "--kill-child"]
        return [*namespaces, "bash", "-ec", script, "sandbox", str(self.folder), self.name, str(self.port), self.user]

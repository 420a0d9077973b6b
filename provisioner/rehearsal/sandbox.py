"""A throwaway Debian in namespaces, with real users, sudo, apt, systemd and reboots.

It shares this machine's kernel and network, so it is no security boundary.
"""

import re
import shutil
import ssl
from pathlib import Path

from provisioner.rehearsal.debian_tree import as_root, debian_tree
from provisioner.rehearsal.sshd import ThrowawayHost


class SandboxHost(ThrowawayHost):
    """A Debian host in namespaces, whose files go when it stops. With `size` they are kept in memory."""

    start_seconds = 120

    def __init__(self, name: str, folder: Path, size: str = "", *, outlives_us: bool = False) -> None:
        super().__init__(name, folder)
        self.size, self.outlives_us = size, outlives_us

    def command(self) -> list[str]:
        if authorities := ssl.get_default_verify_paths().cafile:
            shutil.copyfile(authorities, self.folder / "authorities.crt")
        hostname = re.sub(r"[^a-zA-Z0-9-]", "-", self.name.partition(".")[0])[:63]
        arguments = [str(debian_tree()), str(self.folder), hostname, str(self.port), self.user, self.size]
        tie = [] if self.outlives_us else ["setpriv", "--pdeathsig", "TERM"]
        script = str(Path(__file__).with_name("sandbox_power.sh"))
        return [*as_root(), "unshare", "--mount", *tie, "bash", script, *arguments]

    def ask_to_stop(self) -> None:
        self.process.terminate()

"""A real sshd with a home of its own. It needs no root, and isolates nothing."""

import functools
import os
import pwd
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from provisioner.errors import ProvisionError
from provisioner.rehearsal.sshd import ThrowawayHost

# $1 is a passwd file in which 1000 is the user; the rest is the command.
AS_ORDINARY_USER = 'mount --bind "$1" /etc/passwd && shift && exec unshare --map-user=1000 --map-group=1000 "$@"'


def find_sshd() -> str:
    if not (path := shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")):
        raise ProvisionError("there is no sshd on PATH", fix="`make demo` and `make test` install one.")
    return os.path.abspath(path)


@functools.cache
def sheds_root() -> bool:
    """Whether we are root and can run sshd as an ordinary user in a namespace.

    As root, sshd would want an account and a folder of its own.
    """
    return os.geteuid() == 0 and subprocess.run(["unshare", "-Urm", "true"], capture_output=True).returncode == 0


@functools.cache
def knows_penalties(sshd: str) -> bool:
    attempt = subprocess.run(
        [sshd, "-t", "-f", os.devnull, "-o", "PerSourcePenalties=no"], capture_output=True, text=True
    )
    return "PerSourcePenalties" not in attempt.stderr


class LoopbackHost(ThrowawayHost):
    """An sshd on this machine, whose home lasts between starts. `options` are more lines for sshd_config."""

    def __init__(
        self, name: str, folder: Path, environment: Mapping[str, str] | None = None, options: Sequence[str] = ()
    ) -> None:
        super().__init__(name, folder)
        self.home, self.options = self.folder / "home", options
        self.environment = {"HOME": str(self.home), **(environment or {})}
        self.user = self.user if sheds_root() else pwd.getpwuid(os.geteuid()).pw_name

    def server_config(self, sshd: str) -> list[str]:
        lines = [
            *self.options,
            f"ListenAddress 127.0.0.1:{self.port}",
            f'HostKey "{self.folder}/host_key"',
            f'AuthorizedKeysFile "{self.folder}/id.pub"',
            "SetEnv " + " ".join(f'"{name}={value}"' for name, value in self.environment.items()),
            # SetEnv moves the home, but not the folder that a command starts in.
            'ForceCommand cd && eval "$SSH_ORIGINAL_COMMAND"',
            *("PidFile none", "StrictModes no", "PasswordAuthentication no", "PermitUserRC no", "MaxStartups 200"),
        ]
        if knows_penalties(sshd):  # from OpenSSH 9.8, a few refused logins lock loopback out
            lines.append("PerSourcePenalties no")
        return lines

    def command(self) -> list[str]:
        sshd, config, passwd = find_sshd(), self.folder / "sshd_config", self.folder / "passwd"
        self.home.mkdir(exist_ok=True)
        config.write_text("\n".join([*self.server_config(sshd), ""]))
        command = [sshd, "-D", "-e", "-f", str(config)]
        if not sheds_root():
            return command
        passwd.write_text(f"{self.user}:x:1000:1000::{self.home}:/bin/bash\n")
        return ["unshare", "-Urm", "sh", "-c", AS_ORDINARY_USER, "sh", str(passwd), *command]

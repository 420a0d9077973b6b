"""A real sshd on a loopback port, with a home of its own. It needs no root, and isolates nothing."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from provisioner.errors import ProvisionError

START_SECONDS = 20


def find_sshd() -> str:

    if not (path := shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")):
        raise ProvisionError("there is no sshd on PATH", fix="`make demo` and `make test` install one.")
    return os.path.abspath(path)


def make_key(path: Path, kind: str = "ed25519") -> str:
    """Returns the public half."""
    if not path.exists():
        subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-C", "", "-f", path], check=True)
    return Path(f"{path}.pub").read_text().strip()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def await_banner(port: int, process: "subprocess.Popen[bytes]", log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            with socket.create_connection(("127.0.0.1", port), 5) as connection:
                if connection.recv(4) == b"SSH-":
                    return
        except OSError:
            time.sleep(0.02)
    process.kill()
    raise ProvisionError(f"sshd did not start: {log.read_text()}")


def client_config(name: str, port: int, user: str, folder: Path) -> str:
    """For `ssh -F`: only this host's own key and known_hosts, none of the user's."""
    settings = {"HostName": "127.0.0.1", "Port": port, "User": user, "IdentityFile": f'"{folder}/id"'}
    settings |= {"IdentitiesOnly": "yes", "IdentityAgent": "none", "UserKnownHostsFile": f'"{folder}/known_hosts"'}
    return f"Host {name}\n" + "".join(f"  {key} {value}\n" for key, value in settings.items())


class LoopbackHost:
    """Lives in `folder`, and keeps its home from one start to the next."""

    def __init__(
        self, name: str, folder: Path, environment: Mapping[str, str] | None = None, options: Sequence[str] = ()
    ) -> None:
        self.name, self.folder, self.home = name, folder.absolute(), folder.absolute() / "home"
        self.environment, self.options = {"HOME": str(self.home), **(environment or {})}, options
        self.port = free_port()

    @property
    def ssh_config(self) -> str:
        return client_config(self.name, self.port, getpass.getuser(), self.folder)

    def server_config(self, sshd: str) -> str:
        variables = " ".join(f'"{name}={value}"' for name, value in self.environment.items())
        lines = [
            *self.options,
            f"ListenAddress 127.0.0.1:{self.port}",
            f'HostKey "{self.folder}/host_key"',
            f'AuthorizedKeysFile "{self.folder}/id.pub"',
            f"SetEnv {variables}",
            # SetEnv moves the home, but not the folder that a command starts in.
            'ForceCommand cd && eval "$SSH_ORIGINAL_COMMAND"',
            *("PidFile none", "StrictModes no", "PasswordAuthentication no", "PermitUserRC no", "MaxStartups 200"),
        ]
        # From OpenSSH 9.8 a few refused logins lock loopback out; earlier ones refuse the option.
        knows = subprocess.run([sshd, "-G", "-f", os.devnull, "-o", "PerSourcePenalties=no"], capture_output=True)
        return "\n".join([*lines, *["PerSourcePenalties no"] * (knows.returncode == 0), ""])

    def __enter__(self) -> "LoopbackHost":
        sshd, log = find_sshd(), self.folder / "sshd.log"
        self.home.mkdir(parents=True, exist_ok=True)
        make_key(self.folder / "id")
        (self.folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {make_key(self.folder / 'host_key')}\n")
        (self.folder / "sshd_config").write_text(self.server_config(sshd))
        with log.open("wb") as output:
            argv = [sshd, "-D", "-e", "-f", str(self.folder / "sshd_config")]
            self.process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        await_banner(self.port, self.process, log)
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()

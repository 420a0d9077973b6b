"""What every kind of throwaway host needs: keys, a port, and a way to tell that its sshd is up."""

import random
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from provisioner.errors import ProvisionError

Host = TypeVar("Host", bound="ThrowawayHost")


def make_key(path: Path, kind: str = "ed25519") -> str:
    """Make an SSH key pair if there is none, and return the public key."""
    if not path.exists():
        subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-C", "", "-f", path], check=True)
    return Path(f"{path}.pub").read_text().strip()


# Below those that the system hands out: a host is given its port some time before it listens there, and meanwhile
# any other socket might get it. In a random order, so that two runs seldom meet.
ports_left = list(range(20_000, 32_768))
random.Random().shuffle(ports_left)


def free_port() -> int:
    while ports_left:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := ports_left.pop())):
            return port
    raise ProvisionError("there is no free port on loopback")


class ThrowawayHost:
    """An sshd on loopback that runs for the length of a `with` block. Its keys and its log are in `folder`."""

    user = "tester"
    start_seconds = 20

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder, self.port = name, folder.absolute(), free_port()

    def command(self) -> list[str]:
        """Prepares whatever else the host needs, and returns what starts it."""
        raise ProvisionError(f"{type(self).__name__} must define command")

    @property
    def ssh_config(self) -> str:
        """An entry for `ssh -F`, with only this host's own key and known_hosts, and none of the user's."""
        settings = {
            "HostName": "127.0.0.1",
            "Port": self.port,
            "User": self.user,
            "IdentityFile": f'"{self.folder}/id"',
        }
        settings |= {
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": f'"{self.folder}/known_hosts"',
        }
        return f"Host {self.name}\n" + "".join(f"  {key} {value}\n" for key, value in settings.items())

    def start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        make_key(self.folder / "id")
        (self.folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {make_key(self.folder / 'host_key')}\n")
        with (self.folder / "sshd.log").open("wb") as log:
            # Its own session keeps Ctrl-C from it, so that we can stop it in good order.
            self.process = subprocess.Popen(
                self.command(), stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )

    def wait_until_up(self) -> None:
        deadline = time.monotonic() + self.start_seconds
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise ProvisionError(f"{self.name} did not start: {(self.folder / 'sshd.log').read_text()}")
            time.sleep(0.02)

    def answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), 5) as connection:
                return connection.recv(4) == b"SSH-"
        except OSError:
            return False

    def ask_to_stop(self) -> None:
        self.process.kill()

    def stop(self) -> None:
        self.ask_to_stop()
        self.process.wait()

    def __enter__(self: Host) -> Host:
        self.start()
        self.wait_until_up()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

"""Deciding whether to trust a server's key. Fabric on its own trusts any key, even a changed one."""

import threading
from dataclasses import dataclass

import paramiko

from provisioner.errors import Unreachable
from provisioner.transport.ssh_config import Settings, openssh

recording = threading.Lock()


@dataclass(frozen=True)
class KnownKey:
    marker: str
    kind: str
    key: str
    file: str


def look_up(name: str, settings: Settings) -> list[KnownKey]:
    """ssh-keygen knows hashed names, wildcards and markers, which Paramiko's reader does not."""
    known = []
    for file in settings.paths("userknownhostsfile") + settings.paths("globalknownhostsfile"):
        lines = openssh("ssh-keygen", "-F", name, "-f", str(file)).stdout.splitlines() if file.is_file() else []
        for words in (line.split() for line in lines if not line.startswith("#")):
            marker = words.pop(0) if words and words[0].startswith("@") else ""
            known += [KnownKey(marker, words[1], words[2], str(file))] if len(words) > 2 else []
    return known


class HostKeyPolicy(paramiko.MissingHostKeyPolicy):
    """Paramiko is given no keys, so it asks this about every server, before any login is tried."""

    def __init__(self, settings: Settings, accept_new: bool) -> None:
        address, port = settings.get("hostname"), settings.get("port")
        self.name = settings.get("hostkeyalias") or (address if port == "22" else f"[{address}]:{port}")
        self.settings = settings
        self.accept_new = accept_new or settings.get("stricthostkeychecking") in ("accept-new", "false", "no", "off")
        self.known = look_up(self.name, settings)

    def prefer_known(self, algorithms: list[str]) -> list[str]:
        """A server has several keys; ask first for one that we can check."""
        kinds = {known.kind for known in self.known if not known.marker}
        return sorted(algorithms, key=lambda name: ("ssh-rsa" if name.startswith("rsa-") else name) not in kinds)

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        markers = {known.marker for known in self.known if known.key == key.get_base64()}
        others = [known for known in self.known if not known.marker]
        shown = f"{key.get_name()} {key.fingerprint}"
        if "@revoked" in markers:
            raise Unreachable(f"the host key of {self.name} is revoked ({shown})")
        if "" in markers:
            return
        if others:
            fix = f"If the server was reinstalled, forget the old key: ssh-keygen -R '{self.name}' -f {others[0].file}"
            raise Unreachable(f"the host key of {self.name} has changed; it is now {shown}", fix=fix)
        if not self.accept_new:
            fix = f"Check it and log in once with `ssh {self.settings.alias}`, or pass --accept-new-host-keys."
            raise Unreachable(f"the host key of {self.name} is not known ({shown})", fix=fix)
        self.record(key)

    def record(self, key: paramiko.PKey) -> None:
        name = paramiko.HostKeys.hash_host(self.name) if self.settings.is_on("hashknownhosts") else self.name
        for file in self.settings.paths("userknownhostsfile")[:1]:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with recording, file.open("a") as lines:
                unfinished = file.is_file() and file.read_bytes()[-1:] not in (b"", b"\n")
                lines.write("\n" * unfinished + f"{name} {key.get_name()} {key.get_base64()}\n")

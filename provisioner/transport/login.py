"""Logging in: the SSH agent's keys, then key files, then a password."""

import functools
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import paramiko
from cryptography.exceptions import UnsupportedAlgorithm
from paramiko.agent import AgentSSH
from paramiko.pkey import UnknownKeyType

from provisioner.errors import Unreachable
from provisioner.transport.ssh_config import Settings

loading = threading.Lock()


@functools.cache
def load_key(path: Path, _modified: int) -> paramiko.PKey | None:
    """Once for the whole fleet: checking an RSA key takes a third of a second."""
    with suppress(paramiko.SSHException, UnknownKeyType, UnsupportedAlgorithm, ValueError, TypeError, OSError):
        return paramiko.PKey.from_path(path)
    return None


def public_half(path: Path) -> str:
    public = path if path.suffix == ".pub" else Path(f"{path}.pub")
    return " ".join(public.read_text(errors="replace").split()[1:2]) if public.is_file() else ""


class KeyAgent(AgentSSH):
    """Paramiko's own agent class knows only SSH_AUTH_SOCK, not IdentityAgent."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        setting = settings.values.get("identityagent", ["SSH_AUTH_SOCK"])[0]
        named = setting == "SSH_AUTH_SOCK" or setting.startswith("$")
        self.socket = socket.socket(socket.AF_UNIX)
        with suppress(OSError, paramiko.SSHException):
            self.socket.connect(os.environ.get(setting.lstrip("$"), "") if named else settings.expand(setting))
            self._connect(self.socket)  # type: ignore[attr-defined]

    def close(self) -> None:
        self.socket.close()


class Login:
    """What Paramiko calls an authentication strategy."""

    def __init__(self, settings: Settings, password: str | None) -> None:
        self.settings, self.password = settings, password
        self.tried: list[str] = []

    def keys(self, agent: KeyAgent) -> Iterator[tuple[str, paramiko.PKey]]:
        """As OpenSSH orders them, since a server allows few tries: the agent's keys that are named come first."""
        files = {path: public_half(path) for path in self.settings.paths("identityfile") if path.is_file()}
        held = sorted(agent.get_keys(), key=lambda key: key.get_base64() not in files.values())
        for key in held:
            if key.get_base64() in files.values() or not self.settings.is_on("identitiesonly"):
                yield f"the agent's {key.fingerprint}", key
        for path in (path for path, public in files.items() if public not in {key.get_base64() for key in held}):
            with loading:
                loaded = load_key(path, path.stat().st_mtime_ns)
            if loaded:
                yield str(path), loaded
            else:
                self.tried.append(f"not {path}, which is encrypted or of another format (ssh-add can load it)")

    def authenticate(self, transport: paramiko.Transport) -> None:
        user = self.settings.get("user")
        with closing(KeyAgent(self.settings)) as agent:
            for name, key in self.keys(agent):
                self.tried.append(name)
                with suppress(paramiko.SSHException):
                    transport.auth_publickey(user, key)
                if transport.is_authenticated():
                    return
        if self.password:
            self.tried.append("the password")
            with suppress(paramiko.SSHException):
                transport.auth_password(user, self.password)
        if not transport.is_authenticated():
            tried = f"Tried {', '.join(self.tried)}." if self.tried else "There was no key to offer."
            fix = f"{tried} Check ansible_user, and load your key with ssh-add or name it with IdentityFile."
            raise Unreachable(f"the login as {self.settings.place} was refused", fix=fix)

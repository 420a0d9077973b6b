"""Logging in with what needs no prompt: the SSH agent's keys, then key files, then the inventory's password."""

import functools
import os
import re
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import paramiko
from cryptography.exceptions import UnsupportedAlgorithm
from paramiko.agent import AgentSSH
from paramiko.pkey import UnknownKeyType

from provisioner.errors import Unreachable
from provisioner.transport.route import NeedsOpenSsh
from provisioner.transport.ssh_config import SshSettings

loading = threading.Lock()


@functools.cache
def load_key(path: Path, _modified: int) -> paramiko.PKey | None:
    """A private key, or None if Paramiko can't use it. Cached, since checking an RSA key takes a third of a second."""
    if path.stat().st_uid == os.getuid() and path.stat().st_mode & 0o077:
        return None  # ssh refuses a key that others can read, and says so
    with suppress(paramiko.SSHException, UnknownKeyType, UnsupportedAlgorithm, ValueError, TypeError, OSError):
        return paramiko.PKey.from_path(path)
    return None


def public_half(path: Path) -> str:
    public = path if path.suffix == ".pub" else Path(f"{path}.pub")
    return " ".join(public.read_text(errors="replace").split()[1:2]) if public.is_file() else ""


class KeyAgent(AgentSSH):
    """A client of the SSH agent. Paramiko's own knows only SSH_AUTH_SOCK, not IdentityAgent."""

    def __init__(self, settings: SshSettings) -> None:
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
    """Tries each way to log in. Paramiko calls this an authentication strategy."""

    def __init__(self, settings: SshSettings, password: str | None, may_prompt: bool) -> None:
        self.settings, self.password, self.may_prompt = settings, password, may_prompt
        self.tried: list[str] = []
        self.skipped_a_key = False

    def allows(self, method: str, setting: str) -> bool:
        preferred = self.settings.get("preferredauthentications")
        return self.settings.get(setting) not in ("", "no", "false") and method in (preferred or method).split(",")

    def keys(self, agent: KeyAgent) -> Iterator[tuple[str, paramiko.PKey]]:
        """Yield the keys in OpenSSH's order, since a server allows few tries: first the agent's that are named."""
        files = {path: public_half(path) for path in self.settings.paths("identityfile")}
        held = sorted(agent.get_keys(), key=lambda key: key.get_base64() not in files.values())
        for key in held:
            if re.search("^sk-|-cert-", key.get_name()):
                self.skipped_a_key = True
            elif key.get_base64() in files.values() or not self.settings.is_on("identitiesonly"):
                yield f"the agent's {key.fingerprint}", key
        in_agent = {key.get_base64() for key in held}
        for path in (path for path, public in files.items() if public not in in_agent and path.is_file()):
            with loading:
                loaded = load_key(path, path.stat().st_ctime_ns)
            if loaded:
                yield str(path), loaded
            else:
                self.skipped_a_key = True

    def attempt(self, name: str, method: Callable[[], list[str]]) -> None:
        self.tried.append(name)
        with suppress(paramiko.SSHException, EOFError):
            if method():  # it was accepted, and a further method is wanted
                raise NeedsOpenSsh

    def authenticate(self, transport: paramiko.Transport) -> None:
        user = self.settings.get("user")
        with closing(KeyAgent(self.settings)) as agent:
            for name, key in self.keys(agent) if self.allows("publickey", "pubkeyauthentication") else ():
                self.attempt(name, partial(transport.auth_publickey, user, key))
                if transport.is_authenticated():
                    return
        offered = self.methods_offered(transport)
        if self.password and "password" in offered and self.allows("password", "passwordauthentication"):
            self.attempt("the password", partial(transport.auth_password, user, self.password))
            offered -= {"password", "keyboard-interactive"}  # a wrong one must not be sent twice
        if not transport.is_authenticated():
            raise NeedsOpenSsh if self.openssh_can_do_more(offered, transport) else self.refusal(offered)

    def methods_offered(self, transport: paramiko.Transport) -> set[str]:
        try:
            return set(transport.auth_none(self.settings.get("user")))
        except (paramiko.SSHException, EOFError) as refusal:
            return set(getattr(refusal, "allowed_types", ()))

    def openssh_can_do_more(self, offered: set[str], transport: paramiko.Transport) -> bool:
        can_answer = bool(self.password or self.may_prompt)
        further = {"password": can_answer, "keyboard-interactive": can_answer}
        further["gssapi-with-mic"] = self.allows("gssapi-with-mic", "gssapiauthentication")
        further["hostbased"] = self.allows("hostbased", "hostbasedauthentication")
        return self.skipped_a_key or not transport.is_active() or any(map(further.get, offered))

    def refusal(self, offered: set[str]) -> Unreachable:
        tried = f"Tried {', '.join(self.tried)}." if self.tried else "There was no key to offer."
        fix = f"{tried} Check ansible_user, and load your key with ssh-add or name it with IdentityFile."
        if offered - {"publickey"}:
            fix += " For a password, run in a terminal or set ansible_password."
        return Unreachable(f"the login as {self.settings.place} was refused", fix=fix)

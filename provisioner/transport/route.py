"""The way to a host: the bastion before it, and whether Paramiko can do all that its settings ask."""

import fnmatch
import getopt
import os
import posixpath
import re
import shlex
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlsplit

from provisioner.transport.ssh_config import SshSettings
from provisioner.transport.target import Target

SSH_FLAGS = "46AaCfGgKkMNnqsTtVvXxYyB:b:c:D:E:e:F:I:i:J:L:l:m:O:o:P:p:Q:R:S:W:w:"
ONLY_OPENSSH = (
    *("certificatefile", "knownhostscommand", "revokedhostkeys", "verifyhostkeydns", "checkhostip", "pkcs11provider"),
    *("forwardagent", "bindaddress", "bindinterface", "proxyusefdpass", "nohostauthenticationforlocalhost", "setenv"),
)


def without_flag(unwanted: str, options: list[str]) -> tuple[str, ...]:
    pairs, rest = getopt.gnu_getopt(options, SSH_FLAGS)
    return (*(word for pair in pairs if pair[0] != unwanted for word in pair if word), *rest)


def bastion_in_command(command: str) -> Target | None:
    """The bastion in a ProxyCommand of the form `ssh -W %h:%p bastion`, as Ansible's manual writes it, or None."""
    with suppress(ValueError, getopt.GetoptError):
        program, *words = shlex.split(command)
        pairs, rest = getopt.gnu_getopt(words, SSH_FLAGS)
        is_jump = posixpath.basename(program) == "ssh" and dict(pairs).get("-W") in ("%h:%p", "[%h]:%p")
        *options, address = without_flag("-W", words)
        if is_jump and len(rest) == 1 and not re.search(r"[%$`~*;&|<>()]", " ".join([*options, address])):
            return Target(address, ssh_options=tuple(options))
    return None


def bastion_of(target: Target, settings: SshSettings) -> Target | None:
    if command := settings.get("proxycommand"):
        return bastion_in_command(command)
    if not (jumps := settings.expand(settings.get("proxyjump"))):
        return None
    earlier, _, last = jumps.rpartition(",")
    parts = urlsplit("//" + last.removeprefix("ssh://"))
    # Not urlsplit's hostname, which is in lower case, where an alias need not be.
    name = re.sub(r":\d+$", "", parts.netloc.rpartition("@")[2]).strip("[]")
    # As in ssh, only the configuration file is passed on to a jump.
    own_file = [
        word for pair in getopt.gnu_getopt(list(target.ssh_options), SSH_FLAGS)[0] if pair[0] == "-F" for word in pair
    ]
    hop = Target(name, parts.port, parts.username, ssh_config=target.ssh_config)
    return replace(hop, ssh_options=(*own_file, *(("-J", earlier) if earlier else ())))


def remote_forwards(settings: SshSettings) -> list[str]:
    """Each RemoteForward as ssh_config writes it. `ssh -G` gives a SOCKS forward a made-up destination."""
    return [forward.removesuffix(" [socks]:0") for forward in settings.values.get("remoteforward", ())]


def sent_variables(settings: SshSettings) -> list[str]:
    """The variables that SendEnv names, except the terminal's and the locale's, which most systems list."""
    patterns = settings.values.get("sendenv", ())
    named = [name for name in os.environ if any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)]
    return [name for name in named if not re.fullmatch(r"LANG|LANGUAGE|LC_\w+|XMODIFIERS|COLORTERM|NO_COLOR", name)]


def needs_openssh(settings: SshSettings) -> bool:
    """Whether the settings need the system's ssh. A need that shows later, as a second factor does, is raised."""
    command = settings.get("proxycommand")
    may_prompt = bool(re.match(r"(\S*/)?ssh ", command)) and not bastion_in_command(command)
    has_certificate = any(path.with_name(f"{path.name}-cert.pub").exists() for path in settings.paths("identityfile"))
    has_master = any(path.is_socket() for path in settings.paths("controlpath"))
    asks_more = any(settings.get(name) not in ("", "no", "false") for name in ONLY_OPENSSH)
    return may_prompt or has_certificate or has_master or asks_more


class NeedsOpenSsh(Exception):
    """Paramiko can't do this, but the system's ssh may. Never raised for a host key that was refused."""

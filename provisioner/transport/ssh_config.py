"""ssh_config, as OpenSSH itself reads it: Paramiko's reader ignores Include and much else."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from provisioner.errors import InputError, Unreachable
from provisioner.transport.target import Target


def openssh(program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    if not shutil.which(program):
        fix = "Install OpenSSH's client (Debian and Ubuntu: openssh-client; conda-forge: openssh)."
        raise InputError(f"{program} is not on this machine's PATH", fix=fix)
    argv = [program, *arguments]
    return subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")


@dataclass(frozen=True)
class Settings:
    """The output of `ssh -G`."""

    alias: str
    values: dict[str, list[str]]

    def get(self, name: str) -> str:
        value = self.values.get(name, [""])[0]
        return "" if value == "none" else value

    def is_on(self, name: str) -> bool:
        return self.get(name) in ("yes", "true")

    @property
    def place(self) -> str:
        return f"{self.get('user')}@{self.get('hostname')}:{self.get('port')}"

    def expand(self, text: str) -> str:
        """`ssh -G` leaves `~` and the % tokens in paths and commands."""
        tokens = {"h": self.get("hostname"), "p": self.get("port"), "r": self.get("user"), "n": self.alias}
        tokens |= {"d": str(Path.home()), "u": os.environ.get("USER", ""), "%": "%"}
        return os.path.expanduser(re.sub(r"%(.)", lambda match: tokens.get(match[1], match[0]), text))

    def paths(self, name: str) -> list[Path]:
        """Several paths share a line, unquoted, so only a space before `/` or `~` can part two of them."""
        words = [word for value in self.values.get(name, []) for word in re.split(r" (?=[/~])", value)]
        return [Path(self.expand(word)) for word in words if word != "none"]


def resolve(target: Target, config_file: Path | None) -> Settings:
    flags = {"-F": config_file, "-p": target.port, "-l": target.user, "-i": target.key_file}
    options = [word for flag, value in flags.items() if value for word in (flag, str(value))]
    result = openssh("ssh", "-G", *options, *target.ssh_options, "--", target.address)
    if result.returncode:
        raise Unreachable(f"ssh can't work out how to reach {target.address}: {result.stderr.strip()}")
    values = defaultdict(list)
    for line in result.stdout.splitlines():
        name, _, value = line.partition(" ")
        values[name].append(value)
    return Settings(target.address, dict(values))

"""`-i vagrant`: the machines that Vagrant has running."""

import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from typing import Any

from provisioner.errors import InputError

NAME = "vagrant"
VARIABLES = {"HostName": "ansible_host", "Port": "ansible_port", "User": "ansible_user"}


def need_vagrant() -> None:
    if not shutil.which(NAME):
        fix = "Install it, with VirtualBox or libvirt. `provision rehearse --provider sandbox` needs neither."
        raise InputError("Vagrant is not installed", fix=fix)


def vagrant(*arguments: str, environment: Mapping[str, str] | None = None) -> str:
    need_vagrant()
    done = subprocess.run(
        [NAME, *arguments],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    if done.returncode:
        said = done.stderr or "".join(re.findall(r",error-exit,[^,]*,(.*)", done.stdout))
        raise InputError(
            f"`vagrant {arguments[0]}` failed: " + said.replace(r"\n", "\n").replace("%!(VAGRANT_COMMA)", ",").strip()
        )
    return done.stdout


def running_machines(status: str) -> list[str]:
    return re.findall(r"(?m)^\d+,([^,]+),state,running$", status)


def parse_machines(ssh_config: str) -> dict[str, dict[str, Any]]:
    machines = {}
    for name, block in re.findall(r"(?m)^Host (\S+)\n((?:[ \t]+.*\n?)*)", ssh_config):
        settings = re.findall(r"(?m)^\s+(\w+) (.*)", block)
        variables: dict[str, Any] = {VARIABLES[key]: value for key, value in settings if key in VARIABLES}
        options = [f"-o{key}={value}" for key, value in settings if key not in VARIABLES]
        machines[name] = variables | {"ansible_ssh_common_args": shlex.join(options)}
    return machines


def read_machines(environment: Mapping[str, str] | None = None) -> dict[str, dict[str, Any]]:
    # Asked for all, ssh-config fails if one is halted.
    if not (names := running_machines(vagrant("status", "--machine-readable", environment=environment))):
        raise InputError("Vagrant has no machine running", fix="Start them with `vagrant up`.")
    return parse_machines(vagrant("ssh-config", *names, environment=environment))

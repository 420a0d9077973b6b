"""Throwaway hosts for a rehearsal, from Vagrant or as sandboxes."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from provisioner.errors import InputError
from provisioner.inventory.vagrant_source import need_vagrant, read_machines, vagrant
from provisioner.rehearsal.debian_tree import check_machine, tree_path
from provisioner.rehearsal.sandbox import SandboxHost
from provisioner.store import shipped
from provisioner.transport.target import Target

# For the Vagrantfile, which makes its box with it. `provision` itself need not be on PATH.
OWN_COMMAND = shlex.join([sys.executable, "-m", "provisioner"])
Say = Callable[[str], None]
FIXES = {
    "(?i)box": "PROVISION_BOX names another box, and PROVISION_BOX_URL a file or a mirror.",
    "(?i)provider|libvirt": "Install VirtualBox, or libvirt with vagrant-libvirt.",
}


class Sandboxes:
    """The provider that starts each host as a sandbox on this machine."""

    shares_kernel, check = True, staticmethod(check_machine)

    def __init__(self, folder: Path, keep: bool) -> None:
        self.folder, self.keep, self.hosts = folder, keep, list[SandboxHost]()

    def start(self, names: Sequence[str], say: Say) -> list[Target]:
        say("A sandbox host shares this machine's kernel and network. It is no security boundary.")
        if not tree_path().exists():
            say(f"Making its Debian in {tree_path()}. That takes a minute, this once.")
        for number, name in enumerate(names, 1):
            host = SandboxHost(name, self.folder / f"host{number}", outlives_us=self.keep)
            host.start()
            self.hosts.append(host)
        for host in self.hosts:
            host.wait_until_up()
        (config := self.folder / "ssh_config").write_text("".join(host.ssh_config for host in self.hosts))
        return [Target(host.name, host.port, host.user, ssh_config=config) for host in self.hosts]

    def stop(self) -> None:
        for host in self.hosts:
            host.stop()

    def access_instructions(self) -> str:
        pids, folder = " ".join(str(host.process.pid) for host in self.hosts), shlex.quote(str(self.folder))
        return (
            f"Log in: ssh -F {folder}/ssh_config {self.hosts[0].name}\nRemove: kill {pids} && sleep 5 && rm -r {folder}"
        )


class Vagrant:
    """The provider that starts each host as a virtual machine."""

    shares_kernel, check = False, staticmethod(need_vagrant)

    def __init__(self, folder: Path, keep: bool) -> None:
        self.folder, self.settings = folder, {"VAGRANT_CWD": str(folder), "PROVISION_PLAYBOOK": ""}

    def start(self, names: Sequence[str], say: Say) -> list[Target]:
        shutil.copyfile(shipped("Vagrantfile"), self.folder / "Vagrantfile")
        self.settings["PROVISION_COUNT"] = str(len(names))
        self.up(say)
        machines = read_machines(os.environ | self.settings)
        return [
            Target(
                found["ansible_host"],
                int(found["ansible_port"]),
                found["ansible_user"],
                ssh_options=tuple(shlex.split(found["ansible_ssh_common_args"])),
                ssh_config=Path(os.devnull),
            )
            for found in (machines[f"gpu{number}"] for number in range(1, len(names) + 1))
        ]

    def up(self, say: Say) -> None:
        with (self.folder / "errors").open("w+") as errors:
            pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": errors}
            environment = os.environ | self.settings | {"PROVISION_COMMAND": OWN_COMMAND}
            with subprocess.Popen(["vagrant", "up"], env=environment, text=True, start_new_session=True, **pipes) as up:  # type: ignore[call-overload]
                try:
                    for line in up.stdout:
                        if re.match(r"==> \S+ \S", line):
                            say(line.rstrip())
                except BaseException:
                    up.send_signal(signal.SIGINT)  # it then ends in good order, and can be told to destroy
                    up.communicate()
                    raise
            errors.seek(0)
            if up.returncode:
                said = errors.read().strip()
                fix = next((f"{fix} " for sign, fix in FIXES.items() if re.search(sign, said)), "")
                raise InputError(f"`vagrant up` failed: {said}", fix=f"{fix}--provider sandbox needs no Vagrant.")

    def stop(self) -> None:
        if any(self.folder.glob(".vagrant/machines/*/*/id")):
            vagrant("destroy", "--force", environment=os.environ | self.settings)

    def access_instructions(self) -> str:
        prefix = shlex.join(f"{name}={value}" for name, value in self.settings.items())
        remove = f"env {prefix} vagrant destroy -f && rm -r {shlex.quote(str(self.folder))}"
        return f"Log in: env {prefix} vagrant ssh gpu1\nRemove: {remove}"


PROVIDERS: dict[str, type[Sandboxes | Vagrant]] = {"sandbox": Sandboxes, "vagrant": Vagrant}

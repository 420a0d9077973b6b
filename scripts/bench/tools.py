"""Each tool's command for the work. The peers get environments of their own."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.link import Link
from bench.work import write_deploy, write_playbook

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / ".bench"
PROVISION = str(Path(sys.executable).with_name("provision"))
PEERS = {"ansible": ["ansible-core", "mitogen"], "pyinfra": ["pyinfra"]}
FLOOR = """import sys, fabric
from concurrent.futures import ThreadPoolExecutor
def run(host):
    port, user, key = host.split(",")
    keys = {"key_filename": key, "look_for_keys": False, "allow_agent": False}
    fabric.Connection("127.0.0.1", user, int(port), connect_kwargs=keys).run("true", in_stream=False)
list(ThreadPoolExecutor(50).map(run, sys.argv[1:]))
"""
Command = list[str]


def install_peers() -> str:
    """Returns their versions."""
    versions = []
    for name, packages in PEERS.items():
        pip = [str(FOLDER / name / "bin/python"), "-m", "pip"]
        if not (FOLDER / name / "done").exists():
            subprocess.run([ROOT / ".venv/tools/bin/python", "-m", "venv", FOLDER / name], check=True)
            subprocess.run([*pip, "install", "--quiet", *packages], check=True)
            (FOLDER / name / "done").touch()
        listed = subprocess.run([*pip, "freeze"], check=True, capture_output=True, text=True).stdout.split()
        versions += [line for line in listed if line.partition("==")[0] in packages]
    return ", ".join(versions)


@dataclass(frozen=True)
class Tools:
    folder: Path
    links: Sequence[Link]

    @property
    def ssh_config(self) -> Path:
        path = self.folder / f"ssh_config-{len(self.links)}"
        path.write_text("".join(link.ssh_config + link.host.ssh_config for link in self.links))
        return path

    @property
    def inventory(self) -> str:
        return "".join(f"{link.host.name}," for link in self.links)

    def floor(self) -> Command:
        hosts = (f"{link.port},{link.host.user},{link.host.folder}/id" for link in self.links)
        return [sys.executable, "-c", FLOOR, *hosts]

    def provision(self, playbook: str | Path, *flags: str) -> Command:
        return [PROVISION, "run", str(playbook), "-i", self.inventory, "--ssh-config", str(self.ssh_config), *flags]

    def ansible(self, tasks: int, mitogen: bool) -> Command:
        # Each run opens its own connection, as the others do, and keeps it for all of its tasks.
        master = f"-o ControlMaster=auto -o ControlPersist=60s -o ControlPath={self.folder}/master-%p"
        settings = {"PIPELINING": "1", "FORKS": "50", "PYTHON_INTERPRETER": "/usr/bin/python3", "HOME": self.folder}
        settings["TIMEOUT"] = "120"  # 50 hosts that share our cores take more than its 10 s to answer
        settings["SSH_ARGS"] = f"-F {self.ssh_config} {'' if mitogen else master}"
        if mitogen:
            plugins = next(FOLDER.glob("ansible/lib/*/site-packages/ansible_mitogen/plugins/strategy"))
            settings |= {"STRATEGY_PLUGINS": plugins, "STRATEGY": "mitogen_linear"}
        program, playbook = FOLDER / "ansible/bin/ansible-playbook", write_playbook(self.folder, tasks)
        return [
            "env",
            *(f"ANSIBLE_{k}={v}" for k, v in settings.items()),
            str(program),
            "-i",
            self.inventory,
            str(playbook),
        ]

    def close_masters(self) -> None:
        for socket in self.folder.glob("master-*"):
            subprocess.run(["ssh", "-S", socket, "-O", "exit", "host"], capture_output=True)

    def pyinfra(self, tasks: int) -> Command:
        common = {
            "ssh_hostname": "127.0.0.1",
            "ssh_known_hosts_file": "/dev/null",
            "ssh_strict_host_key_checking": "no",
        }
        hosts = [
            (
                link.host.name,
                common | {"ssh_port": link.port, "ssh_user": link.host.user, "ssh_key": str(link.host.folder / "id")},
            )
            for link in self.links
        ]
        (inventory := self.folder / "inventory.py").write_text(f"hosts = {hosts!r}\n")
        return [
            str(FOLDER / "pyinfra/bin/pyinfra"),
            "-y",
            "--parallel=50",
            str(inventory),
            str(write_deploy(self.folder, tasks)),
        ]

    def all_on(self, tasks: int) -> dict[str, Command]:
        return {
            "provision": self.provision(write_playbook(self.folder, tasks)),
            "Ansible with pipelining": self.ansible(tasks, mitogen=False),
            "Ansible with Mitogen": self.ansible(tasks, mitogen=True),
            "pyinfra": self.pyinfra(tasks),
        }

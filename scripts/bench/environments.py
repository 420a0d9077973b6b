"""From a bare home to an environment with torch, beside micromamba and uv run by hand."""

import json
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.link import Link
from bench.tools import Command, Tools
from provisioner.environments.micromamba import cached_micromamba
from provisioner.environments.uv import own_uv
from provisioner.rehearsal.loopback import LoopbackHost

PYTHON, TORCH, TORCHVISION = "3.12", "2.14.1", "0.29.1"
VARIABLES = {"conda_source": "channel", "python_version": PYTHON, "torch_version": TORCH}
ROUNDS = 3
GB = 1e9


def by_hand(tools: Tools, name: str) -> Command:
    micromamba, prefix = cached_micromamba(["conda-forge"], "linux-64"), f"~/micromamba/envs/{name}"
    program = shutil.copy(micromamba, tools.folder / "micromamba")
    Path(program).chmod(0o755)
    create = f"{program} create -qy -r ~/micromamba -p {prefix} -c conda-forge python={PYTHON} pip"
    packages = f"torch=={TORCH} torchvision=={TORCHVISION}"
    install = f"{own_uv()} pip install -q --system-certs --compile-bytecode --python {prefix}/bin/python {packages}"
    return ["ssh", "-F", str(tools.ssh_config), "h0", f"{create} && {install} && {prefix}/bin/python -c 'import torch'"]


def disk_used(folder: Path) -> int:
    """A file with several links counts once."""
    return int(subprocess.run(["du", "-sB1", folder], capture_output=True, text=True).stdout.split()[0])


def one_round(is_ours: bool, seconds: Callable[[Command, Path], float]) -> dict[str, float]:
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        # Neither reads this machine's pip.conf, which may name wheels on its disk.
        with LoopbackHost("h0", folder / "h0", {"PIP_CONFIG_FILE": "/dev/null"}) as host, Link(host) as link:
            link.ssh_config, link.port = "", host.port
            tools, found = Tools(folder, [link]), {}
            if is_ours:
                (playbook := folder / "conda.yaml").write_text("- {hosts: all, tasks: [conda: {source: channel}]}")
                seconds(tools.provision(playbook), folder)
                # It must not leave the first environment any package or listing that the peers have to fetch.
                shutil.rmtree(host.home / "miniconda3/pkgs")
            for step in ("first", "second"):
                ours = tools.provision("pytorch", "-e", json.dumps(VARIABLES | {"env_name": step}))
                before = disk_used(host.home)
                found[step] = seconds(ours if is_ours else by_hand(tools, step), folder)
                found[f"{step} disk"] = (disk_used(host.home) - before) / GB
            if is_ours:
                found["checks"] = seconds(tools.provision("verify", "-e", "env_name=second"), folder)
            return found


def compare_environments(seconds: Callable[[Command, Path], float]) -> None:
    rounds = [{is_ours: one_round(is_ours, seconds) for is_ours in (False, True)} for _ in range(ROUNDS)]
    theirs, ours = (
        {name: statistics.median(found[is_ours][name] for found in rounds) for name in rounds[0][is_ours]}
        for is_ours in (False, True)
    )
    print(f"\nPython {PYTHON}, torch {TORCH} and torchvision (median of {ROUNDS})")
    for step, title in (("first", "from a bare home"), ("second", "a second environment")):
        times = f"{theirs[step]:6.1f} s by hand {ours[step]:6.1f} s {ours[step] / theirs[step]:5.2f} x"
        print(f"  {title:22} {times} {theirs[f'{step} disk']:6.2f} GB by hand {ours[f'{step} disk']:6.2f} GB")
    print(f"  our checks alone (verify.yaml) {ours['checks']:.1f} s")
    print(f"  the second takes {ours['second disk'] / ours['first disk']:.1%} more disk")

"""Seeded faults that strike the making of a generation, a switch, a rollback and a prune. `make chaos` asks for 56."""

import itertools
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from bench.link import Link
from support.faults import FAULTS, MAKE_CHANNEL, Target
from support.lab import write
from support.sandbox import NEEDS_SANDBOX, sandbox
from support.stand_ins import make_wheel

pytestmark = NEEDS_SANDBOX
ENV = "miniconda3/envs/lab"
# What is in the command line of each one's program on the host.
SIGNS = dict.fromkeys(["making", "switching", "rolling back"], "[M]akes a generation") | {
    "pruning": "[S]ays what removing"
}
# Seven and four have no common factor, so 28 strikes pair each fault with each step.
STRIKES = list(
    zip(
        range(int(os.environ.get("CHAOS_SWITCHES", 4))),
        itertools.cycle(FAULTS[3:] + FAULTS[:3]),
        itertools.cycle(SIGNS),
    )
)
SHOW = "import ssl, left.late, right.late; print(left.late.version, right.late.version)"


class Victim(Target):
    def variables(self, version):
        return {"pip_packages": [f"left=={version}", f"right=={version}"]}

    def version(self):
        """Of both packages, which go together. A user's file is there too."""
        left, right = self.ssh(f"grep -q precious {ENV}/notes && {ENV}/bin/python -c '{SHOW}'").split()
        assert left == right
        return int(left)

    def start(self, step, version):
        if step in ("making", "switching"):
            return self.lab.start("environment", **self.variables(version))
        words = ["rollback", "lab", "--to", self.earlier] if step == "rolling back" else ["prune", "lab", "--yes"]
        argv = [
            Path(sys.executable).with_name("provision"),
            "env",
            *words,
            "-i",
            "box,",
            "--ssh-config",
            self.lab.config,
        ]
        return subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def prepare(self, step):
        """Returns the version that the step is to leave."""
        other = 3 - self.version()
        if step in ("making", "switching"):
            return other
        self.earlier = self.ssh(f"readlink {ENV}")[-4:]
        self.lab.run("environment", **self.variables(other)).succeeded()
        return other if step == "pruning" else 3 - other

    def catch(self, step, run, chance):
        """Whether it holds the step's program still, at a seeded point. A rollback's ends before a fault can come."""
        if task := {"making": "env", "switching": "switch"}.get(step):
            assert any(json.loads(line).get("task") == task for line in run.stdout)
        sign = f"-f '{SIGNS[step]}' > /dev/null"
        seen = f"until pgrep {sign}; do :; done"
        # A prune first only looks, with the same program.
        gone = f"; while pgrep {sign}; do :; done; {seen}" if step == "pruning" else ""
        delay = f"sleep {chance.uniform(0, 0.3 if step == 'making' else 0.04):.3f}"
        let_go = f"(sleep 2; pkill -CONT {sign}) > /dev/null 2>&1 &"
        return bool(self.ssh(f'timeout 8 sh -c "{seen}{gone}"; {delay}; pkill -STOP {sign} && echo held; {let_go}'))

    def try_fault(self, fault, step, version, chance):
        if fault == "disk full" and step != "switching":
            self.fill_disk(leaving=int(chance.uniform(0, 40 << 20)) * (step == "making"))
        runs = [self.start(step, version) for _ in range(1 + (fault == "second writer"))]
        is_struck = fault in ("second writer", "disk full")
        if not is_struck or (fault, step) == ("disk full", "switching"):
            is_struck = self.catch(step, runs[0], chance) and self.strike(fault, runs[0], SIGNS[step])
        said = "".join(run.communicate()[0] for run in runs)
        Path(self.disk, "ballast").unlink(missing_ok=True)
        assert not re.search("(?m)^Traceback", said), said
        if fault == "disk full" and step in ("rolling back", "pruning"):
            assert runs[0].returncode == 0, f"these are the way out of a full disk: {said}"
        return is_struck


@pytest.fixture(scope="module")
def victim(tmp_path_factory):
    with sandbox(tmp_path_factory.mktemp("chaos"), size="2g") as (lab, host):
        lab.variables |= {"conda_source": "channel"}
        for name, version in itertools.product(("left", "right"), "12"):
            make_wheel(lab.folder / "index", name, version, {f"{name}/late.py": f"version = {version}"})
        write(lab.folder / "channel.py", MAKE_CHANNEL.replace("envs/pytorch/", ""))
        write(lab.folder / "pip.conf", "[global]\nno-index = true\nfind-links = ~/index/left ~/index/right\n")
        lab.tasks("""
            - conda:
            - script: {cmd: channel.py, executable: python3}
            - copy: {src: index, dest: ~/}
            - copy: {src: pip.conf, dest: ~/.pip/}
        """).succeeded()
        lab.variables |= {"conda_channels": "file:///home/tester/channel", "env_name": "lab"}
        lab.config.write_text(f"ServerAliveInterval 2\nServerAliveCountMax 2\n{host.ssh_config}")
        with Link(host, lab.config) as link:
            found = Victim(lab, host, link)
            lab.run("environment", **found.variables(1)).succeeded()
            found.ssh(f"echo precious > {ENV}/notes")
            yield found


@pytest.mark.parametrize(("seed", "fault", "step"), STRIKES)
@pytest.mark.long
def test_the_environment_is_wholly_old_or_wholly_new(victim, seed, fault, step):
    chance = random.Random(seed)
    for _ in range(20):
        version = victim.prepare(step)
        is_struck = victim.try_fault(fault, step, version, chance)
        assert victim.version() in (1, 2)
        again = victim.start(step, version)
        assert again.communicate() and again.returncode == 0
        assert victim.version() == version
        if is_struck:
            break
        victim.lab.command("env", "prune", "lab", "--yes").succeeded()  # or the tries' generations fill the small disk
    assert is_struck, "it never met running work"
    victim.lab.command("env", "diff").succeeded()
    victim.lab.command("env", "prune", "lab", "--yes").succeeded()
    assert victim.ssh("ls -d miniconda3/envs/.provision-generations/lab/*/ | wc -l") == "1"

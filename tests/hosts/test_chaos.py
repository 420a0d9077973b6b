"""Seeded faults at random points of real conda, file and build tasks. `make chaos` asks for 50."""

import hashlib
import itertools
import json
import os
import random
import re
import subprocess
import time
from pathlib import Path

import pytest
from bench.link import Link
from support.lab import wait_until, write
from support.sandbox import NEEDS_SANDBOX, sandbox, tiny_extension
from support.stand_ins import make_wheel, torch_files

pytestmark = NEEDS_SANDBOX
FAULTS = ["controller killed", "link cut", "link silent", "job killed", "host rebooted", "disk full"]
PRECIOUS = hashlib.sha256(b"precious\n").hexdigest()
BOOT_ID = "cat /proc/sys/kernel/random/boot_id"
TASKS = {
    "conda_env": "- conda_env: {name: churn, python: '3.12'}",
    "files": """
        - {name: files, copy: {src: large, dest: ~/work/large}}
        - {name: files, lineinfile: {path: ~/work/notes, line: "line {{ item }}"}, loop: "{{ range(40) | list }}"}
    """,
    "extension": "- extension: {modules: tiny, repo: '{{ playbook_dir }}/tiny'}",
}
# File tasks have no job to kill. Every fault comes once before any comes again, so that a few strikes try them all.
CASES = [
    (fault, task)
    for shift in range(len(TASKS))
    for index, fault in enumerate(FAULTS)
    if (fault, task := list(TASKS)[(index + shift) % len(TASKS)]) != ("job killed", "files")
]
STRIKES = list(itertools.islice(itertools.cycle(CASES), int(os.environ.get("CHAOS_FAULTS", len(FAULTS)))))
# A channel of just the packages that conda has fetched, since conda takes ten seconds to read conda-forge's index.
MAKE_CHANNEL = """
    import glob, json, os, urllib.request
    index = {name: {"packages": {}, "packages.conda": {}} for name in ("linux-64", "noarch")}
    for record in map(json.load, map(open, glob.glob("miniconda3/envs/pytorch/conda-meta/*.json"))):
        subdir, name = record["url"].split("/")[-2:]
        os.makedirs(f"channel/{subdir}", exist_ok=True)
        urllib.request.urlretrieve(record["url"], f"channel/{subdir}/{name}")
        keys = "name version build build_number depends sha256 md5 size subdir noarch".split()
        kind = "packages" + ".conda" * name.endswith(".conda")
        index[subdir][kind][name] = {key: record[key] for key in keys if key in record}
    for subdir, listing in index.items():
        json.dump(listing, open(f"channel/{subdir}/repodata.json", "w"))
"""


class Victim:
    def __init__(self, lab, host, link):
        self.lab, self.host, self.link = lab, host, link
        self.disk = f"/proc/{host.process.pid}/root{host.folder}/disk"
        self.seconds, self.edits = {}, itertools.count()

    def ssh(self, command):
        return self.lab.ssh(self.host, command)

    def prepare(self, task):
        """Leaves it with work to do, beside something that must not be lost."""
        self.ssh("rm -rf work builds miniconda3/envs/churn; mkdir work; echo precious | tee work/notes work/large")
        self.edit = next(self.edits)
        note = "open(os.path.expanduser('~/builds'), 'a').write('x'); time.sleep(1)"
        for name, text in tiny_extension(f"{note}  # {self.edit}").items():
            write(self.lab.folder / "tiny" / name, text.replace("""'""'""", f"""'"{self.edit}"'"""))
        return self.lab.playbook(TASKS[task])

    def start(self, task):
        """Returns once the task has begun."""
        run = self.lab.start(self.prepare(task), reconnect_seconds=60)
        assert any(json.loads(line).get("task") == task for line in run.stdout)
        return run

    def strike(self, fault, run):
        """Whether it met running work."""
        if fault == "job killed":
            return bool(self.ssh("s=$(pgrep -of '[R]uns one job') && pkill -9 -s $s && echo struck; true"))
        if fault == "controller killed":
            run.kill()
        elif fault == "host rebooted":
            self.power_cut()
        elif fault == "disk full":
            self.fill_disk()
        else:
            self.link.cut() if fault == "link cut" else self.link.silence()
        return True

    def power_cut(self):
        def ssh(command):
            return subprocess.run(["ssh", "-F", self.lab.config, self.host.name, command], capture_output=True).stdout

        old = ssh(f"{BOOT_ID}; sudo reboot -ff --no-sync")
        wait_until(lambda: ssh(BOOT_ID) not in (b"", old))

    def fill_disk(self, leaving=0):
        with open(f"{self.disk}/ballast", "ab") as ballast:
            size, block = ballast.tell(), 1 << 30
            while block >= 1 << 12:
                try:
                    os.posix_fallocate(ballast.fileno(), size, block)
                    size += block
                except OSError:
                    block //= 4
            ballast.truncate(size - leaving)

    def try_fault(self, fault, task, chance):
        if (fault, task) == ("disk full", "files"):  # they would be done before a whole disk is filled
            self.fill_disk(leaving=100 << 20)
        run = self.start(task)
        time.sleep(chance.uniform(0.1, 0.9) * self.seconds[task])
        struck = run.poll() is None and self.strike(fault, run)
        said = run.communicate()[0]
        Path(self.disk, "ballast").unlink(missing_ok=True)
        # Within an event it is the host's: conda and setuptools print one on a full disk.
        assert not re.search("(?m)^Traceback", said), said
        # A run that ends well, and never had to connect again, was not in the way.
        return struck and (run.returncode != 0 or "connecting again" in said)

    def assert_nothing_lost(self):
        assert self.ssh("head -1 work/notes") == "precious"
        assert self.ssh("sha256sum < work/large").split()[0] in (PRECIOUS, self.large)
        assert int(self.ssh("miniconda3/envs/pytorch/bin/python -c 'import tiny; print(tiny.__doc__)'")) <= self.edit

    def assert_done(self, fault, task):
        kills_work = fault in ("job killed", "host rebooted", "disk full")
        if task == "extension":
            assert self.ssh("miniconda3/envs/pytorch/bin/python -c 'import tiny; print(tiny.__doc__)'") == str(
                self.edit
            )
            assert self.ssh("cat builds") in ("x", "xx")[: 1 + kills_work]
        elif task == "conda_env":
            assert self.ssh("miniconda3/envs/churn/bin/python -m pip --version").startswith("pip ")
            assert kills_work or self.ssh("grep -c '^+.*::python-3' miniconda3/envs/churn/conda-meta/history") == "1"
        else:
            assert self.ssh("sha256sum < work/large").split()[0] == self.large
            # In any order: as in Ansible a loop goes on after an item fails, and a full disk may take a later one.
            wanted = ["precious", *(f"line {n}" for n in range(40))]
            assert sorted(self.ssh("cat work/notes").splitlines()) == sorted(wanted)


@pytest.fixture(scope="module")
def victim(tmp_path_factory):
    with sandbox(tmp_path_factory.mktemp("chaos"), "g++", size="3g") as (lab, host):
        lab.variables |= {"conda_source": "channel", "ccache": False}
        wheel = make_wheel(lab.folder, "torch", "2.5.1", torch_files("2.5.1", None))
        write(lab.folder / "channel.py", MAKE_CHANNEL)
        lab.tasks(f"""
            - conda:
            - conda_env:
            - copy: {{src: {wheel}, dest: ~/}}
            - pip: {{name: {wheel.name}, env_name: pytorch}}
            - script: {{cmd: channel.py, executable: python3}}
        """).succeeded()
        lab.variables["conda_channels"] = "file:///home/tester/channel"
        lab.config.write_text(f"ServerAliveInterval 2\nServerAliveCountMax 2\n{host.ssh_config}")
        with Link(host, lab.config) as link:
            found = Victim(lab, host, link)
            (lab.folder / "large").write_bytes(content := random.Random(0).randbytes(40 << 20))
            found.large = hashlib.sha256(content).hexdigest()
            for task in [*TASKS, *TASKS]:  # the second time, caches are warm
                run, started = found.start(task), time.monotonic()
                assert run.communicate() and run.returncode == 0
                found.seconds[task] = time.monotonic() - started
            yield found


@pytest.mark.parametrize(("seed", "fault", "task"), [(seed, *case) for seed, case in enumerate(STRIKES)])
def test_a_rerun_converges(victim, seed, fault, task):
    chance = random.Random(seed)
    assert any(victim.try_fault(fault, task, chance) for _ in range(20)), "it never met running work"
    victim.assert_nothing_lost()
    playbook = victim.lab.folder / "site.yaml"
    victim.lab.run(playbook).succeeded()
    victim.assert_done(fault, task)
    assert victim.lab.run(playbook).succeeded().changed == []

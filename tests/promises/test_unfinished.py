"""What a release left half done, under its marker, is repaired. What it finished is left as it is."""

import hashlib
import re

import pytest
from support.lab import TOOLS, write
from support.power_cut import save
from support.stand_ins import Venv, commit, git, make_toolkit, make_wheel

MARKER = ".provision-unfinished"
# For an installer: the first time, it ends its whole job as a power cut would.
DIE_ONCE = '[ -e "$HOME/died" ] || { touch "$HOME/died"; kill -9 0; }'


@pytest.fixture
def host(lab, power):
    return lab.host(environment=power.environment | {"PIP_CONFIG_FILE": "/dev/null", "PIP_NO_CACHE_DIR": "1"})


def kill_halfway(run, power, folder, change):
    """Runs it once to count its changes, puts the folder back, and kills it just after the first that matches."""
    restore = save(folder)
    with power.after(0):
        run().succeeded()
    count = next(number for number, text in enumerate(power.changes, 1) if re.search(change, text))
    restore()
    with power.after(count):
        run().failed("was killed")
    assert list(folder.rglob(MARKER))


@pytest.fixture
def checkout(lab, host):
    commit(lab.folder / "repo", {"a.txt": "one\n", "b.txt": "one\n", "kept.txt": "one\n"})
    (host.home / "src").mkdir()
    return f"- git: {{repo: 'file://{lab.folder}/repo', dest: ~/src}}"


def test_a_clone_is_finished(lab, old, host, power, checkout):
    kill_halfway(lambda: old.tasks(checkout), power, host.home / "src", r"create a\.txt$")
    lab.tasks(checkout).succeeded()
    assert git(host.home / "src", "status", "--short") == "" and (host.home / "src/b.txt").read_text() == "one\n"
    assert not list(host.home.rglob(MARKER))


def test_a_checkout_is_kept_and_its_move_is_finished_around_an_edit(lab, old, host, power, checkout):
    old.tasks(checkout).succeeded()
    assert lab.tasks(checkout).succeeded().changed == []
    write(host.home / "src/kept.txt", "mine\n")
    moved = commit(lab.folder / "repo", {"a.txt": "two\n", "b.txt": "two\n"})
    kill_halfway(lambda: old.tasks(checkout), power, host.home / "src", r"create a\.txt$")
    lab.tasks(checkout).succeeded()
    assert git(host.home / "src", "rev-parse", "HEAD") == moved
    assert git(host.home / "src", "status", "--short") == "M kept.txt"


def test_a_half_unpacked_package_is_installed_again(lab, old, host, power):
    make_wheel(lab.folder, "tool", "1.0", {"tool/__init__.py": "", "tool/last.py": "whole = True"})
    env = Venv(host.home / "venv")
    lab.variables["env_python"] = env.python
    tasks = f"- pip: {{name: tool, extra_args: '--no-index --find-links {lab.folder}/tool'}}"
    kill_halfway(lambda: old.tasks(tasks), power, host.home / "venv", "create .*packages/tool/__init__.py$")
    assert lab.tasks(tasks).succeeded().changed == ["pip"]
    assert env.evaluate("import tool.last; print(tool.last.whole)") == "True" and not (env.site / MARKER).exists()


def test_a_half_installed_conda_is_installed_again(lab, old, host):
    script = 'prefix=${@: -1}; mkdir -p "$prefix"/{bin,conda-meta}; cd "$prefix"\n'
    script += f"touch bin/conda conda-meta/conda-24.9.2-0.json; {DIE_ONCE}; touch finished\n"
    installer = write(lab.folder / "Miniconda.sh", f"#!/bin/bash\n{script}")
    lab.variables["conda_installer"] = installer
    lab.variables["conda_installer_sha256"] = hashlib.sha256(installer.read_bytes()).hexdigest()
    old.tasks("- conda:").failed("was killed")
    assert (host.home / "miniconda3" / MARKER).exists()
    assert lab.tasks("- conda:").succeeded().changed == ["conda"]
    assert (host.home / "miniconda3/finished").exists() and not (host.home / "miniconda3" / MARKER).exists()


def test_a_half_installed_toolkit_is_installed_again(lab, old, host, web):
    payload = make_toolkit(lab.folder / "payload", "10.2")
    script = 'for word; do case $word in --toolkitpath=*) home="${word#*=}";; esac; done\n'
    runfile = write(web[0] / "cuda.run", f'{script}cp -R {payload}/. "$home"; {DIE_ONCE}; touch "$home/finished"\n')
    lab.variables |= {"env_python": Venv(host.home / "venv").with_torch().python, "accept_cuda_eula": True}
    lab.variables["cuda_runfile"] = f"{web[1]}/cuda.run"
    lab.variables["cuda_runfile_sha256"] = hashlib.sha256(runfile.read_bytes()).hexdigest()
    tasks = f"- cuda_toolkit: {{version: 10.2, toolkit: runfile, compiler: {TOOLS}/g++}}"
    old.tasks(tasks).failed("was killed")
    (marker,) = host.home.rglob(MARKER)
    lab.tasks(tasks).succeeded()
    assert marker.with_name("finished").exists() and not marker.exists()

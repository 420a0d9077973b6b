import os
import subprocess
import sys
from pathlib import Path

import pytest

TASKS = "- copy: {content: é, dest: ~/first}\n- copy: {content: x, dest: ~/last}"


def provision(lab, *arguments, **how):
    argv = [Path(sys.executable).with_name("provision"), *arguments, "-i", "one,", "--ssh-config", lab.config]
    return subprocess.run(argv, stderr=subprocess.PIPE, text=True, **how)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_stdout_stops_no_host_and_is_no_success(lab, host, flags):
    with open("/dev/full", "w") as full:
        done = provision(lab, "run", lab.playbook(TASKS), "--report", lab.folder / "run.html", *flags, stdout=full)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "No space left" in done.stderr
    assert (host.home / "last").exists() and "last" in (lab.folder / "run.html").read_text()


@pytest.mark.parametrize("command", [["jobs"], ["inventory", "--json"], ["exec", "all", "true"]])
def test_the_other_commands_say_so_too(lab, host, command):
    with open("/dev/full", "w") as full:
        done = provision(lab, *command, stdout=full)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "No space left" in done.stderr


def test_a_reader_that_leaves_early_is_no_failure(lab, host):
    theirs, ours = os.pipe()
    os.close(theirs)
    done = provision(lab, "run", lab.playbook(TASKS), stdout=ours)
    os.close(ours)
    assert (done.returncode, done.stderr) == (0, "") and (host.home / "last").exists()


def test_a_report_is_written_in_an_ascii_locale(lab, host):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    flags = ["--diff", "--report", lab.folder / "run.html"]
    done = provision(lab, "run", lab.playbook(TASKS), *flags, stdout=subprocess.PIPE, env=ascii_only)
    assert (done.returncode, done.stderr) == (0, "") and "+é" in (lab.folder / "run.html").read_text()

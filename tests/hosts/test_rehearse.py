import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.lab import provision, snapshot, wait_until, write
from support.sandbox import NEEDS_SANDBOX

from provisioner.rehearsal.debian_tree import debian_tree
from provisioner.rehearsal.sshd import free_port
from provisioner.store import controller_cache

pytestmark = NEEDS_SANDBOX


def traces():
    """Not those of the sandboxes that other tests have running, which are no rehearsals."""
    listed = subprocess.run(["pgrep", "-f", "sandbox_power.*/rehearsal-"], capture_output=True, text=True)
    # Each is named for the process that powers it, and stays for as long as anything runs in it.
    cgroups = Path("/sys/fs/cgroup").glob("**/provision-sandbox-*")
    return (
        listed.stdout,
        sorted(path for path in cgroups if not Path("/proc", path.name.rpartition("-")[2]).exists() and path.exists()),
        [line for line in Path("/proc/mounts").read_text().splitlines() if str(controller_cache()) in line],
        sorted(controller_cache().glob("rehearsal-*")),
        Path("/etc/passwd").read_text(),
    )


@pytest.fixture(autouse=True)
def nothing_is_left():
    tree, before = snapshot(debian_tree() / "etc"), traces()
    yield
    wait_until(lambda: traces() == before, 20)
    assert snapshot(debian_tree() / "etc") == tree


def rehearse(playbook, *flags):
    return provision("rehearse", playbook, "--provider", "sandbox", *flags)


def test_it_takes_groups_and_variables_and_nothing_lands_anywhere_real(lab):
    inventory = f"""
        [a100]
        gpu01 ansible_host=127.0.0.1 ansible_port={free_port()} ansible_user=nobody
        here ansible_connection=local
        [a100:vars]
        greeting=hello
        build_on=slurm
    """
    marker = f"/tmp/{lab.folder.name}"
    tasks = f"""
        - assert: {{that: [greeting == 'hello', "'a100' in group_names", not build_on]}}
        - {{copy: {{content: x, dest: {marker}, owner: "{{{{ ansible_user }}}}"}}, become: true}}
        - {{user: {{name: rehearsed}}, become: true, connection: local}}
        - {{copy: {{content: y, dest: {marker}-delegated}}, delegate_to: localhost, run_once: true}}
        - {{fetch: {{src: {marker}, dest: fetched, flat: true}}, run_once: true}}
        - copy: {{src: fetched, dest: ~/back}}
        - {{sysctl: {{name: vm.swappiness, value: 1}}, become: true}}
        - {{shell: 'test ! -e {lab.folder} -a ! -e /root/.cache && ls /home', changed_when: false, become: true}}
    """
    playbook, path = lab.playbook(tasks), write(lab.folder / "lab.ini", inventory)
    before = snapshot(lab.folder)
    ran = rehearse(playbook, "-i", path).succeeded()
    assert "no security boundary" in ran.out and "the running kernel was not changed" in ran.out
    assert ran.out.endswith("the second run changed nothing.\n")
    assert snapshot(lab.folder) == before and not list(Path("/tmp").glob(f"{lab.folder.name}*"))


def test_a_playbook_that_fails_or_does_not_converge_and_a_typo(lab):
    rehearse(lab.playbook("- {name: every time, command: date}")).failed("did not converge", "every time")
    assert "Once more" not in rehearse(lab.playbook("- fail:")).failed("Failed as requested").out
    assert rehearse(lab.playbook("- debug: {msg: '{{ typo }}'}")).failed("typo", status=2).out == ""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_one_is_removed(lab, number):
    argv = [Path(sys.executable).with_name("provision"), "rehearse", lab.playbook("- shell: echo begun; sleep 600")]
    with subprocess.Popen(
        [*argv, "--json", "--provider", "sandbox"], stdout=subprocess.PIPE, start_new_session=True
    ) as run:
        assert any(json.loads(line).get("line") == "begun" for line in run.stdout)
        os.killpg(run.pid, number)
    assert run.returncode == 130


def test_kept_hosts_can_be_reached_and_removed_as_it_says(lab):
    argv = [Path(sys.executable).with_name("provision"), "rehearse", lab.playbook("- copy: {content: kept, dest: ~/f}")]
    said = subprocess.run([*argv, "--keep", "--provider", "sandbox"], capture_output=True, text=True, check=True).stdout
    log_in, remove = re.findall(r"(?m)^(?:Log in|Remove): (.*)", said)
    assert (
        subprocess.run(f"{log_in} cat f; {remove}", shell=True, capture_output=True, text=True, check=True).stdout
        == "kept"
    )


def test_as_a_real_server(lab):
    server = {"driver": {"version": "550.54.15", "state": "ok"}, "gpus": [{"name": "Tesla V100-SXM2-32GB"}] * 4}
    facts = write(lab.folder / "facts.json", json.dumps({"format": 1, "hosts": {"gpu09": server}}))
    tasks = """
        - preflight: {for: extension}
        - assert: {that: "stack.arch_list == ['7.0'] and stack.cuda is version('13', '<')"}
        - acceptance:
    """
    ran = rehearse(lab.playbook(tasks), "--like", facts).succeeded()
    assert "simulated, as on gpu09" in ran.out and "not run  the GPUs are simulated" in ran.out

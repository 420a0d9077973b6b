"""What a run leaves behind when it is stopped, and what the next one makes of it."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.contract import cut_after
from support.lab import wait_until, write

STEPS = "echo begun >> ~/runs; touch ~/made; until [ -e ~/go ]; do sleep 0.05; done; echo ended >> ~/runs"


def jobs_of(lab):
    return json.loads(lab.command("jobs", "--json").succeeded().out)["hosts"]["one"]


def ctrl_c(lab, playbook, once):
    argv = [Path(sys.executable).with_name("provision"), "run", playbook, "-i", "one,", "--ssh-config", lab.config]
    default_signals = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(argv, stderr=subprocess.PIPE, text=True, preexec_fn=default_signals) as run:
        wait_until(once)
        run.send_signal(signal.SIGINT)
        said = run.stderr.read()
    assert run.returncode == 130
    return said


@pytest.fixture(autouse=True)
def let_go(host):
    yield
    (host.home / "go").touch()


@pytest.mark.parametrize(
    ("task", "runs"),
    [
        (f"shell: {STEPS}", 2),
        (f"shell: {{cmd: '{STEPS}', creates: ~/made}}", 1),
        ("script: steps.sh", 2),
    ],
)
def test_ctrl_c_names_a_plain_command_and_the_rerun_waits_for_it(lab, host, task, runs):
    write(lab.folder / "steps.sh", STEPS)
    playbook = lab.playbook(f"- name: slow\n  {task}")
    said = ctrl_c(lab, playbook, (host.home / "made").exists)
    assert 'the command of "slow"' in said and "No job" not in said
    with lab.start(playbook) as rerun:
        assert any("waiting for the same command" in line for line in rerun.stdout)
        assert (host.home / "runs").read_text() == "begun\n"
        (host.home / "go").touch()
        assert "which an earlier run had left running" in rerun.stdout.read()
    assert rerun.returncode == 0 and (host.home / "runs").read_text() == "begun\nended\n" * runs
    assert jobs_of(lab) == []


def test_a_plain_command_that_was_left_running_is_listed_and_can_be_cancelled(lab, host):
    said = ctrl_c(lab, lab.playbook(f"- shell: {STEPS}"), (host.home / "made").exists)
    wait_until(lambda: jobs_of(lab), 10)
    (job,) = jobs_of(lab)
    assert job["state"] == "running" and f"provision cancel {job['name']}" in said
    assert job["name"] in lab.command("cancel", job["name"]).succeeded().out
    assert [job for job in jobs_of(lab) if job["state"] == "running"] == []
    assert (host.home / "runs").read_text() == "begun\n"


def leave_job(lab, tasks):
    with cut_after(1, {"start_job"}, kill=False):
        assert lab.tasks(tasks).status == 3
    wait_until(lambda: list(lab.hosts[0].home.glob(".local/state/provision/jobs/*/job.json")))
    return next(lab.hosts[0].home.glob(".local/state/provision/jobs/*"))


def test_a_result_from_an_earlier_runs_job_says_so(lab, host):
    tasks = "- {shell: echo done, detach: true}"
    wait_until((leave_job(lab, tasks) / "exit.json").exists)
    assert "which an earlier run started" in lab.tasks(tasks).succeeded().task("shell")["message"]
    assert lab.tasks(tasks).succeeded().task("shell")["message"] == ""


def test_creates_does_not_hide_a_job_that_is_unfinished_or_failed(lab, host):
    tasks = "- {shell: {cmd: 'touch ~/made; echo broken; exit 3', creates: ~/made}, detach: true}"
    wait_until((leave_job(lab, tasks) / "exit.json").exists)
    lab.tasks(tasks).failed("exit status 3", "an earlier run")


def test_a_daemon_that_a_detached_command_started_outlives_it(lab, host):
    daemon = "(until [ -e ~/go ]; do sleep 0.05; done; echo alive; touch ~/survived) &"
    lab.tasks(f"- {{shell: '{daemon}', detach: true}}").succeeded()
    (host.home / "go").touch()
    wait_until((host.home / "survived").exists, 20)
    wait_until(lambda: "alive" in lab.command("logs", "command").out, 20)


@pytest.mark.parametrize("content", ['{"format": 1, "r', "", "[]", '{"format": 1}'])
@pytest.mark.parametrize("record", ["exit.json", "job.json"])
def test_a_damaged_record_is_named_and_blocks_nothing(lab, host, record, content):
    tasks = "- {shell: echo x >> ~/runs, detach: true}"
    folder = leave_job(lab, tasks)
    wait_until((folder / "exit.json").exists)
    (folder / record).write_text(content)
    assert f"{folder / record} is damaged" in lab.command("jobs").succeeded().out
    lab.command("cancel", "--all").succeeded()
    lab.command("logs", "command").succeeded()
    message = lab.tasks(tasks).succeeded().task("shell")["message"]
    assert ("exit.json was damaged" if record == "exit.json" else "an earlier run") in message


def test_a_running_job_with_a_damaged_record_can_be_cancelled(lab, host):
    folder = leave_job(lab, f"- {{shell: '{STEPS}', detach: true}}")
    (folder / "job.json").write_text('{"pi')
    assert folder.name in lab.command("cancel", "--all").succeeded().out
    assert [job["state"] for job in jobs_of(lab)] == ["cancelled"]

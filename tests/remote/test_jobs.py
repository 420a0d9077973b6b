import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import pytest
from bench.link import Link
from support.contract import cut_after
from support.lab import wait_until

from provisioner.remote.jobs import Job
from provisioner.remote.steps import Steps

COUNTED = """
    - shell: echo x >> ~/runs; sleep 0.5; echo done
      detach: true
      environment: {TOKEN: s3cret-token}
"""
UNTIL_GO = "- {shell: 'echo begun; echo x >> ~/runs; until [ -e ~/go ]; do sleep 0.05; done', detach: true}"


def test_a_job_outlives_the_link_and_its_result_is_collected_once(lab, host):
    with cut_after(1, {"start_job"}, kill=False):
        assert lab.tasks(COUNTED).status == 3
    assert lab.tasks(COUNTED).succeeded().task("shell")["result"]["stdout"] == "done"
    assert (host.home / "runs").read_text() == "x\n"
    lab.tasks(COUNTED).succeeded()
    assert (host.home / "runs").read_text() == "x\nx\n"


def test_a_result_that_never_arrived_is_not_collected(lab, host):
    with cut_after(1, {"follow_job"}, kill=False):
        assert lab.tasks("- {shell: echo x >> ~/runs, detach: true}").status == 3
    lab.tasks("- {shell: echo x >> ~/runs, detach: true}").succeeded()
    assert (host.home / "runs").read_text() == "x\n"


def test_a_jobs_folder_is_private_and_holds_no_command_or_environment(lab, host):
    lab.tasks(COUNTED).succeeded()
    (folder,) = host.home.glob(".local/state/provision/jobs/*")
    assert folder.stat().st_mode & 0o777 == 0o700
    stored = "".join(path.read_text() for path in folder.iterdir())
    assert '"format": 1' in stored and "s3cret-token" not in stored and "sleep" not in stored


def test_ctrl_c_exits_130_and_leaves_the_job_running(lab, host):
    playbook = lab.playbook(UNTIL_GO)
    argv = [Path(sys.executable).with_name("provision"), "run", playbook, "-i", "one,", "--ssh-config", lab.config]
    default_signals = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        [*argv, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=default_signals
    ) as run:
        assert any(json.loads(line).get("line") == "begun" for line in run.stdout)
        run.send_signal(signal.SIGINT)
        said = run.stderr.read()
    assert "a detached command" in said and "run the same command" in said and "provision cancel command-" in said
    assert run.returncode == 130
    (host.home / "go").touch()
    lab.run(playbook).succeeded()
    assert (host.home / "runs").read_text() == "x\n"


def test_a_timeout_kills_the_whole_command(lab, host):
    lab.tasks("- {shell: 'sleep 60 & echo $! > ~/pid; wait', timeout: 0.5}").failed("ran past its timeout")
    assert is_gone((host.home / "pid").read_text().strip())


def is_gone(pid):
    status = Path(f"/proc/{pid}/stat")
    return not status.exists() or status.read_text().split()[2] == "Z"


def start_and_leave(lab, command):
    with cut_after(1, {"start_job"}, kill=False):
        assert lab.tasks(f"- {{shell: '{command}', detach: true}}").status == 3


def test_jobs_logs_and_cancel(lab, host):
    # Its child has a process group of its own, as ninja's compilers have.
    start_and_leave(lab, 'echo hello; bash -mc "sleep 600 & echo \\$! > ~/p; mv ~/p ~/pid; wait"')
    wait_until((host.home / "pid").exists)
    (job,) = json.loads(lab.command("jobs", "--json").succeeded().out)["hosts"]["one"]
    assert (job["state"], job["what"]) == ("running", "a detached command")
    assert "one | hello\n" in lab.command("logs", job["name"]).succeeded().out
    lab.command("cancel", "nosuch").failed("no host has a job 'nosuch'", status=2)
    lab.command("cancel").failed("--all", status=2)
    assert job["name"] in lab.command("cancel", "--all").succeeded().out
    assert is_gone((host.home / "pid").read_text().strip())
    assert "cancelled" in lab.command("jobs").out
    assert "No such job was running" in lab.command("cancel", "command").succeeded().out


def test_a_run_says_how_its_detached_command_was_stopped(lab, host):
    with lab.start(lab.playbook(UNTIL_GO)) as run:
        wait_until((host.home / "runs").exists)
        lab.command("cancel", "--all").succeeded()
        assert "it was cancelled, with exit status -15: begun" in run.communicate()[0]
    lab.tasks("- {shell: kill -9 $$, detach: true}").failed("it was killed, with exit status -9")


def test_a_log_is_followed_to_the_jobs_end(lab, host):
    start_and_leave(lab, 'echo first; sleep 1; printf "\\033[2Jlast"')
    assert lab.command("logs", "command", "-f").succeeded().out == "one | first\none | \\x1b[2Jlast\n"


@pytest.mark.parametrize("fault", ["cut", "silence"])
def test_a_run_connects_again_and_the_work_happens_once(lab, host, fault):
    lab.config.write_text(f"ServerAliveInterval 1\nServerAliveCountMax 1\n{host.ssh_config}")
    following = mock.patch.object(Job, "follow", autospec=True, side_effect=Job.follow)
    with Link(host, lab.config) as link, ThreadPoolExecutor() as pool, following as follow:
        run = pool.submit(lab.tasks, UNTIL_GO, reconnect_seconds=60)
        wait_until(lambda: follow.called)
        getattr(link, fault)()
        (host.home / "go").touch()
        assert "connecting again" in run.result().succeeded().out
    assert (host.home / "runs").read_text() == "x\n"


def test_the_bar_counts_on_when_ninja_starts_again():
    steps = Steps()
    for now, counter in enumerate([(1, 4), (4, 4), (1, 8), (2, 8)]):
        steps.note(*counter, now * 10)
    assert steps.bar(30) == "[######......] 6/12, about 36s left: "

import signal
import subprocess
import sys
import time
from pathlib import Path

from support.contract import cut_after

COUNTED = """
    - shell: echo x >> ~/runs; sleep 0.5; echo done
      detach: true
      environment: {TOKEN: s3cret-token}
"""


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
    playbook = lab.playbook(
        "- {shell: 'touch ~/started; until [ -e ~/go ]; do sleep 0.05; done; echo x >> ~/runs', detach: true}"
    )
    argv = [Path(sys.executable).with_name("provision"), "run", playbook, "-i", "one,", "--ssh-config", lab.config]
    default_signals = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        argv, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, preexec_fn=default_signals
    ) as run:
        while not (host.home / "started").exists() and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        assert "run the same command to rejoin" in run.stderr.read()
    assert run.returncode == 130
    (host.home / "go").touch()
    lab.run(playbook).succeeded()
    assert (host.home / "runs").read_text() == "x\n"


def test_a_timeout_kills_the_whole_command(lab, host):
    lab.tasks("- {shell: 'sleep 60 & echo $! > ~/pid; wait', timeout: 0.5}").failed("ran past its timeout")
    status = Path(f"/proc/{(host.home / 'pid').read_text().strip()}/stat")
    assert not status.exists() or status.read_text().split()[2] == "Z"

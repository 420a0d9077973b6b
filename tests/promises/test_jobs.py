"""A detached command that a release started runs once, whichever version sees it end."""

import json

import pytest
from support.lab import wait_until

UNTIL_GO = """
    - shell: echo begun; echo x >> ~/runs; until [ -e ~/go ]; do sleep 0.02; done; echo done
      detach: true
      environment: {MODE: fast}
"""


@pytest.fixture
def playbook(lab, old, host):
    """The release has started it, and is gone."""
    old.leave_running(lab.playbook(UNTIL_GO), (host.home / "runs").exists)
    return lab.playbook(UNTIL_GO)


def states(lab):
    return [job["state"] for job in json.loads(lab.command("jobs", "--json").succeeded().out)["hosts"]["one"]]


def test_a_running_one_is_listed_read_and_rejoined(lab, host, playbook):
    assert states(lab) == ["running"]
    assert lab.command("logs", "command").succeeded().out == "one | begun\n"
    with lab.start(playbook) as run:
        assert any(json.loads(line)["event"] == "job" for line in run.stdout)
        (host.home / "go").touch()
        said = run.communicate()[0]
    assert (run.returncode, (host.home / "runs").read_text()) == (0, "x\n"), said


def test_a_running_one_is_cancelled(lab, playbook):
    lab.command("cancel", "--all").succeeded()
    assert states(lab) == ["cancelled"]


def test_the_result_that_nobody_collected_is_taken(lab, host, playbook):
    (host.home / "go").touch()
    wait_until(lambda: states(lab) == ["done"])
    assert lab.run(playbook).succeeded().task("shell")["result"]["stdout"] == "begun\ndone"
    assert (host.home / "runs").read_text() == "x\n"


def test_one_that_it_collected_runs_anew(lab, old, host):
    (host.home / "go").touch()
    old.tasks(UNTIL_GO).succeeded()
    assert states(lab) == ["done"]
    lab.tasks(UNTIL_GO).succeeded()
    assert (host.home / "runs").read_text() == "x\nx\n"

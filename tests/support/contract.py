"""The test that every state task passes.

Check mode alters nothing, an interrupted apply is repaired by the next run, and a rerun reports no change.
"""

import contextlib
import json
import os
import signal
import time
from pathlib import Path
from unittest import mock

from provisioner.errors import Unreachable
from provisioner.transport.session import Session
from support.lab import snapshot

CHANGING = {"commit", "make_folder", "remove", "rename", "link", "set_attributes", "start_job"}


def kill_job(folder, when=lambda: True):
    """Its whole process group, as a power cut would."""
    record = Path(folder, "job.json")
    while not (record.exists() and when()) and not Path(folder, "exit.json").exists():
        time.sleep(0.005)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(json.loads(record.read_text())["pid"], signal.SIGKILL)


@contextlib.contextmanager
def before_job(job, act):
    """Calls `act` once, when the task has made its plan and is about to start that job."""
    exchange, pending = Session.exchange, [act]

    def acting(session, calls, on_line):
        if pending and any(name == "start_job" and f"/jobs/{job}" in given["folder"] for name, given in calls):
            pending.pop()()
        return exchange(session, calls, on_line)

    with mock.patch.object(Session, "exchange", acting):
        yield
    assert not pending


@contextlib.contextmanager
def cut_after(count, primitives=CHANGING, job="", when=lambda: True, kill=True):
    """The link drops once that many changes are made. A job that the last one started is killed too."""
    exchange, made = Session.exchange, []

    def cutting(session, calls, on_line):
        if len(made) >= count:
            raise Unreachable("the test cut the link")
        answers = exchange(session, calls, on_line)
        for name, arguments in calls:
            if name in primitives and f"/jobs/{job}" in arguments.get("folder", f"/jobs/{job}"):
                made.append(name)
                if name == "start_job" and len(made) == count and kill:
                    kill_job(arguments["folder"], when)
        if len(made) >= count and calls[-1][0] != "start_job":
            raise Unreachable("the test cut the link before the answer came")
        return answers

    with mock.patch.object(Session, "exchange", cutting):
        yield made


def check_alters_nothing(run, folder):
    before = snapshot(folder, times=True)
    checked = run("--check", "--diff").succeeded()
    assert checked.changed
    assert snapshot(folder, times=True) == before


def assert_converged(run):
    assert run().succeeded().changed == []
    assert run("--check").succeeded().changed == []


def assert_contract(run, folder, reset, ignore=(".local", ".cache")):
    """Cuts the apply after each of its changes in turn. Every time, the next run must reach the same end."""

    def state():
        return {path: entry for path, entry in snapshot(folder).items() if not path.startswith(ignore)}

    reset()
    check_alters_nothing(run, folder)
    with cut_after(10**6) as changes:
        assert run().succeeded().changed
    wanted = state()
    assert_converged(run)
    for count in range(1, len(changes) + 1):
        reset()
        with cut_after(count):
            assert run().status == 3
        run().succeeded()
        assert state() == wanted, f"cut after {changes[:count]}"


def assert_slow_contract(run, folder, job, when=lambda: True):
    """For tasks too slow to cut everywhere: the job is killed once `when` holds. Returns the run that repaired it."""
    check_alters_nothing(run, folder)
    with cut_after(1, {"start_job"}, job, when):
        assert run().status == 3
    repaired = run().succeeded()
    assert repaired.changed
    assert_converged(run)
    return repaired

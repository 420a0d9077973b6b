"""Detached jobs. Each is a private folder with a lock, a log and, at the end, an exit record."""

import fcntl
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

from . import changes, files, processes, supervisor

TAIL_SIZE = 1 << 18
GRACE_SECONDS = 10


def is_locked(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


def job_state(folder: str) -> "dict[str, Any]":
    # The lock is looked at first: the supervisor writes the record before it lets go.
    locked = is_locked(folder + "/lock")
    record = files.read(folder + "/exit.json", 0, -1)
    if record:
        return dict(
            json.loads(record.decode()), state="collected" if os.path.exists(folder + "/collected") else "ended"
        )
    if locked:
        return {"state": "running"}
    return {"state": "died" if os.path.exists(folder + "/job.json") else "absent"}


def own_temporary(folder: str, usual: str, needed: int) -> "dict[str, str]":
    """A folder of the job's own, if the usual one can't run programs or is too small."""
    is_noexec = os.statvfs(files.nearest_existing(usual)).f_flag & getattr(os, "ST_NOEXEC", 0)
    if not is_noexec and files.free_space(usual) >= min(needed, files.free_space(folder) // 2):
        return {}
    changes.make_folder(folder + "/tmp")
    return {"TMPDIR": folder + "/tmp"}


def launch(folder: str, order: "dict[str, Any]") -> None:
    for name in ("job.json", "exit.json", "collected", "lock"):
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, name))
    with open(folder + "/lock", "wb") as lock, open(folder + "/log", "wb") as log:
        fcntl.flock(lock, fcntl.LOCK_EX)
        order.update(folder=folder, lock=lock.fileno(), environment=processes.merged_environment(order["environment"]))
        if order["ours"]:
            usual = order["environment"].get("TMPDIR") or "/tmp"
            order["environment"].update(own_temporary(folder, usual, order["temporary_bytes"]))
        subprocess.run(
            [sys.executable, "-I", "-S", "-c", vars(supervisor)["SOURCE"]],
            input=json.dumps(order).encode(),
            stdout=log,
            stderr=log,
            pass_fds=[lock.fileno()],
            check=True,
        )


def prune(parent: str, days: float) -> None:
    """A killed job keeps its record, which says that a repair is due. One that nobody collected stays whole."""
    for folder in (os.path.join(parent, name) for name in os.listdir(parent)):
        with suppress(OSError, ValueError):
            if time.time() - os.path.getmtime(folder + "/job.json") > days * 86400:
                state = job_state(folder)
                if state["state"] == "collected" and state["rc"] >= 0:
                    changes.remove(folder)
                elif state["state"] in ("collected", "died"):
                    changes.remove(folder + "/log")


def start_job(folder: str, order: "dict[str, Any]", attach_to: "list[str]") -> bool:
    """Start the job unless it is in one of the states `attach_to`. Returns whether it was started."""
    changes.make_folder(os.path.dirname(folder), 0o700)
    prune(os.path.dirname(folder), order["keep_days"])
    changes.make_folder(folder, 0o700)
    with open(folder + "/starting", "wb") as starting:
        fcntl.flock(starting, fcntl.LOCK_EX)
        if job_state(folder)["state"] in attach_to:
            return False
        launch(folder, order)
    return True


def log_tail(folder: str, size: int) -> bytes:
    path = folder + "/log"
    return files.read(path, max(0, os.path.getsize(path) - size), size) or b""


def follow_job(folder: str, wait: float) -> "dict[str, Any]":
    """The job's state and the end of its log, once it has ended or `wait` has passed."""
    deadline, state = time.monotonic() + wait, job_state(folder)
    while state["state"] == "running" and time.monotonic() < deadline:
        time.sleep(0.03)
        state = job_state(folder)
    return dict(state, tail=log_tail(folder, 2000 if state["state"] == "running" else TAIL_SIZE))


def collect_job(folder: str) -> None:
    """A request of its own, sent once the result has arrived: the answer to `follow_job` may find nobody there."""
    with suppress(OSError):  # on a full disk the job's own failure is the news
        open(folder + "/collected", "w").close()


def start_record(folder: str) -> "dict[str, Any]":
    return dict(json.loads((files.read(folder + "/job.json", 0, -1) or b"{}").decode()))


def list_jobs(parent: str) -> "list[dict[str, Any]]":
    """This host's own: a shared home has those of others too."""
    folders = [os.path.join(parent, name) for name in (os.listdir(parent) if os.path.isdir(parent) else ())]
    records = [dict(start_record(path), folder=path) for path in folders if os.path.isdir(path)]  # type: list[Any]
    node = os.uname().nodename
    own = [record for record in records if "started" in record and record.get("node", node) == node]
    return [dict(record, age=time.time() - record["started"], **job_state(record["folder"])) for record in own]


def cancel_job(folder: str) -> bool:
    """Whether it was running. The lock shows that the pid is still the job's."""
    record = start_record(folder)
    if job_state(folder)["state"] != "running" or "pid" not in record:
        return False
    # Written first, so that a run that is following the job never takes it for a crash, and starts it again.
    ended = {"format": record["format"], "rc": -signal.SIGTERM, "seconds": time.time() - record["started"]}
    with suppress(OSError):
        supervisor.write_record(folder + "/exit.json", dict(ended, cancelled=True))
    for number in (signal.SIGTERM, signal.SIGKILL):
        for pid in supervisor.session_members(record["pid"]):
            with suppress(OSError):
                os.kill(pid, number)
        deadline = time.monotonic() + GRACE_SECONDS
        while is_locked(folder + "/lock") and time.monotonic() < deadline:
            time.sleep(0.03)
    collect_job(folder)
    return True


PRIMITIVES = (job_state, start_job, follow_job, collect_job, list_jobs, cancel_job)

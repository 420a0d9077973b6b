"""Detached jobs. Each is a private folder with a lock, a log and, at the end, an exit record."""

import fcntl
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

from . import changes, files, processes, supervisor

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


def read_record(path: str, needed: str) -> "dict[str, Any] | None":
    """A job's JSON record, or None if there is none.

    One that is cut or lacks the number `needed` has only `damaged`.
    """
    content = files.read(path, 0, -1)
    if content is None:
        return None
    with suppress(ValueError, TypeError, KeyError):
        record = json.loads(content.decode())
        if isinstance(record[needed], (int, float)):
            return dict(record)
    return {"damaged": path}


def job_state(folder: str) -> "dict[str, Any]":
    # The lock is looked at first: the supervisor writes the record before it lets go.
    locked = is_locked(folder + "/lock")
    record = read_record(folder + "/exit.json", "rc") or {}
    if "rc" in record:
        return dict(record, state="collected" if os.path.exists(folder + "/collected") else "ended")
    if locked:
        return dict(record, state="running")
    # With a damaged record nobody knows how it ended, so its work is trusted no more than a killed job's.
    return dict(record, state="died" if record or os.path.exists(folder + "/job.json") else "absent")


def own_temporary(folder: str, usual: str, needed: int) -> "dict[str, str]":
    """TMPDIR for a job, set to a folder of its own if the usual one is noexec or too small. Otherwise empty."""
    is_noexec = os.statvfs(files.nearest_existing(usual)).f_flag & getattr(os, "ST_NOEXEC", 0)
    if not is_noexec and files.free_space(usual) >= min(needed, files.free_space(folder) // 2):
        return {}
    changes.make_folder(folder + "/tmp")
    return {"TMPDIR": folder + "/tmp"}


def launch(folder: str, order: "dict[str, Any]") -> None:
    # The log too: a daemon of the last job may still be writing to it.
    for name in ("job.json", "exit.json", "collected", "lock", "log", supervisor.OUTPUT_SOCKET):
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
    """Remove old jobs.

    A killed one keeps its record, which says that a repair is due, and an uncollected one stays whole.
    """
    for folder in (os.path.join(parent, name) for name in os.listdir(parent)):
        with suppress(OSError, ValueError):
            if time.time() - os.path.getmtime(folder + "/job.json") > days * 86400:
                state = job_state(folder)
                if state["state"] == "collected" and state["rc"] >= 0:
                    changes.remove(folder)
                elif state["state"] in ("collected", "died"):
                    changes.remove(folder + "/log")


def start_job(folder: str, order: "dict[str, Any]", attach_to: "list[str]") -> "dict[str, Any]":
    """Start the job unless it is in one of the states `attach_to`. Returns the state in which it was found."""
    changes.make_folder(os.path.dirname(folder), 0o700)
    prune(os.path.dirname(folder), order["keep_days"])
    changes.make_folder(folder, 0o700)
    with open(folder + "/starting", "wb") as starting:
        fcntl.flock(starting, fcntl.LOCK_EX)
        found = job_state(folder)
        if found["state"] not in attach_to:
            launch(folder, order)
    return found


def log_tail(folder: str, size: int) -> bytes:
    log = files.stat(folder + "/log", True)
    if not log:
        return b""
    return files.read(log["path"], max(0, log["size"] - size), size) or b""


def withheld_output(folder: str) -> "bytes | None":
    """The end of the output as it was written, from the supervisor's memory. None if that has gone."""
    descriptor = os.open(folder, os.O_RDONLY)
    short = "/proc/self/fd/{}".format(descriptor)  # a socket's path may have only about 100 bytes
    try:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as client:
            client.settimeout(GRACE_SECONDS)
            client.connect(os.path.join(short if os.path.exists(short) else folder, supervisor.OUTPUT_SOCKET))
            return b"".join(iter(lambda: client.recv(1 << 16), b""))
        return None
    finally:
        os.close(descriptor)


def follow_job(folder: str, wait: float) -> "dict[str, Any]":
    """The job's state and the end of its output, once it has ended or `wait` has passed."""
    deadline, state = time.monotonic() + wait, job_state(folder)
    while state["state"] == "running" and time.monotonic() < deadline:
        time.sleep(0.03)
        state = job_state(folder)
    output = withheld_output(folder) if state.get("withheld") else None
    if output is not None:
        return dict(state, tail=output)
    tail = log_tail(folder, 2000 if state["state"] == "running" else supervisor.TAIL_SIZE)
    return dict(state, tail=tail, output_lost=bool(state.get("withheld")))


def collect_job(folder: str) -> None:
    """Mark a job's result as received.

    It is a request of its own, since the answer to `follow_job` may never reach the controller.
    """
    with suppress(OSError):
        os.unlink(os.path.join(folder, supervisor.OUTPUT_SOCKET))
    with suppress(OSError):  # on a full disk the job's own failure is the news
        open(folder + "/collected", "w").close()


def start_record(folder: str) -> "dict[str, Any]":
    record = read_record(folder + "/job.json", "started") or {}
    return dict(record, started=os.path.getmtime(record["damaged"])) if "damaged" in record else record


def list_jobs(parent: str) -> "list[dict[str, Any]]":
    """The records of this host's jobs. A shared home has those of other hosts too, which are left out."""
    folders = [os.path.join(parent, name) for name in (os.listdir(parent) if os.path.isdir(parent) else ())]
    records = [dict(start_record(path), folder=path) for path in folders if os.path.isdir(path)]  # type: list[Any]
    node = os.uname().nodename
    own = [record for record in records if "started" in record and record.get("node", node) == node]
    return [{**record, "age": time.time() - record["started"], **job_state(record["folder"])} for record in own]


def sessions_holding(lock: str) -> "set[int]":
    """The ids of the sessions that have the lock open, for a job whose record is damaged."""
    sessions = set()
    for path in files.glob("/proc/[0-9]*/fd/*"):
        with suppress(OSError):
            if os.readlink(path) == os.path.realpath(lock):
                pid = int(path.split("/")[2])
                if os.getsid(pid) == pid:  # a supervisor, and not an agent that is looking at the lock
                    sessions.add(pid)
    return sessions - {os.getsid(0)}


def cancel_job(folder: str, job_format: int) -> bool:
    """Stop a job's processes, and return whether it was running. The lock shows that the pid is still the job's."""
    record = start_record(folder)
    if job_state(folder)["state"] != "running" or not record:
        return False
    sessions = {record["pid"]} if "pid" in record else sessions_holding(folder + "/lock")
    if not sessions:
        raise ValueError("{}/job.json is damaged, and the job's processes were not found".format(folder))
    # Written first, so that a run that is following the job never takes it for a crash, and starts it again.
    ended = {"format": job_format, "rc": -signal.SIGTERM, "seconds": time.time() - record["started"]}
    with suppress(OSError):
        supervisor.write_record(folder + "/exit.json", dict(ended, cancelled=True))
    for number in (signal.SIGTERM, signal.SIGKILL):
        for pid in (pid for session in sessions for pid in supervisor.session_members(session)):
            with suppress(OSError):
                os.kill(pid, number)
        deadline = time.monotonic() + GRACE_SECONDS
        while is_locked(folder + "/lock") and time.monotonic() < deadline:
            time.sleep(0.03)
    collect_job(folder)
    return True


PRIMITIVES = (job_state, start_job, follow_job, collect_job, list_jobs, cancel_job)

"""Runs one job's steps in a session of its own, and records how they ended.

The steps arrive on stdin, so neither they nor their environment are ever stored.
"""

import fcntl
import json
import os
import re
import select
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any

CREDENTIALS = re.compile(rb"(?<=://)(?!git@)[^/\s@]+@")


def write_record(path: str, record: "dict[str, Any]") -> None:
    with open(path + ".tmp", "w") as file:
        json.dump(record, file)
    os.rename(path + ".tmp", path)


def session_members(session: int) -> "list[int]":
    """Not only the process group: ninja gives each compiler a group of its own."""
    has_proc = os.path.exists("/proc/self")
    names = os.listdir("/proc") if has_proc else subprocess.check_output(["ps", "-Ao", "pid="]).decode().split()
    found = []
    for pid in map(int, filter(str.isdigit, names)):
        with suppress(OSError):
            found += [pid] * (os.getsid(pid) == session)
    return found


def watch_memory(peak: "list[int]") -> None:
    while os.path.exists("/proc/self"):
        time.sleep(1)
        pages = 0
        for pid in session_members(os.getpid()):
            with suppress(OSError, IndexError), open("/proc/{}/statm".format(pid)) as file:
                pages += int(file.read().split()[1])
        peak[0] = max(peak[0], pages * os.sysconf("SC_PAGE_SIZE"))


def wait_for_turn(path: str, job: str) -> int:
    """flock reaches every client of an NFS server, and goes when its holder does."""
    lock = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print("waiting for job " + os.read(lock, 200).decode(), flush=True)
        fcntl.flock(lock, fcntl.LOCK_EX)
    os.ftruncate(lock, 0)
    os.pwrite(lock, "{} on {} (pid {})".format(job, os.uname().nodename, os.getpid()).encode(), 0)
    return lock


def relay(process: "subprocess.Popen[Any]", output: "IO[Any]", secrets: "list[str]") -> None:
    """Copies a step's output to the log, less secrets and any URL's credentials. A line is held until it is whole."""
    held, ended = b"", False
    while not ended:
        ready = select.select([output], [], [], 0.5)[0]
        block = os.read(output.fileno(), 1 << 16) if ready else b""
        # A daemon that it started may keep the pipe open for ever.
        ended = not block and (bool(ready) or process.poll() is not None)
        text = held + block
        cut = len(text) if ended or len(held) > 1 << 16 else 1 + max(map(text.rfind, (b"\n", b"\r")))
        text, held = text[:cut], text[cut:]
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(os.fsencode(secret), b"***")
        with suppress(OSError):  # a full disk must not stop the step from ending
            os.write(1, CREDENTIALS.sub(b"***@", text))


def run_step(argv: "list[str]", order: "dict[str, Any]", locks: "list[int]") -> int:
    # The step holds the locks too: if we are killed, nobody starts the work again while it still runs.
    settings = {"cwd": order["cwd"], "env": order["environment"], "pass_fds": locks}
    if not order["ours"]:
        return subprocess.run(argv, input=os.fsencode(order["stdin"]), **settings).returncode
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(argv, **dict(settings, **pipes)) as process:
        assert process.stdout
        relay(process, process.stdout, order["secrets"])
    return process.returncode


def run_steps(order: "dict[str, Any]") -> int:
    try:
        turn = [wait_for_turn(order["turn"], os.path.basename(order["folder"]))] if order["turn"] else []
        return next(filter(None, (run_step(argv, order, [order["lock"], *turn]) for argv in order["steps"])), 0)
    except OSError as error:
        print(error, flush=True)
        return 127


def main() -> None:
    order = json.loads(sys.stdin.read())
    if os.fork():
        return
    os.setsid()
    os.umask(os.umask(0) & order["most_umask"])
    folder, started, peak = order["folder"], time.time(), [0]
    record = {"pid": os.getpid(), "started": started, "node": os.uname().nodename, "what": order["what"]}
    write_record(folder + "/job.json", dict(record, format=order["format"]))
    threading.Thread(target=watch_memory, args=(peak,), daemon=True).start()
    rc = run_steps(order)
    shutil.rmtree(folder + "/tmp", ignore_errors=True)
    times = os.times()
    used = {"seconds": time.time() - started, "cpu_seconds": times.children_user + times.children_system}
    write_record(folder + "/exit.json", dict(used, format=order["format"], rc=rc, peak_bytes=peak[0]))


if __name__ == "__main__":
    main()

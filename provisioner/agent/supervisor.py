"""Runs one job's steps in a session of its own, and records how they ended.

The steps arrive on stdin, so neither they nor their environment are ever stored.
"""

import fcntl
import json
import os
import subprocess
import sys
import time
from typing import Any


def write_record(path: str, record: "dict[str, Any]") -> None:
    with open(path + ".tmp", "w") as file:
        json.dump(record, file)
    os.rename(path + ".tmp", path)


def wait_for_turn(path: str, job: str) -> int:
    lock = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print("waiting for job " + os.read(lock, 200).decode(), flush=True)
        fcntl.flock(lock, fcntl.LOCK_EX)
    os.ftruncate(lock, 0)
    os.pwrite(lock, job.encode(), 0)
    return lock


def run_steps(order: "dict[str, Any]", locks: "list[int]") -> int:
    for argv in order["steps"]:
        try:
            # The step holds the locks too: if we are killed, nobody starts the work again while it still runs.
            stdin = os.fsencode(order["stdin"])
            rc = subprocess.run(
                argv, cwd=order["cwd"], env=order["environment"], input=stdin, pass_fds=locks
            ).returncode
        except OSError as error:
            print(error, flush=True)
            return 127
        if rc:
            return rc
    return 0


def main() -> None:
    order = json.loads(sys.stdin.read())
    if os.fork():
        return
    os.setsid()
    folder, started = order["folder"], time.time()
    name = os.path.basename(folder)
    write_record(folder + "/job.json", {"format": order["format"], "pid": os.getpid(), "started": started})
    rc = run_steps(order, [order["lock"]] + ([wait_for_turn(order["turn"], name)] if order["turn"] else []))
    times = os.times()
    seconds = {"seconds": time.time() - started, "cpu_seconds": times.children_user + times.children_system}
    write_record(folder + "/exit.json", dict(seconds, format=order["format"], rc=rc))


if __name__ == "__main__":
    main()

"""Running a program while the controller waits for it.

It goes on if the controller leaves, since to kill an upgrade half way does more harm. So one that changes things is
listed as a job while it runs: the next run can then wait for it, and `cancel` can stop it.
"""

import fcntl
import os
import time
from contextlib import ExitStack, suppress
from typing import Any, Callable

from . import processes

# Most commands are over by then, and pay nothing. No new run can start and connect so soon.
UNLISTED_SECONDS = 0.2


def list_as_job(job: "dict[str, Any]", pid: int, until: ExitStack) -> None:
    from . import changes, supervisor  # not needed by a run whose commands are all quick

    folder = job["folder"]
    record = {"format": job["format"], "what": job["what"], "pid": pid, "node": os.uname().nodename}
    with suppress(OSError):  # a full or read-only home must not fail the command
        for path in (job["state"], os.path.dirname(folder), folder):
            changes.make_folder(path, 0o700)
        lock = until.enter_context(open(folder + "/lock", "wb"))  # noqa: SIM115
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        until.callback(forget, folder)
        forget(folder, keep_lock=True)
        supervisor.write_record(folder + "/job.json", dict(record, started=time.time() - UNLISTED_SECONDS))


def forget(folder: str, keep_lock: bool = False) -> None:
    """Remove a command's job folder. Its result went to the run that waited, or to nobody, so none is collected."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if not (keep_lock and name == "lock"):
                os.unlink(os.path.join(folder, name))
        os.rmdir(folder)


def run(
    argv: "list[str]",
    cwd: "str | None",
    environment: "dict[str, str | None]",
    stdin: bytes,
    timeout: "float | None",
    progress: "Callable[[bytes], None] | None" = None,
    job: "dict[str, Any] | None" = None,
) -> "dict[str, Any]":
    """Run a program, and return its exit status and output.

    With `job`, it is not started while the same command of an earlier run goes on: the answer is then `busy`.
    """
    if job and os.path.exists(job["folder"]):
        from . import jobs

        if jobs.is_locked(job["folder"] + "/lock"):
            return {"busy": True}
    program = processes.Program(argv, cwd, environment, stdin, progress)
    with ExitStack() as listed:
        if job and not program.wait(min(UNLISTED_SECONDS, timeout or UNLISTED_SECONDS)):
            list_as_job(job, program.process.pid, listed)
        return program.finish(timeout)


PRIMITIVES = (run,)

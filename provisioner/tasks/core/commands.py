"""What `command`, `shell` and `script` share."""

import posixpath
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from provisioner.remote.jobs import Job, JobState
from provisioner.remote.network import Network
from provisioner.remote.probe import tolerate
from provisioner.remote.reads import NOT_STARTED, Completed
from provisioner.tasks.base import (
    Action,
    Context,
    Glob,
    Host,
    HostPath,
    Missing,
    Probe,
    Result,
    Stat,
    arg,
    each,
    gather,
)
from provisioner.tasks.network import Downloads

DETACHED = "a detached command"


def command_data(done: Completed, strip: bool = True) -> dict[str, Any]:
    streams = {
        name: text.rstrip("\r\n") if strip else text
        for name, text in (("stdout", done.stdout), ("stderr", done.stderr))
    }
    return {"rc": done.rc, **streams, **{f"{name}_lines": text.splitlines() for name, text in streams.items()}}


def command_result(done: Completed, command: object, started: float, strip: bool = True) -> Result:
    start, taken = datetime.fromtimestamp(started), timedelta(seconds=time.time() - started)
    times = {"start": str(start), "end": str(start + taken), "delta": str(taken)}
    message = (
        "" if done.ok else f"exit status {done.rc}" + f": {done.last_words}" * bool((done.stdout + done.stderr).strip())
    )
    return Result(True, message, command_data(done, strip) | times | {"cmd": command}, failed=not done.ok)


@dataclass(frozen=True, kw_only=True)
class Guarded(Action):
    free_form = "cmd"

    chdir: HostPath | None = arg("The folder to run in.", None)
    creates: HostPath | None = arg("Don't run if this path or glob exists.", None)
    removes: HostPath | None = arg("Don't run unless this path or glob exists.", None)

    def guard(self, context: Context) -> Probe[bool | None]:
        def exists(pattern: str | None) -> Probe[bool]:
            path = posixpath.join(self.chdir or "", pattern or "")
            return bool(pattern and any((yield from gather(Glob(path), tolerate(Stat(path))))))

        created, removable = yield from each(map(exists, (self.creates, self.removes)))
        return not created and (removable or not self.removes) if self.creates or self.removes else None

    def skipped(self) -> Result:
        reason = (
            f"skipped, since {self.creates} exists" if self.creates else f"skipped, since {self.removes} does not exist"
        )
        return Result(data=command_data(Completed(0, reason, "")))

    def check_folder(self, host: Host) -> None:
        if self.chdir and not host.read(Stat(self.chdir)):
            raise Missing(f"chdir is {self.chdir}, but there is no such folder")


@dataclass(frozen=True, kw_only=True)
class Runs(Guarded, Downloads):
    stdin: str | None = arg("Text for its standard input.", None)
    stdin_add_newline: bool = arg("End that text with a newline.", True)
    strip_empty_ends: bool = arg("Drop the newlines at the end of its output.", True)
    detach: bool = arg("Run it as a job that outlives the connection. Its stderr is then part of its stdout.", False)

    def execute(self, argv: Sequence[str], shown: object, host: Host, context: Context) -> Result:
        started, stdin = time.time(), (self.stdin + "\n" * self.stdin_add_newline if self.stdin else "")
        if self.detach:
            return self.job_result(self.as_job(argv, stdin, host, context), shown, started)
        done = host.run(argv, cwd=self.chdir, stdin=stdin)
        if done.rc == NOT_STARTED:  # asking first would cost every command a round trip
            self.check_folder(host)
        return command_result(done, shown, started, self.strip_empty_ends)

    def job_result(self, state: JobState, shown: object, started: float) -> Result:
        done = Completed(-9 if state.rc is None else state.rc, state.log, "")
        result = command_result(done, shown, started, self.strip_empty_ends)
        return replace(result, message=f"it {state.failure}, with {result.message}") if state.killed else result

    def as_job(self, argv: Sequence[str], stdin: str, host: Host, context: Context) -> JobState:
        self.check_folder(host)
        job = Job.named(host.account, "command", argv, self.chdir, dict(host.environment), stdin)
        given = Network(self.proxy, ",".join(self.no_proxy), self.ca_bundle).environment
        network = {name: value for name, value in given.items() if name not in host.environment}
        job.start(host, DETACHED, ("running", "ended"), network, steps=[argv], cwd=self.chdir, stdin=stdin)
        state = job.wait(host, DETACHED)
        if context.no_log or context.scope.project.secrets.hide(state.log) != state.log:
            host.remove(job.log_path)
        return state

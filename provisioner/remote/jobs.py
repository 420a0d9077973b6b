"""Long work, detached from the connection and named by its inputs, so that a rerun attaches to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from provisioner.errors import TaskError
from provisioner.remote.account import Account
from provisioner.remote.host import Host
from provisioner.remote.probe import Request, value_of
from provisioner.remote.reads import Environment
from provisioner.store import JOB_FORMAT, short_hash
from provisioner.transport.session import to_text

# Set in our installs and builds, to tell them from people's work in the same environment.
JOB_VARIABLE = "PROVISION_JOB"
ERROR_LINE = re.compile(r"\berror\b[ :]|Error\b|^FAILED|^fatal:|Killed|No space left", re.IGNORECASE)


@dataclass(frozen=True)
class JobState:
    state: str  # absent, running, ended, collected, or died: gone without a record
    rc: int | None = None
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    log: str = ""

    @classmethod
    def of(cls, found: dict[str, Any]) -> "JobState":
        seconds = found.get("seconds", 0.0), found.get("cpu_seconds", 0.0)
        return cls(found["state"], found.get("rc"), *seconds, to_text(found.get("tail", b"")))

    @property
    def killed(self) -> bool:
        return self.state == "died" or (self.rc or 0) < 0

    @property
    def unfinished(self) -> bool:
        """Whatever it was changing can't be trusted yet."""
        return self.state == "running" or self.killed


@dataclass(frozen=True)
class Job(Request[JobState]):
    """Reading a job gives its state."""

    primitive = "job_state"
    folder: str

    @classmethod
    def named(cls, account: Account, kind: str, *inputs: Any) -> "Job":
        # Hosts that share a home must not share their jobs.
        return cls(f"{account.folders.state}/jobs/{kind}-{short_hash([account.node, *inputs])}")

    @property
    def log_path(self) -> str:
        return f"{self.folder}/log"

    def parse(self, answer: dict[str, Any]) -> JobState:
        return JobState.of(value_of(answer))

    def run(
        self,
        host: Host,
        steps: Sequence[Sequence[str]],
        *,
        environment: Environment,
        cwd: str | None = None,
        stdin: str = "",
        changes: str | None = None,
        attach_to: Sequence[str] = ("running",),
    ) -> JobState:
        """Start or rejoin the job, and wait for its end. Jobs that name the same `changes` take turns."""
        turn = changes and f"{self.folder.rpartition('/')[0]}/turn-{short_hash(changes)}"
        variables = {**host.environment, **environment}
        order = {
            "steps": steps,
            "cwd": cwd,
            "environment": variables,
            "stdin": stdin,
            "turn": turn,
            "format": JOB_FORMAT,
        }
        if not host.call("start_job", folder=self.folder, order=order, attach_to=attach_to):
            host.progress("rejoined the job that an earlier run started")
        return self.wait(host)

    def wait(self, host: Host) -> JobState:
        while (state := JobState.of(host.call("follow_job", folder=self.folder, wait=0.5))).state == "running":
            if lines := state.log.strip().splitlines():
                host.progress(lines[-1])
        host.call("collect_job", folder=self.folder)
        return state

    def complete(
        self,
        host: Host,
        what: str,
        steps: Sequence[Sequence[str]],
        environment: Environment,
        changes: str,
        cwd: str = "/",
    ) -> JobState:
        """`run`, for our own installs and builds: a failure is an error that shows the log."""
        ours = {**environment, JOB_VARIABLE: "1", "PYTHONUNBUFFERED": "1"}
        state = self.run(host, steps, environment=ours, cwd=cwd, changes=changes)
        if state.rc != 0:
            how = "was killed" if state.killed else f"failed with exit status {state.rc}"
            raise TaskError(
                f"{what} {how}:\n{excerpt(state.log)}", fix=f"The whole log is on the host: {self.log_path}"
            )
        return state


def excerpt(log: str) -> str:
    """The first error with what follows it, and the end: a compiler's cause is rarely last, and pip's rarely first."""
    # A progress bar rewrites its line; only its last state is of interest.
    lines = [line.rstrip().rpartition("\r")[2][:240] for line in log.split("\n") if line.strip()]
    start = max(0, len(lines) - 12)
    first = next((index for index, line in enumerate(lines) if ERROR_LINE.search(line)), start)
    shown = lines[min(first, start) :] if first + 10 >= start else [*lines[first : first + 10], "...", *lines[-6:]]
    return "\n".join(f"  {line}" for line in shown)

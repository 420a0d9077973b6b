"""The plain log: a line for each finished task. Failures, and warnings about the whole run, go to stderr."""

import json
import sys
import time
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace

from provisioner.events import (
    Event,
    Notice,
    Output,
    PlayStarted,
    Summary,
    TaskFinished,
    TaskStarted,
    Versions,
    duration,
)
from provisioner.report import ending
from provisioner.report.text import hanging, printable, unified

QUIET_SECONDS = 30


@dataclass
class Running:
    task: str
    started: float
    spoke: float
    line: str = ""


def describe(event: TaskFinished, width: int) -> str:
    status = "ignored" if event.ignored else event.status
    taken = f" ({duration(event.seconds)})" if event.seconds >= 2 else ""
    head = f"{event.host:{width}}  {status:11} {event.task}{taken}"
    text = hanging(f"{head}: " if event.message else head, event.message)
    if event.status == "failed" and event.position and event.position not in event.message:
        text += f"\n    at {event.position}"
    return text


def is_plain_skip(event: TaskFinished) -> bool:
    """Whether a task was skipped with nothing to say. Only -v shows those, since playbooks skip many."""
    return event.status == "skipped" and not event.message


class PlainLog:
    def __init__(self, verbosity: int = 0) -> None:
        self.verbosity = verbosity
        self.width = 0
        self.running: dict[str, Running] = {}
        self.versions: dict[str, Versions] = {}
        self.notable: list[TaskFinished] = []  # failed or slow
        self.first_with: dict[object, str] = {}  # each failure, and the first host that had it

    def write(self, text: str, style: str = "", *, error: bool = False) -> None:
        print(printable(text), file=sys.stderr if error else sys.stdout, flush=True)

    def __call__(self, event: Event) -> None:
        match event:
            case PlayStarted():
                self.width = max(self.width, *map(len, event.hosts))
                scope = "1 host" if len(event.hosts) == 1 else f"{len(event.hosts)} hosts"
                if event.check:
                    scope += ", check mode: nothing is changed"
                self.write(f"{event.name or 'Play'} ({scope})", "bold")
            case TaskStarted():
                self.running[event.host] = Running(event.task, time.monotonic(), time.monotonic())
            case Output() if event.host in self.running:
                self.running[event.host].line = event.line
                self.still_running(event.host, self.running[event.host])
            case TaskFinished():
                self.running.pop(event.host, None)
                if ending.is_failure(event) or event.seconds >= ending.SLOW_SECONDS:
                    self.notable.append(replace(event, result={}, diffs=()))
                self.finished(event)
            case Versions():
                self.versions[event.host] = event
            case Notice():
                self.write(event.text, "bold", error=event.is_warning)
            case Summary():
                self.end(event)

    def still_running(self, host: str, running: Running) -> None:
        """Print a line now and then during a long task, so that the log shows that it is alive."""
        if time.monotonic() - running.spoke > QUIET_SECONDS:
            running.spoke = time.monotonic()
            taken = duration(running.spoke - running.started)
            self.write(f"{host:{self.width}}  {'running':11} {running.task} ({taken}): {running.line[:120]}")

    def finished(self, event: TaskFinished) -> None:
        if is_plain_skip(event) and not self.verbosity:
            return
        is_error = ending.is_failure(event)
        if is_error and (first := self.first_with.setdefault(ending.grouping_key(event), event.host)) != event.host:
            event = replace(event, message=f"as on {first}", position="")
        style = "red" if is_error else {"changed": "yellow", "ok": "green"}.get(event.status, "cyan")
        self.write(describe(event, self.width), style, error=is_error)
        for warning in event.warnings:
            self.write(f"{event.host:{self.width}}  {'warning':11} {warning}", "magenta")
        for diff in filter(None, map(unified, event.diffs)):
            self.write(diff)
        if self.verbosity and event.result:
            self.write(json.dumps(event.result, indent=2, ensure_ascii=False, default=str), "dim")

    def end(self, summary: Summary) -> None:
        reports, events = list(self.versions.values()), self.notable
        self.running, self.versions, self.notable, self.first_with = {}, {}, [], {}
        for part in (
            *ending.version_tables(reports),
            ending.slowest(events),
            ending.recap(summary.hosts),
            ending.activation_lines(reports),
        ):
            if part:
                self.write(f"\n{part}")
        # A lone host's failure is still on the screen.
        if len(summary.hosts) > 1 and (failed := ending.failures(events)):
            self.write(f"\n{failed}", "red", error=True)
            self.write(f"\n{ending.retry(summary.hosts)}", error=True)

    def paused(self) -> AbstractContextManager[None]:
        """Pause the output for a prompt. A plain log needs no pause."""
        return nullcontext()

    def close(self) -> None:
        """Do nothing, since nothing is held open."""

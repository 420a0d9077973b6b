"""`run --json`: one object for each event, and nothing else, on stdout."""

import json
import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict

from provisioner.events import CommandSeen, Differences, Event, Notice, Output, TaskFinished
from provisioner.language.filters import plain
from provisioner.report.ending import is_failure
from provisioner.report.plain import describe
from provisioner.report.text import printable


class JsonLines:
    def __init__(self) -> None:
        self.last_lines: dict[str, str] = {}

    def __call__(self, event: Event) -> None:
        if isinstance(event, Differences | CommandSeen):
            return
        if isinstance(event, Output):
            if self.last_lines.get(event.host) == event.line:
                return
            self.last_lines[event.host] = event.line
        print(json.dumps(plain({"event": event.event, **asdict(event)})), flush=True)
        report_failure(event)

    def paused(self) -> AbstractContextManager[None]:
        return nullcontext()

    def close(self) -> None:
        """Do nothing, since nothing is held open."""


def report_failure(event: Event) -> None:
    """A listener that prints only failures and warnings, on stderr."""
    if isinstance(event, TaskFinished) and is_failure(event):
        print(printable(describe(event, 0)), file=sys.stderr, flush=True)
    elif isinstance(event, Notice) and event.is_warning:
        print(printable(event.text), file=sys.stderr, flush=True)

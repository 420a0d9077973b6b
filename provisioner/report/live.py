"""The log, and below it what is running now. With many hosts, both go by task and not by host."""

import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from provisioner.events import Event, PlayStarted, Summary, TaskFinished, duration
from provisioner.report import ending
from provisioner.report.plain import PlainLog, Running, is_plain_skip
from provisioner.report.text import alike, hanging, printable, some_of, unified

MAX_VARIANTS = 3


def one_line(head: str, rest: str = "") -> Text:
    return Text.assemble(printable(head), (" ".join(printable(rest).split()), "dim"), no_wrap=True, overflow="ellipsis")


def tally(events: list[TaskFinished]) -> str:
    counts = Counter("ignored" if event.ignored else event.status for event in events)
    return f"{events[0].task}: " + ", ".join(f"{count} {status}" for status, count in counts.most_common())


class LiveView(PlainLog):
    """The listener for a terminal."""

    def __init__(self, verbosity: int = 0) -> None:
        super().__init__(verbosity)
        self.console, self.screen = Console(), threading.RLock()
        self.folds, self.done = False, defaultdict[tuple[str, str], list[TaskFinished]](list)
        self.live = Live(console=self.console, get_renderable=self.status, transient=True, redirect_stderr=False)

    def __call__(self, event: Event) -> None:
        if isinstance(event, PlayStarted | Summary):
            self.write_tallies()
            self.folds = len(event.hosts) > ending.FEW_HOSTS and not self.verbosity
        super().__call__(event)

    def write(self, text: str, style: str = "", *, error: bool = False) -> None:
        with self.screen:
            self.live.start()  # not before the first line: until then a password may be asked for
            if error and not sys.stderr.isatty():
                super().write(text, error=True)
            else:
                self.console.print(Text(printable(text), style), soft_wrap=True)

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self.screen:
            self.live.stop()
            yield
            self.live.start()

    def finished(self, event: TaskFinished) -> None:
        if self.folds and not is_plain_skip(event):
            self.done[event.task, event.position].append(replace(event, result={}))
        if not self.folds or (ending.is_failure(event) and ending.grouping_key(event) not in self.first_with):
            super().finished(event)

    def write_tallies(self) -> None:
        done, self.done = self.done, defaultdict(list)
        for events in done.values():
            self.write(tally(events), "yellow" if any(event.status == "changed" for event in events) else "green")
            said = ending.distinct(event for event in events if event.message and not ending.is_failure(event))
            for event, hosts in said[:MAX_VARIANTS]:
                self.write(hanging(f"  {some_of(hosts, 2)}: ", event.message))
            if rest := said[MAX_VARIANTS:]:
                self.write(f"  and {len(rest)} other messages, which -v shows", "dim")
            notes = [(event.host, note) for event in events for note in (*event.warnings, *map(unified, event.diffs))]
            for note, hosts in alike(notes).items():
                self.write(hanging(f"  {some_of(hosts, 2)}: ", note), "magenta")

    def still_running(self, host: str, running: Running) -> None:
        """Print nothing, since the status lines show what is running."""

    def status(self) -> Group:
        busy, now = self.running.copy(), time.monotonic()
        lines = [one_line(tally(events[:])) for events in list(self.done.values())]
        groups = (
            alike((host, one.task) for host, one in busy.items()).values()
            if self.folds
            else ([host] for host in sorted(busy))
        )
        for hosts in groups:
            host = min(hosts, key=lambda name: (not busy[name].line, busy[name].started))
            if self.folds:
                who, line = f"{len(hosts):3} {'hosts' if len(hosts) > 1 else 'host '}", f"{host}: {busy[host].line}"
            else:
                who, line = f"{host:{self.width}}", busy[host].line
            head = f"{who}  {duration(now - busy[host].started):{7 if self.folds else 11}} {busy[host].task}  "
            lines.append(one_line(head, line))
        return Group(*lines[-max(1, self.console.height - 2) :])

    def end(self, summary: Summary) -> None:
        super().end(summary)
        self.close()

    def close(self) -> None:
        self.write_tallies()
        self.live.stop()

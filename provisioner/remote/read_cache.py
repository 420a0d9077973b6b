"""Caches a host's recent answers, so that reads can be sent before their task's turn."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from provisioner.remote.client import AgentClient
from provisioner.remote.host import Host
from provisioner.remote.probe import Probe, Readable, call_for
from provisioner.transport.session import Call

T = TypeVar("T")
Answers = list[dict[str, Any]]
# A task that is rendered before its turn, and its host. Its probe says whether the task would change anything.
UpcomingTask = tuple[Host, Probe[bool]]

MAX_AGE_SECONDS = 10
# Each change wastes what was read ahead, so after one we look a single task ahead, and further while none follows.
FIRST_WINDOW, GROWTH, MAX_WINDOW = 32, 4, 256
ENDS_A_CHANGE = ("commit", "make_folder", "set_attributes", "link", "remove")
SLOW = ("run", "fetch", "reach")


@dataclass
class RunningProbe:
    """A probe that has been run as far as the cached answers allow."""

    host: Host
    probe: Probe[Any]
    keys: list[str] | None = None  # of the batch that it waits for
    calls: dict[str, Call] = field(default_factory=dict)  # all that it has asked
    result: Any = None

    def advance(self, known: dict[str, dict[str, Any]]) -> dict[str, Call]:
        """Feed the probe the cached answers. Returns the calls that it still needs, or none once it has a result."""
        while not (lacking := {key: self.calls[key] for key in self.keys or () if key not in known}):
            try:
                batch = next(self.probe) if self.keys is None else self.probe.send([known[key] for key in self.keys])
            except StopIteration as stop:
                self.result = stop.value
                return {}
            calls = [self.host.with_task_settings(*call_for(request)) for request in batch]
            self.keys = [f"{id(self.host.session)} {call}" for call in calls]
            self.calls.update(zip(self.keys, calls, strict=True))
        return lacking


class ReadCache:
    """One host's cached answers in one play. `epoch` counts the changes, by any host, that make them stale."""

    def __init__(self, epoch: Callable[[], int]) -> None:
        self.epoch, self.window = epoch, FIRST_WINDOW
        self.known: dict[str, dict[str, Any]] = {}
        self.ahead: list[RunningProbe] = []
        self.last_asked: dict[str, Call] = {}
        self.since = epoch(), time.monotonic()

    def forget(self) -> None:
        if self.known:
            self.window = 1
        self.known, self.ahead = {}, []

    def forget_if_stale(self) -> None:
        if self.since[0] != self.epoch() or time.monotonic() - self.since[1] > MAX_AGE_SECONDS:
            self.forget()

    def look_ahead(self, upcoming: Iterator[UpcomingTask]) -> None:
        self.ahead = [RunningProbe(*task) for task in islice(upcoming, self.window)]
        self.window = min(MAX_WINDOW, self.window * GROWTH)

    def upcoming_reads(self) -> dict[str, Call]:
        """The calls that the upcoming tasks need, up to the first that would change something or can't be rendered."""
        wanted, waiting = dict[str, Call](), []
        for running in self.ahead:
            try:
                lacking = running.advance(self.known)
            except Exception:  # if it is a real fault, the task meets it at its turn
                break
            if running.result:
                break
            wanted |= lacking
            if lacking:
                waiting.append(running)
        self.ahead = waiting
        return wanted

    def keep(self, calls: dict[str, Call], answers: Answers) -> None:
        if not self.known:
            self.since = self.epoch(), time.monotonic()
        self.known.update(zip(calls, answers, strict=True))

    def read(self, host: Host, probe: Readable[T], upcoming: Iterator[UpcomingTask]) -> T:
        """Run a probe from the cache. Each round trip that it needs carries the upcoming tasks' reads too."""
        self.forget_if_stale()
        running, has_looked = RunningProbe(host, iter(probe)), False
        while lacking := running.advance(self.known):
            if not (wanted := self.upcoming_reads()) and not has_looked:
                self.look_ahead(upcoming)
                wanted = self.upcoming_reads()
            has_looked, calls = True, lacking | wanted
            self.keep(calls, host.send(list(calls.values())))
        self.last_asked = running.calls
        result: T = running.result
        return result

    def sender_with_reads(
        self, upcoming: Callable[[], Iterator[UpcomingTask]], *, action: bool = False
    ) -> Callable[[AgentClient, Sequence[Call]], Answers]:
        """A sender that adds to a change the reads that will follow it: the last probe's, and the next task's first."""
        again, last = ({}, ("run",)) if action else (self.last_asked, ENDS_A_CHANGE)

        def send(host: AgentClient, change: Sequence[Call]) -> Answers:
            self.forget()
            if change[-1][0] not in last:
                return host.send(change)
            self.ahead = [RunningProbe(*task) for task in islice(upcoming(), 1)]
            reads = {key: call for key, call in (again | self.upcoming_reads()).items() if call[0] not in SLOW}
            answers = host.send([*change, *reads.values()])
            self.keep(reads, answers[len(change) :])
            return answers[: len(change)]

        return send

"""Executes one State, Action or Query on a host. Check mode is handled here, and in no task."""

import itertools
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from provisioner.engine.pending import Pending, supplier_of
from provisioner.errors import Missing, TaskError, Undetermined
from provisioner.frozen import frozen
from provisioner.remote.host import Host
from provisioner.remote.jobs import StillRunning
from provisioner.remote.probe import CHANGED_MEANWHILE, HostError, Probe, Readable, each
from provisioner.remote.read_cache import ReadCache, UpcomingTask
from provisioner.remote.reads import FirstUnwritable, Read, ReadText
from provisioner.tasks.arguments import declared
from provisioner.tasks.base import Action, Change, Context, Query, Result, State, Task

T = TypeVar("T")
# A file that somebody changes while we edit it is read and edited again. In each round one editor gets through, so the
# batch's other hosts may cost a try each. The rest are for strangers, after a random pause that grows.
EDIT_TRIES = 20
LONGEST_PAUSE = 1.0


class NotRun(Exception):
    """Check mode met an action that nothing guards, or a query that loads the host."""


def make_task(kind: type[Task], values: dict[str, Any], context: Context) -> Probe[Task]:
    """A probe that builds the task from its arguments, with `~` expanded in its paths."""
    forced = context.rehearsal.forced if context.rehearsal else {}
    values = values | {found.field: forced[found.variable] for found in declared(kind) if found.variable in forced}
    paths = [found.field for found in declared(kind) if found.is_path and values[found.field]]
    expanded = yield from each(context.account.expand(values[name]) for name in paths)
    return kind(**values | dict(zip(paths, expanded, strict=True)))


def is_whole(request: Read | ReadText) -> bool:
    return (request.offset, request.limit) == (0, -1)


def recording_files(probe: Probe[T], contents: dict[str, bytes | None]) -> Probe[T]:
    """Wrap a probe, and put each file that it reads whole in `contents`. A missing file is put as None."""
    try:
        batch = next(probe)
        while True:
            answers = yield batch
            for request, answer in zip(batch, answers, strict=True):
                if isinstance(request, Read | ReadText) and is_whole(request) and "value" in answer:
                    contents[request.path] = answer["value"]
            batch = probe.send(answers)
    except StopIteration as stop:
        result: T = stop.value
        return result


def result_of(task: State[Any], found: Any, changes: list[Change], said: list[object]) -> Result:
    """Merge the task's description of the host with what each change returned, which is in `said`."""
    outcomes = []
    for change, words in zip(changes, said, strict=True):
        outcome = words if isinstance(words, Result) else Result(changed=not change.incidental)
        summary = change.summary if outcome.changed else ""
        outcomes.append(replace(outcome, message="; ".join(filter(None, (summary, outcome.message)))))
    described = task.describe(found)
    return replace(
        described,
        changed=any(outcome.changed for outcome in outcomes),
        skipped=described.skipped and not changes,
        message="; ".join(outcome.message for outcome in outcomes if outcome.message) or described.message,
        data={**described.data, **{key: value for outcome in outcomes for key, value in outcome.data.items()}},
        warnings=[warning for result in (*outcomes, described) for warning in result.warnings],
        diffs=[change.diff for change in changes if change.diff] + [diff for one in outcomes for diff in one.diffs],
        variables={name: value for result in (*outcomes, described) for name, value in result.variables.items()},
        passes_on=[value for result in (*outcomes, described) for value in result.passes_on],
    )


@frozen
class TaskExecutor:
    """Executes one task on one host, and reads ahead for the upcoming tasks as it goes."""

    host: Host
    context: Context
    check: bool
    read_cache: ReadCache
    upcoming: Callable[[], Iterator[UpcomingTask]]
    note_change: Callable[[], None]

    def read(self, probe: Readable[T]) -> T:
        return self.read_cache.read(self.host, probe, self.upcoming())

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Surround a change to the host, which makes the cached reads stale."""
        self.read_cache.forget()
        try:
            yield
        except BaseException:
            self.read_cache.forget()
            raise
        finally:
            self.note_change()

    def inspection(self, task: State[Any]) -> Probe[Any]:
        self.host.inspected.clear()
        return recording_files(iter(task.inspect(self.context)), self.host.inspected)

    def converge(self, task: State[Any]) -> Result:
        """Inspect and plan, and then apply the changes unless this is check mode."""
        host = self.host
        with host.peers.shared_files(change=False, say=host.progress):
            found = self.read(self.inspection(task))
        changes = task.plan(found)
        if changes and self.check:
            task.refuse_if_blocked(found, host)
            self.refuse_unwritable(changes)
            if preview := task.preview(found, host):
                return preview
        if self.check or not changes:
            return result_of(task, found, changes, [None] * len(changes))
        task.wait_for_others(found, host)
        with host.peers.shared_files(change=True, say=host.progress):
            is_spared = all(change.spares_environment for change in changes)
            room = None if is_spared else task.make_room(self.context, host)
            executor = replace(self, context=self.context.given([room])) if room else self
            # One that shares its files may have done it meanwhile.
            is_stale = room or host.peers.sharers
            return executor.apply_and_verify(task, host.read(executor.inspection(task)) if is_stale else found)

    def refuse_unwritable(self, changes: Sequence[Change]) -> None:
        paths = dict.fromkeys(change.writes for change in changes if change.writes)
        for path in filter(None, self.read(each(map(FirstUnwritable, paths)))):
            fix = "Choose another place, or add `become: true`."
            raise Missing(f"{self.host.account.user} can't write to {path}", fix=fix, path=path)

    def apply(self, changes: Sequence[Change], made: list[Change], said: list[object]) -> None:
        """Make the changes. Each that succeeds is added to `made`, and what it returned to `said`."""
        last_host = replace(self.host, sender=self.read_cache.sender_with_reads(self.upcoming))
        with self.changing():
            for change in changes:
                said.append(change.apply(last_host if change is changes[-1] else self.host))
                made.append(change)

    def apply_and_verify(self, task: State[Any], found: Any) -> Result:
        """Apply the plan, again if a file changed meanwhile, and fail if a new inspection finds work left."""
        made, said = list[Change](), list[object]()
        for failures in itertools.count():
            try:
                self.apply(task.plan(found), made, said)
                break
            except HostError as error:
                if error.code != CHANGED_MEANWHILE or failures >= EDIT_TRIES + len(self.host.peers.batch.hosts):
                    raise
            time.sleep(random.uniform(0, min(LONGEST_PAUSE, 0.01 * failures**1.5)))
            found = self.read(self.inspection(task))
        passed_on = [value for result in said if isinstance(result, Result) for value in result.passes_on]
        found = self.read(task.inspect_again(self.context.given(passed_on), found))
        if left := [change.summary for change in task.plan(found) if not change.repeats]:
            raise TaskError(f"the change was made, but the host is still not as wanted. Left to do: {'; '.join(left)}")
        return result_of(task, found, made, said)

    def is_needed(self, task: Action) -> bool | None:
        """Ask an action's guard, after waiting for the same command if an earlier run left it running."""
        while True:
            try:
                return self.read(task.guard(self.context))
            except StillRunning as earlier:
                if self.check:
                    raise NotRun(earlier.message) from None
                with self.changing():
                    self.host.wait_for_earlier(earlier.job.folder)

    def act(self, task: Action) -> Result:
        if self.check and task.checks_itself:
            return task.run(self.host, self.context)
        needed = self.is_needed(task)
        if needed is False:
            return task.skipped()
        if not self.check:
            with self.changing():
                sender = self.read_cache.sender_with_reads(self.upcoming, action=True)
                return task.run(replace(self.host, sender=sender), self.context)
        if needed is None:
            raise NotRun
        return Result(changed=True, message="would run")

    def execute(self, task: Task, pending: Sequence[Pending]) -> Result:
        if earlier := [other.name for other in pending if other.is_needed_by(task)]:
            raise Undetermined(earlier[-1])
        try:
            if isinstance(task, State):
                return self.converge(task)
            if isinstance(task, Action):
                return self.act(task)
            assert isinstance(task, Query)
            if self.check and not task.runs_in_check_mode:
                raise NotRun
            read = self.read if task.shares_reads else self.host.read
            return read(task.query(self.context))
        except Missing as missing:
            if supplier := supplier_of(missing, pending):
                is_a_guess = not supplier.makes(missing)
                raise Undetermined(supplier.name, missing.message if is_a_guess else "") from None
            raise

"""Carrying out one task of any kind. Check mode lives here, and in no task."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from provisioner.errors import Missing, TaskError, Undetermined
from provisioner.remote.host import Host
from provisioner.remote.memory import Coming, Memory
from provisioner.remote.probe import HostError, Probe, Readable, each
from provisioner.tasks.arguments import declared
from provisioner.tasks.base import Action, Change, Context, Query, Result, State, Task

T = TypeVar("T")
# A file that someone changes while we edit it is read and edited again.
EDIT_TRIES = 5


class NotRun(Exception):
    """Check mode met an action that nothing guards, or a query that loads the host."""


def make_task(kind: type[Task], values: dict[str, Any], context: Context) -> Probe[Task]:
    forced = context.rehearsal.forced if context.rehearsal else {}
    values = values | {found.field: forced[found.variable] for found in declared(kind) if found.variable in forced}
    paths = [found.field for found in declared(kind) if found.is_path and values[found.field]]
    expanded = yield from each(context.account.expand(values[name]) for name in paths)
    return kind(**values | dict(zip(paths, expanded, strict=True)))


def result_of(task: State[Any], found: Any, changes: list[Change], said: list[object]) -> Result:
    outcomes = []
    for change, words in zip(changes, said, strict=True):
        outcome = words if isinstance(words, Result) else Result(changed=not change.incidental)
        summary = change.summary * outcome.changed
        outcomes.append(replace(outcome, message="; ".join(filter(None, (summary, outcome.message)))))
    described = task.describe(found)
    return replace(
        described,
        changed=any(outcome.changed for outcome in outcomes),
        message="; ".join(outcome.message for outcome in outcomes if outcome.message) or described.message,
        data={**described.data, **{key: value for outcome in outcomes for key, value in outcome.data.items()}},
        warnings=[warning for result in (*outcomes, described) for warning in result.warnings],
        diffs=[change.diff for change in changes if change.diff],
    )


@dataclass(frozen=True)
class Performance:
    host: Host
    context: Context
    check: bool
    memory: Memory
    coming: Callable[[], Iterator[Coming]]
    note_change: Callable[[], None]

    def read(self, probe: Readable[T]) -> T:
        return self.memory.read(self.host, probe, self.coming())

    @contextmanager
    def changing(self) -> Iterator[None]:
        self.memory.forget()
        try:
            yield
        except BaseException:
            self.memory.forget()
            raise
        finally:
            self.note_change()

    def converge(self, task: State[Any]) -> Result:
        host = self.host
        with host.peers.shared_files(change=False, say=host.progress):
            found = self.read(task.inspect(self.context))
        changes = task.plan(found)
        if self.check or not changes:
            return result_of(task, found, changes, [None] * len(changes))
        task.wait_for_others(found, host)
        with host.peers.shared_files(change=True, say=host.progress):
            # One that shares its files may have done it meanwhile.
            return self.carry_out(task, host.read(task.inspect(self.context)) if host.peers.sharers else found)

    def carry_out(self, task: State[Any], found: Any, tries: int = EDIT_TRIES) -> Result:
        changes, last_host = task.plan(found), replace(self.host, sender=self.memory.along_with(self.coming))
        try:
            with self.changing():
                said = [change.apply(last_host if change is changes[-1] else self.host) for change in changes]
        except HostError as error:
            if error.code != "ESTALE" or not tries:
                raise
            return self.carry_out(task, self.read(task.inspect(self.context)), tries - 1)
        found = self.read(task.inspect_again(self.context, found))
        if left := [change.summary for change in task.plan(found) if not change.repeats]:
            raise TaskError(f"the change was made, but the host is still not as wanted. Left to do: {'; '.join(left)}")
        return result_of(task, found, changes, said)

    def act(self, task: Action) -> Result:
        needed = self.read(task.guard(self.context))
        if needed is False:
            return task.skipped()
        if not self.check:
            with self.changing():
                return task.run(
                    replace(self.host, sender=self.memory.along_with(self.coming, action=True)), self.context
                )
        if needed is None:
            raise NotRun
        return Result(changed=True, message="would run")

    def perform(self, task: Task, pending: Mapping[str, str]) -> Result:
        """`pending` has the tasks whose changes check mode has left unmade, by type."""
        if earlier := [name for kind, name in pending.items() if kind in task.depends_on]:
            raise Undetermined(earlier[-1])
        try:
            if isinstance(task, State):
                return self.converge(task)
            if isinstance(task, Action):
                return self.act(task)
            assert isinstance(task, Query)
            if self.check and not task.runs_in_check_mode:
                raise NotRun
            return (self.read if task.shares_reads else self.host.read)(task.query(self.context))
        except Missing as missing:
            if not pending:
                raise
            raise Undetermined(pending.get(missing.made_by) or list(pending.values())[-1]) from None

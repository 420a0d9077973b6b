"""Carrying out one task of any kind. Check mode lives here, and in no task."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from provisioner.errors import Missing, TaskError, Undetermined
from provisioner.remote.host import Host
from provisioner.remote.probe import each
from provisioner.tasks.arguments import declared
from provisioner.tasks.base import Action, Change, Context, HostPath, Query, Result, State, Task
from provisioner.tasks.coercion import without_none


class NotRun(Exception):
    """Check mode met an action that nothing guards."""


def make_task(kind: type[Task], values: dict[str, Any], host: Host) -> Task:
    paths = [found.field for found in declared(kind) if without_none(found.kind) is HostPath and values[found.field]]
    expanded = host.read(each(host.account.expand(values[name]) for name in paths))
    return kind(**values | dict(zip(paths, expanded, strict=True)))


def converge(task: State[Any], host: Host, context: Context, check: bool) -> Result:
    with host.peers.shared_files(change=False, say=host.progress):
        found = host.read(task.inspect(context))
    changes = task.plan(found)
    if check or not changes:
        return carry_out(task, found, changes, host, context, check)
    task.wait_for_others(found, host)
    with host.peers.shared_files(change=True, say=host.progress):
        if host.peers.sharers:  # one of them may have done it meanwhile
            found = host.read(task.inspect(context))
            changes = task.plan(found)
        return carry_out(task, found, changes, host, context, check)


def carry_out(task: State[Any], found: Any, changes: list[Change], host: Host, context: Context, check: bool) -> Result:
    outcomes = []
    for change in changes:
        said = None if check else change.apply(host)
        outcome = said if isinstance(said, Result) else Result(changed=not change.incidental)
        summary = change.summary * outcome.changed
        outcomes.append(replace(outcome, message="; ".join(filter(None, (summary, outcome.message)))))
    if changes and not check:
        found = host.read(task.inspect(context))
        if left := [change.summary for change in task.plan(found) if not change.repeats]:
            raise TaskError(f"the change was made, but the host is still not as wanted. Left to do: {'; '.join(left)}")
    described = task.describe(found)
    return replace(
        described,
        changed=any(outcome.changed for outcome in outcomes),
        message="; ".join(outcome.message for outcome in outcomes if outcome.message) or described.message,
        data={**described.data, **{key: value for outcome in outcomes for key, value in outcome.data.items()}},
        warnings=[warning for result in (*outcomes, described) for warning in result.warnings],
        diffs=[change.diff for change in changes if change.diff],
    )


def act(task: Action, host: Host, context: Context, check: bool) -> Result:
    needed = host.read(task.guard(context))
    if needed is False:
        return task.skipped()
    if not check:
        return task.run(host, context)
    if needed is None:
        raise NotRun
    return Result(changed=True, message="would run")


def perform(task: Task, host: Host, context: Context, check: bool, pending: Mapping[str, str]) -> Result:
    """`pending` has the tasks whose changes check mode has left unmade, by type."""
    if earlier := [name for kind, name in pending.items() if kind in task.depends_on]:
        raise Undetermined(earlier[-1])
    try:
        if isinstance(task, State):
            return converge(task, host, context, check)
        if isinstance(task, Action):
            return act(task, host, context, check)
        assert isinstance(task, Query)
        return host.read(task.query(context))
    except Missing as missing:
        if not pending:
            raise
        raise Undetermined(pending.get(missing.made_by) or list(pending.values())[-1]) from None

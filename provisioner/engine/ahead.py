"""Trying the tasks that come next, so that their reads share a round trip with the one whose turn it is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from provisioner.engine import access, loops
from provisioner.engine.conditions import all_hold
from provisioner.engine.perform import make_task
from provisioner.engine.variables import PlayVariables
from provisioner.errors import ProvisionError, Undetermined
from provisioner.playbook.model import Step
from provisioner.remote.host import Host
from provisioner.remote.memory import Coming
from provisioner.remote.probe import Probe
from provisioner.tasks.arguments import bind
from provisioner.tasks.base import Action, Context, Local, Query, State

# With another of these, a task may go to another account, whose agent must not be started for a guess.
ACCESS = (*access.VARIABLES, "delegate_to", "environment", "timeout")


def would_change(step: Step, context: Context) -> Probe[bool]:
    """True also if there is no telling."""
    scope = context.scope
    if not all_hold(step.inherited.conditions, scope):
        return False
    if issubclass(step.task, Query) and not step.task.reads_ahead:
        return True
    task = yield from make_task(step.task, bind(step.task, step.arguments, scope), context)
    if isinstance(task, State):
        return bool(task.plan((yield from task.inspect(context))))
    if isinstance(task, Action):
        return (yield from task.guard(context)) is not False
    if isinstance(task, Query):
        yield from task.query(context)
    return not isinstance(task, Query)


def guess(step: Step, context: Context) -> Probe[bool]:
    if all_hold(step.inherited.conditions, context.scope):
        task = yield from make_task(step.task, bind(step.task, step.arguments, context.scope), context)
        assert isinstance(task, Query)
        yield from task.likely_reads(context)
    return True


def coming_first(variables: PlayVariables, step: Step | None, host: Host) -> Iterator[Coming]:
    """While the facts are read. Nothing that depends on them can be known yet, so only a query's guess is sent."""
    if step and issubclass(step.task, Query) and variables.run.settings.selects(step.inherited.tags):
        yield host, guess(step, Context(host.account, variables.scope(step.inherited, step.task.subfolder)))


def is_reached_alike(one: Step, other: Step) -> bool:
    ours, theirs = one.inherited, other.inherited
    same_keywords = all(ours.settings.get(key) is theirs.settings.get(key) for key in ACCESS)
    return same_keywords and ours.environments == theirs.environments and "timeout" not in theirs.settings


def coming_after(variables: PlayVariables, current: Step, item: int, host: Host, context: Context) -> Iterator[Coming]:
    """Of the current step's loop, `item` items are done or under way."""
    with suppress(ProvisionError, Undetermined):
        for step in variables.steps_from(current):
            is_chosen = variables.run.settings.selects(step.inherited.tags)
            if not is_chosen or issubclass(step.task, Local) or not is_reached_alike(current, step):
                continue
            scope = variables.scope(step.inherited, step.task.subfolder)
            rounds = loops.rounds(step.loop, scope) if step.loop else [{}]
            for own in islice(rounds, item if step is current else 0, None):
                yield host, would_change(step, replace(context, scope=scope.with_variables(own)))

"""Trying the tasks that come next, so that their reads share a round trip with the one whose turn it is."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from provisioner.engine import access, facts, loops
from provisioner.engine.conditions import all_hold
from provisioner.engine.perform import make_task
from provisioner.engine.variables import PlayVariables
from provisioner.errors import ProvisionError, Undetermined
from provisioner.language.values import Unknown
from provisioner.playbook.model import Inherited, Step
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
    task = yield from make_task(step.task, bind(step.task, step.arguments, scope), context)
    if isinstance(task, State):
        return bool(task.plan((yield from task.inspect(context))))
    if isinstance(task, Action):
        return (yield from task.guard(context)) is not False
    if isinstance(task, Query):
        yield from task.query(context) if task.reads_ahead else task.likely_reads(context)
        return not task.reads_ahead
    return True


def is_reached_alike(ours: Inherited, theirs: Inherited) -> bool:
    same_keywords = all(ours.settings.get(key) is theirs.settings.get(key) for key in ACCESS)
    return same_keywords and ours.environments == theirs.environments and "timeout" not in theirs.settings


def on_trial(
    variables: PlayVariables, steps: Iterable[tuple[Step, int]], reached_by: Inherited, host: Host
) -> Iterator[Coming]:
    """Each step comes with the number of its loop's items to leave out."""
    settings = variables.run.settings
    with suppress(ProvisionError, Undetermined):
        for step, done in steps:
            is_chosen = settings.selects(step.inherited.tags)
            if not is_chosen or issubclass(step.task, Local) or not is_reached_alike(reached_by, step.inherited):
                continue
            scope = variables.scope(step.inherited, step.task.subfolder)
            rounds = loops.rounds(step.loop, scope) if step.loop else [{}]
            for own in islice(rounds, done, None):
                yield host, would_change(step, access.context_of(host, scope.with_variables(own), settings))


def coming_after(variables: PlayVariables, current: Step, item: int, host: Host) -> Iterator[Coming]:
    """Of the current step's loop, `item` items are done or under way."""
    steps = ((step, item if step is current else 0) for step in variables.steps_from(current))
    return on_trial(variables, steps, current.inherited, host)


def coming_with_facts(variables: PlayVariables, reached_by: Inherited, host: Host) -> Iterator[Coming]:
    """The play's first tasks, as far as they can be tried while the facts are on their way."""
    unknown = replace(variables.state, facts=dict.fromkeys(facts.VARIABLES, Unknown("gathering facts")))
    steps = ((step, 0) for step in variables.sections[0])
    return on_trial(replace(variables, state=unknown), steps, reached_by, host)

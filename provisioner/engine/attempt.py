"""One step on one host: its loop, its conditions and its retries."""

import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from provisioner.engine import access, loops
from provisioner.engine.ahead import coming_after
from provisioner.engine.conditions import all_hold
from provisioner.engine.outcome import Outcome
from provisioner.engine.perform import NotRun, Performance, make_task
from provisioner.engine.variables import PlayVariables
from provisioner.errors import ProvisionError, TaskError, UndefinedVariable, Undetermined, Unreachable, at
from provisioner.language.scope import Scope
from provisioner.playbook import keywords
from provisioner.playbook.model import Loop, Step
from provisioner.tasks.arguments import bind
from provisioner.tasks.base import Directive, Local, Result

SKIPPED = Outcome(skipped=True)


def explained(error: Exception) -> ProvisionError:
    """A fault in a task type's own code, ours or the user's, is shown by its line."""
    if isinstance(error, ProvisionError):
        return error
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return TaskError(f"{frame.filename}:{frame.lineno}: {type(error).__name__}: {error}")


def guarded(work: Callable[[], Outcome], step: Step) -> Outcome:
    """Whatever goes wrong is this host's failure, and no other's."""
    try:
        with at(step.position):
            return work()
    except Unreachable:
        raise
    except Undetermined as unknown:
        return Outcome(Result(message=str(unknown)), depends_on=unknown.task)
    except Exception as error:
        return Outcome.of_error(explained(error))


class Attempt:
    def __init__(self, step: Step, name: str, variables: PlayVariables, progress: Callable[[str], None]) -> None:
        self.step, self.name, self.variables, self.progress = step, name, variables, progress
        self.run = variables.run
        self.item = 1  # of its loop, counted from 1

    def own(self, key: str, scope: Scope, default: Any) -> Any:
        with at(self.step.keywords.where(key)):
            value = scope.render(self.step.keywords.get(key))
            return default if value is None else keywords.converted(key, value, keywords.OWN[key])

    def outcome(self, scope: Scope) -> Outcome:
        loop = self.step.loop
        return guarded(lambda: self.looped(loop, scope) if loop else self.once(scope), self.step)

    def looped(self, loop: Loop, scope: Scope) -> Outcome:
        try:
            rounds = loops.rounds(loop, scope)
        except (UndefinedVariable, Undetermined):
            # `when: things is defined` must be able to guard `loop: "{{ things }}"`.
            if guarded(lambda: Outcome(skipped=not all_hold(self.step.inherited.conditions, scope)), self.step).skipped:
                return SKIPPED
            raise
        outcomes, labels, assigned = [], [], dict[str, Any]()
        for index, variables in enumerate(rounds):
            self.item = index + 1
            if index and (pause := scope.render(loop.control.get("pause"))):
                self.wait(float(pause))
            # What one round sets, the next one sees.
            inner = Scope(
                [variables, scope.layers[0], assigned, *scope.layers[1:]], scope.project, scope.folders, scope.subfolder
            )
            outcome = guarded(lambda inner=inner: self.once(inner), self.step)  # type: ignore[misc]
            assigned |= outcome.result.variables | self.registration(outcome)  # type: ignore[operator]
            outcomes.append(outcome.with_result(data={**outcome.result.data, **variables}))
            labels.append(loops.label_of(loop, inner) if not outcome.skipped else "")
        return Outcome.of_loop(outcomes, labels)

    def wait(self, seconds: float) -> None:
        self.variables.memory.forget()
        self.run.cancelled.wait(seconds)

    def registration(self, outcome: Outcome) -> dict[str, Any]:
        name = self.step.keywords.get("register")
        return {name: outcome.registered} if name else {}

    def once(self, scope: Scope) -> Outcome:
        step = self.step
        if not all_hold(step.inherited.conditions, scope):
            return SKIPPED
        values = bind(step.task, step.arguments, scope)
        if issubclass(step.task, Directive):
            return Outcome(Result(data={"arguments": values}))
        until = step.conditions("until")
        if not until and "retries" not in step.keywords:
            return self.judged(values, scope)
        retries = self.own("retries", scope, 3)
        for attempt in range(1, max(retries, 0) + 2):
            outcome = self.judged(values, scope)
            outcome = outcome.with_result(data={**outcome.result.data, "attempts": attempt})
            done = (
                all_hold(until, scope.with_variables(self.registration(outcome)))
                if until
                else not outcome.result.failed
            )
            if done or outcome.depends_on:
                return outcome
            if attempt <= retries:
                self.progress(f"try {attempt} did not succeed; {retries - attempt + 1} left")
                self.wait(self.own("delay", scope, 5))
        return outcome.with_result(
            failed=True, message=f"still not done after {attempt} tries. {outcome.result.message}"
        )

    def judged(self, values: dict[str, Any], scope: Scope) -> Outcome:
        """With changed_when and failed_when applied."""
        try:
            outcome = Outcome(self.performed(values, scope))
        except NotRun:
            return Outcome(Result(message="not run in check mode"), skipped=True, depends_on=self.name)
        except TaskError as error:
            outcome = Outcome.of_error(error)
        for key, flag in (("changed_when", "changed"), ("failed_when", "failed")):
            if conditions := self.step.conditions(key):
                holds = all_hold(conditions, scope.with_variables(self.registration(outcome)))
                outcome = outcome.with_result(**{flag: holds})
                if holds and flag == "failed":
                    reason = " and ".join(str(condition.value) for condition in conditions)
                    outcome = outcome.with_result(message=f"failed_when: {reason}\n{outcome.result.message}".strip())
        return outcome

    def performed(self, values: dict[str, Any], scope: Scope) -> Result:
        kind, inherited = self.step.task, self.step.inherited
        if issubclass(kind, Local):
            return kind(**values).evaluate(scope)
        check = access.keyword("check_mode", inherited, scope)
        check = self.run.settings.check if check is None else check
        with self.run.forks:
            host = access.open_host(self.variables, inherited, scope, self.progress)
            context = access.context_of(host, scope, self.run.settings)
            pending = self.variables.state.pending if self.run.settings.check else {}
            coming = partial(coming_after, self.variables, self.step, self.item, host)
            performance = Performance(host, context, check, self.variables.memory, coming, self.run.note_change)
            return performance.perform(host.read(make_task(kind, values, context)), pending)

"""Finding the best plan among the candidates."""

from provisioner.stack.candidates import completed, stacks
from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, Plan, blocked
from provisioner.stack.rules import TORCH_RULES, Case, judge


def judged(facts: Facts, pins: Pins, plan: Plan) -> Choice:
    case = completed(facts, pins, plan)
    return Choice(case.plan, judge(case))


def first_fit(facts: Facts, pins: Pins) -> Choice | None:
    guess = None
    for plan in stacks(facts, pins):
        early = Choice(plan, judge(Case(facts, pins, plan, str(plan.torch), str(plan.cuda)), TORCH_RULES))
        if early.blockers or (choice := judged(facts, pins, plan)).blockers:
            continue
        # A guess at what a channel has gives way to a build that we know of.
        if all(finding.rule != "torch-cuda" for finding in choice.findings):
            return choice
        guess = guess or choice
    return guess


def wrongness(choice: Choice) -> tuple[bool, int]:
    """A build that does not exist explains nothing, so it is the last to be shown."""
    return any(finding.rule == "torch-cuda" for finding in choice.blockers), len(choice.blockers)


def least_wrong(facts: Facts, pins: Pins) -> Choice:
    nothing = Choice(Plan(), [blocked("torch-unknown", "we know of no torch that keeps these pins.")])
    choices = (judged(facts, pins, plan) for plan in stacks(facts, pins))
    return min(choices, key=wrongness, default=nothing)

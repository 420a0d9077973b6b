"""Finding the best plan among the candidates."""

from provisioner.stack.candidates import completed, stacks
from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, Plan, blocked
from provisioner.stack.rules import TOOL_RULES, TORCH_RULES, judge, passes
from provisioner.stack.rules.case import Case


def judged(case: Case) -> Choice:
    return Choice(case.plan, judge(case, TORCH_RULES + TOOL_RULES))


def first_fit(facts: Facts, pins: Pins) -> Choice | None:
    guess = None
    for plan in stacks(facts, pins):
        if passes(Case(facts, pins, plan), TORCH_RULES) and passes(case := completed(facts, pins, plan), TOOL_RULES):
            choice = judged(case)
            # A guess at what a channel has gives way to a build that we know of.
            if all(finding.rule != "torch-cuda" for finding in choice.findings):
                return choice
            guess = guess or choice
    return guess


def wrongness(choice: Choice) -> tuple[bool, int]:
    """A build that does not exist explains nothing, so it is the last to be shown."""
    return any(finding.rule == "torch-cuda" for finding in choice.blockers), len(choice.blockers)


def least_wrong(facts: Facts, pins: Pins) -> Choice:
    best = Choice(Plan(), [blocked("torch-unknown", "we know of no torch that keeps these pins.")])
    least = (True, 1000)
    for plan in stacks(facts, pins):
        if wrongness(Choice(plan, judge(Case(facts, pins, plan), TORCH_RULES))) < least:
            choice = judged(completed(facts, pins, plan))
            best, least = min((best, least), (choice, wrongness(choice)), key=lambda pair: pair[1])
        if least == (False, 1):
            break
    return best

"""Finding the best plan among the candidates."""

from provisioner.stack.candidates import candidates
from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, Plan, blocked
from provisioner.stack.rules import judge


def best(facts: Facts, pins: Pins) -> Choice:
    """The first candidate that nothing blocks, or else the one with the least wrong."""
    tried: list[Choice] = []
    for case in candidates(facts, pins):
        choice = Choice(case.plan, judge(case))
        # A guess at what a channel has gives way to a build that we know of.
        if not choice.blockers and all(finding.rule != "torch-cuda" for finding in choice.findings):
            return choice
        tried.append(choice)
    nothing = Choice(Plan(), [blocked("torch-unknown", "we know of no torch that keeps these pins.")])
    return min(tried, key=lambda choice: len(choice.blockers), default=nothing)

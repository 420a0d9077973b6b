"""The one choice of versions that every playbook uses."""

from provisioner.stack.candidates import USUAL_PYTHON, cuda_of, installed
from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, Plan, blocked
from provisioner.stack.rules import judge_host
from provisioner.stack.search import first_fit, least_wrong
from provisioner.stack.versions import matches, series
from provisioner.stack.ways_out import with_fix


def choose(facts: Facts, pins: Pins) -> Choice:
    env = installed(facts, pins)
    if pins.env_is_fixed and env.python and pins.python_version and not matches(env.python, pins.python_version):
        message = f"{pins.env} is Python {env.python}, but python_version is {pins.python_version}."
        return Choice(Plan(), [blocked("python-fixed", message, "Run with -e python_version=auto.")])
    python = pins.python_version or (series(env.python) if env.python else USUAL_PYTHON)
    if pins.goal == "conda":
        return Choice(Plan(python))
    if pins.goal == "verify":
        return Choice(Plan(python, env.torch, cuda_of(env), keeps_torch=True), judge_host(facts, pins))
    choice = first_fit(facts, pins) or with_fix(facts, pins, least_wrong(facts, pins))
    return Choice(choice.plan, judge_host(facts, pins) + choice.findings)

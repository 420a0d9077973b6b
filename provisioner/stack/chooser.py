"""The one choice of versions that every playbook uses."""

import functools
from dataclasses import dataclass, replace

from provisioner.stack import toolchain
from provisioner.stack.candidates import USUAL_PYTHON, cuda_of
from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, Plan, blocked
from provisioner.stack.reasons import reasons_for
from provisioner.stack.rules import HOST_RULES, judge
from provisioner.stack.rules.case import Case, installed
from provisioner.stack.search import first_fit, least_wrong
from provisioner.stack.tables import source_era, torch_row
from provisioner.stack.versions import matches, numbers, series
from provisioner.stack.ways_out import with_fix


@dataclass(frozen=True)
class Question:
    facts: Facts
    pins: Pins

    def __hash__(self) -> int:
        return hash((self.facts.driver, self.facts.gpus, self.pins))


def what_decides(facts: Facts, pins: Pins) -> Facts:
    """Without what differs between like hosts, so that a fleet is searched once for each kind."""
    gpus = facts.gpus and tuple(dict.fromkeys(facts.gpus))
    kept = {name: getattr(facts, name) for name in ("os", "driver", "toolkits", "compilers", "cudnn")}
    return Facts(**kept, gpus=gpus, envs={pins.env: installed(facts, pins)})


@functools.lru_cache(maxsize=256)
def search(question: Question) -> Choice:
    facts, pins = question.facts, question.pins
    return first_fit(facts, pins) or with_fix(facts, pins, least_wrong(facts, pins))


def choose_versions(facts: Facts, pins: Pins) -> Choice:
    env = installed(facts, pins)
    if pins.env_is_fixed and env.python and pins.python_version and not matches(env.python, pins.python_version):
        message = f"{pins.env} is Python {env.python}, but python_version is {pins.python_version}."
        return Choice(Plan(), [blocked("python-fixed", message, "Run with -e python_version=auto.")])
    python = pins.python_version or (series(env.python) if env.python else USUAL_PYTHON)
    if pins.goal == "conda":
        return Choice(Plan(python))
    if pins.goal == "verify":
        return Choice(Plan(python, env.torch, cuda_of(env), keeps_torch=True))
    return search(Question(what_decides(facts, pins), pins))


def package_pins(case: Case) -> tuple[str, ...]:
    if case.pins.goal == "source":
        return tuple(pin for pin in source_era(case.torch).needs if not pin.isidentifier())
    row = torch_row(case.torch)
    from_conda = "pytorch" in (case.env.packages or {}) if case.plan.keeps_torch else case.pins.torch_source == "conda"
    # MKL 2024.1 dropped a symbol that the `pytorch` channel's builds need.
    if from_conda and row.in_pytorch_channel and case.cuda not in row.conda_forge:
        return (*row.needs, "mkl<2024.1")
    return tuple(row.needs)


def with_details(case: Case) -> Plan:
    """The parts that follow from the rest, and that no rule can refuse."""
    pins, env, release = case.pins, case.env, ".".join(map(str, numbers(case.torch)))
    plan = replace(case.plan, tmp="in each job's folder" if case.facts.tmp and case.facts.tmp.fault else None)
    if not case.torch:
        return plan
    releases = torch_row(release).releases
    vision = (
        (env.torchvision if case.plan.keeps_torch and pins.goal != "source" else None)
        or releases.get(release)
        or releases.get(f"{release}.0")
    )
    plan = replace(plan, torchvision=vision, packages=package_pins(case))
    if pins.goal == "source":
        plan = replace(plan, pytorch_ref=pins.pytorch_ref or (env.torch_ref if plan.keeps_torch else f"v{release}"))
    if pins.goal in ("apex", "extension", "source"):
        jobs = pins.max_jobs or toolchain.pick_jobs(case.facts, toolchain.gib_per_job(pins, case.torch, case.cuda))
        plan = replace(plan, max_jobs=jobs)
    return plan


def choose(facts: Facts, pins: Pins) -> Choice:
    choice = choose_versions(facts, pins)
    case = Case(facts, pins, with_details(Case(facts, pins, choice.plan)))
    return Choice(case.plan, judge(case, HOST_RULES) + choice.findings, reasons_for(case))

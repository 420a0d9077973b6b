"""For pins that can't be met: the smallest changes to them that the chooser would accept."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, Plan
from provisioner.stack.rules.case import installed
from provisioner.stack.rules.toolchain import MISMATCH
from provisioner.stack.search import first_fit
from provisioner.stack.versions import matches

Changes = dict[str, Any]
TOOLKIT_PINS = ("cuda_toolkit", "accept_cuda_eula", "compiler")
MOST_CHANGES = 4
NO_WAY = "No release that we know suits this host as it is; -e cuda_version=cpu does without its GPUs."
CLASHABLE = (
    *("arch_list", "cudnn", "compiler", "cuda_toolkit", "python_version", "apex_extensions", "apex_amp", "apex_ref"),
    *("cuda_version", "torch_version", "pytorch_ref"),
)


def loosenings(facts: Facts, pins: Pins) -> list[Changes]:
    """Each gives up one thing; the cheapest come first."""
    names = ("cuda_toolkit", "compiler", "cudnn", "apex_ref", "arch_list", "python_version")
    found: list[Changes] = [{name: None} for name in names if getattr(pins, name)]
    if pins.torch_version or pins.cuda_version or installed(facts, pins).torch:
        found += [{"cuda_version": None}, {"cuda_version": None, "torch_version": None}]
    found += [{"cuda_version": None, "torch_version": None, "pytorch_ref": None}] if pins.pytorch_ref else []
    found += [{"accept_cuda_eula": True}] if pins.compiles and not pins.accept_cuda_eula else []
    found += [{"apex_amp": False}] if pins.apex_amp else []
    asked = pins.apex_extensions if pins.goal == "apex" else ()
    contrib = [name for name in asked if name not in Pins.apex_extensions]
    dropped = [*([name] for name in contrib), contrib] if contrib else []
    found += [{"apex_extensions": tuple(name for name in asked if name not in some)} for some in dropped]
    return found + ([{"apex_extensions": ("cpp_ext",)}] if pins.apex_cuda_extensions else [])


def as_pins(facts: Facts, pins: Pins, loosened: Changes) -> Changes | None:
    """The values that the chooser takes once it is free to, if it then finds a plan."""
    env = installed(facts, pins)
    free = replace(facts, envs={pins.env: replace(env, torch_is_ours=True)}) if "cuda_version" in loosened else facts
    if not (choice := first_fit(free, replace(pins, **loosened))):
        return None
    plan = choice.plan
    chosen = {"cuda_version": plan.cuda, "python_version": plan.python, "apex_ref": plan.apex_ref}
    changes: Changes = {name: chosen.get(name, value) for name, value in loosened.items() if name != "torch_version"}
    current = pins.torch_version or env.torch
    if "cuda_version" in loosened and current and (pins.goal == "source" or not matches(current, str(plan.torch))):
        changes["torch_version"] = plan.torch
    changes = {name: value for name, value in changes.items() if value != getattr(pins, name)}
    return changes if changes and first_fit(facts, replace(pins, **changes)) else None


def ways_out(facts: Facts, pins: Pins, options: list[Changes]) -> Iterator[Changes]:
    everything = {name: value for option in options for name, value in option.items()}
    if not as_pins(facts, pins, everything):
        return
    for count in range(1, MOST_CHANGES + 1):
        for group in combinations(options, count):
            if changes := as_pins(facts, pins, {name: value for one in group for name, value in one.items()}):
                yield changes


def as_flags(changes: Changes) -> str:
    def spelt(value: Any) -> str:
        if isinstance(value, tuple):
            return ",".join(value) or "[]"
        return "auto" if value is None else str(value).lower() if isinstance(value, bool) else str(value)

    return " ".join(f"-e {name}={spelt(value)}" for name, value in changes.items())


def mend_mismatch(facts: Facts, pins: Pins, plan: Plan) -> str:
    """Always both ways: another toolkit, or another torch."""
    options = loosenings(facts, pins)
    toolkit = next(ways_out(facts, pins, [option for option in options if set(option) <= set(TOOLKIT_PINS)]), None)
    torch = next((way for way in ways_out(facts, pins, options) if {"cuda_version", "torch_version"} & set(way)), None)
    first = f"with {as_flags(toolkit)}" if toolkit else "and name it with -e cuda_toolkit=PATH"
    second = f"with {as_flags(torch)}" if torch else "that is built for the toolkit's CUDA"
    return f"Get a {plan.cuda} toolkit {first}, or another torch {second}."


def clashing(facts: Facts, pins: Pins) -> Changes:
    """Pins that can't all be met, though any fewer of them could."""
    usual = Pins()
    names = [name for name in CLASHABLE if getattr(pins, name) != getattr(usual, name)]
    for name in list(names):
        without = replace(pins, **{name: getattr(usual, name)})
        if not first_fit(facts, without):
            pins = without
            names.remove(name)
    return {name: getattr(pins, name) for name in names}


def with_fix(facts: Facts, pins: Pins, choice: Choice) -> Choice:
    """A way out mends all that blocks, so every blocking finding gets the same one."""
    if {finding.rule for finding in choice.blockers} - {"compiler-too-new"} == {MISMATCH}:
        fix = mend_mismatch(facts, pins, choice.plan)
    else:
        way = next(ways_out(facts, pins, loosenings(facts, pins)), None)
        fix = f"Run with {as_flags(way)}." if way else ""
    pins_named = as_flags(clashing(facts, pins)).removeprefix("-e ").split(" -e ")
    clash = f" These pins clash: {', '.join(pins_named)}." if len(pins_named) > 1 else ""
    fixed = [
        replace(finding, fix=" Or: ".join(filter(None, (fix, finding.fix))) or NO_WAY) for finding in choice.blockers
    ]
    fixed[-1] = replace(fixed[-1], message=fixed[-1].message + clash)
    return Choice(choice.plan, fixed + [finding for finding in choice.findings if finding.severity == "warn"])

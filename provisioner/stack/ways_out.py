"""For pins that can't be met: the smallest changes to them that the chooser would accept."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from provisioner.stack.candidates import cuda_versions
from provisioner.stack.facts import Facts
from provisioner.stack.pins import RANGES, default_of, package_pins, pinned, variable_for, with_pins
from provisioner.stack.plan import Choice, Plan
from provisioner.stack.ranges import in_range, versions_named
from provisioner.stack.rules.candidate import installed
from provisioner.stack.rules.toolchain import MISMATCH
from provisioner.stack.search import first_fit
from provisioner.stack.spec import Spec
from provisioner.stack.tables import Cuda, Torch, nearest, rows
from provisioner.stack.versions import CPU, matches

Changes = dict[str, Any]  # new values for pins, by the names of their variables
TOOLKIT_PINS = ("cuda_toolkit", "accept_cuda_eula", "compiler")
MOST_CHANGES = 4
NO_WAY = "No release that we know suits this host as it is; -e cuda_version=cpu does without its GPUs."
IN_WORDS = {"python_version": "Python", "torch_version": "torch", "cuda_version": "CUDA"}


def ref_pins(spec: Spec) -> dict[str, str]:
    """The variable for each package's ref, and that package's name. Not torch's, which is a pin of its version."""
    variables = ((variable_for(package, "ref"), package.name) for package in spec.compiled)
    return {variable: name for variable, name in variables if variable and name != "torch"}


def concessions(facts: Facts, spec: Spec) -> list[Changes]:
    """The changes that each give up one thing, the cheapest first."""
    names = ("cuda_toolkit", "compiler", "cudnn", *ref_pins(spec), "arch_list", "python_version")
    found: list[Changes] = [{name: None} for name in names if pinned(spec, name)]
    if pinned(spec, "torch_version") or spec.cuda_version or installed(facts, spec).torch:
        found += [{"cuda_version": None}, {"cuda_version": None, "torch_version": None}]
    if pinned(spec, "pytorch_ref"):
        found.append({"cuda_version": None, "torch_version": None, "pytorch_ref": None})
    if spec.needs_compiler and not spec.accept_cuda_eula:
        found.append({"accept_cuda_eula": True})
    return found + [change for package in spec.compiled for change in package.hook.concessions()]


def by_distance(table: type, versions: list[str], origin: str) -> list[str]:
    """Versions, those whose rows are nearest to that of `origin` first."""

    def distance(version: str) -> int:
        return abs(rows(table).index(nearest(table, version)) - rows(table).index(nearest(table, origin)))

    return sorted(versions, key=distance)


def nearest_fit(facts: Facts, spec: Spec, freed: Spec) -> Choice | None:
    """The plan for `freed` whose torch and CUDA are nearest to those that a file asks for in `spec`.

    A file's other packages were chosen for its torch, so the newest torch would be a poor suggestion.
    """
    specs = [freed]
    if spec.torch_range and not freed.torch_range:
        newest_first = [row.version for row in reversed(rows(Torch))]
        ordered = by_distance(Torch, newest_first, versions_named(spec.torch_range)[0])
        specs = [replace(freed, torch_version=version) for version in ordered]
    choice = next(filter(None, (first_fit(facts, one) for one in specs)), None)
    if not (choice and spec.origin_of("cuda_version")) or spec.cuda_version in (CPU, freed.cuda_version):
        return choice
    torch = str(choice.plan.torch)
    builds = by_distance(Cuda, cuda_versions(facts, freed, torch), str(spec.cuda_version))
    fits = (first_fit(facts, replace(freed, torch_version=torch, cuda_version=cuda)) for cuda in builds)
    return next(filter(None, fits), choice)


def needs_torch_pin(facts: Facts, spec: Spec, torch: str) -> bool:
    """Whether the chooser would take this torch only if it were pinned."""
    if spec.torch_range and not spec.torch_version:
        return not in_range(torch, spec.torch_range)
    current = spec.torch_version or installed(facts, spec).torch
    return bool(current) and (spec.builds_torch or not matches(str(current), torch))


def as_pins(facts: Facts, spec: Spec, given_up: Changes) -> Changes | None:
    """The values that the chooser takes once it is free to, if it then finds a plan."""
    frees_torch, freed, free_facts = "cuda_version" in given_up, with_pins(spec, given_up), facts
    if frees_torch:
        free_facts = replace(facts, envs={spec.env: replace(installed(facts, spec), torch_is_ours=True)})
    if not (choice := first_fit(free_facts, freed)):
        return None
    if frees_torch and spec.origins:
        choice = nearest_fit(free_facts, spec, freed) or choice
    plan = choice.plan
    chosen = {"cuda_version": plan.cuda, "python_version": plan.python}
    chosen |= {variable: plan.ref_of(name) for variable, name in ref_pins(spec).items()}
    changes: Changes = {name: chosen.get(name, value) for name, value in given_up.items() if name != "torch_version"}
    if frees_torch and needs_torch_pin(facts, spec, str(plan.torch)):
        changes["torch_version"] = plan.torch
    changes = {name: value for name, value in changes.items() if value != pinned(spec, name)}
    return changes if changes and first_fit(facts, with_pins(spec, changes)) else None


def ways_out(facts: Facts, spec: Spec, options: list[Changes]) -> Iterator[Changes]:
    everything = {name: value for option in options for name, value in option.items()}
    if not as_pins(facts, spec, everything):
        return
    for count in range(1, MOST_CHANGES + 1):
        for group in combinations(options, count):
            if changes := as_pins(facts, spec, {name: value for one in group for name, value in one.items()}):
                yield changes


def spelt(value: Any) -> str:
    """A value as it is typed after -e."""
    if value is None:
        return "auto"
    if isinstance(value, tuple):
        return ",".join(value) or "[]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def edits_and_flags(spec: Spec, changes: Changes) -> tuple[str, str]:
    """A way out in words: the lines to edit, since -e would contradict them, and the flags for the other pins."""
    edits, flags = [], []
    for name, value in changes.items():
        if where := spec.origin_of(name):
            edits.append(f"{where} to ask for {IN_WORDS.get(name, name)} {spelt(value)}")
        else:
            flags.append(f"-e {name}={spelt(value)}")
    return " and ".join(edits), " ".join(flags)


def as_sentence(spec: Spec, changes: Changes) -> str:
    edits, flags = edits_and_flags(spec, changes)
    if edits and flags:
        return f"Edit {edits}, and run with {flags}."
    return f"Edit {edits}." if edits else f"Run with {flags}."


def as_clause(spec: Spec, changes: Changes) -> str:
    edits, flags = edits_and_flags(spec, changes)
    return " and ".join(filter(None, [edits and f"by editing {edits}", flags and f"with {flags}"]))


def mend_mismatch(facts: Facts, spec: Spec, plan: Plan) -> str:
    """The fix for an nvcc that is not torch's. It always gives both ways: another toolkit, or another torch."""
    options = concessions(facts, spec)
    toolkit = next(ways_out(facts, spec, [option for option in options if set(option) <= set(TOOLKIT_PINS)]), None)
    ways = ways_out(facts, spec, options)
    torch = next(
        (way for way in ways if "torch_version" in way or way.get("cuda_version", plan.cuda) != plan.cuda), None
    )
    first = as_clause(spec, toolkit) if toolkit else "and name it with -e cuda_toolkit=PATH"
    second = as_clause(spec, torch) if torch else "that is built for the toolkit's CUDA"
    return f"Get a {plan.cuda} toolkit {first}, or another torch {second}."


def clashing_pins(facts: Facts, spec: Spec) -> list[str]:
    """Pins that can't all be met, though any fewer of them could."""
    of_packages = [name for name, (_, part) in package_pins(spec).items() if part != "source"]
    names = ["arch_list", "cudnn", "compiler", "cuda_toolkit", "python_version", *of_packages]
    needed = []
    for name in (*names, "cuda_version", "torch_version"):
        if pinned(spec, name) == default_of(spec, name):
            continue
        without = with_pins(spec, {name: default_of(spec, name)})
        if first_fit(facts, without):
            needed.append(name)
        else:
            spec = without
    return needed


def clashing_packages(facts: Facts, spec: Spec) -> list[str]:
    """Packages that can't all be had, though any fewer of them could."""
    for package in spec.compiled:
        without = replace(spec, compiled=tuple(other for other in spec.compiled if other is not package))
        if not first_fit(facts, without):
            spec = without
    return [package.name for package in spec.compiled]


def explain_pins(spec: Spec, names: list[str]) -> list[str]:
    """Sentences that say where the clashing pins are written, and that they clash."""
    sentences, texts = [], []
    for name in names:
        value = spelt(pinned(spec, name))
        if where := spec.origin_of(name):
            is_range = name in RANGES and not getattr(spec, name)
            texts.append(f"{IN_WORDS.get(name, name)}{'' if is_range else ' '}{value}")
            sentences.append(f"{where} asks for {texts[-1]}.")
        else:
            texts.append(f"{name}={value}")
    if len(names) > 1:
        sentences.append(f"These pins clash: {', '.join(texts)}.")
    return sentences


def with_fix(facts: Facts, spec: Spec, choice: Choice) -> Choice:
    """A blocked choice with its way out. That mends all that blocks, so every blocking finding gets the same one."""
    if {finding.rule for finding in choice.blockers} - {"compiler-too-new"} == {MISMATCH}:
        fix = mend_mismatch(facts, spec, choice.plan)
    else:
        way = next(ways_out(facts, spec, concessions(facts, spec)), None)
        fix = as_sentence(spec, way) if way else ""
    causes = explain_pins(spec, clashing_pins(facts, spec))
    if len(spec.compiled) > 1 and len(packages := clashing_packages(facts, spec)) > 1:
        causes.append(f"No plan suits {' and '.join(packages)} together.")
        fix = fix or "Give each an environment of its own, with -e env_name=NAME."
    fixed = [
        replace(finding, fix=" Or: ".join(filter(None, (fix, finding.fix))) or NO_WAY) for finding in choice.blockers
    ]
    fixed[-1] = replace(fixed[-1], message=" ".join([fixed[-1].message, *causes]))
    return Choice(choice.plan, fixed + [finding for finding in choice.findings if finding.severity == "warn"])

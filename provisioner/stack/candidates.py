"""Every plan that keeps the pins, the most wanted first."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from provisioner.stack import toolchain
from provisioner.stack.facts import CPU, Env, Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Plan
from provisioner.stack.rules.apex import ref_fits
from provisioner.stack.rules.case import Case, installed
from provisioner.stack.rules.torch import builds_of
from provisioner.stack.tables import ApexRef, Torch, apex_row, rows, source_era, torch_row
from provisioner.stack.versions import matches, numbers, series, within

# Not the newest: this is the one that most packages have wheels for.
USUAL_PYTHON = "3.12"


def can_keep_torch(env: Env, pins: Pins) -> bool:
    pairs = [(env.torch, pins.torch_version), (env.python, pins.python_version)]
    same = all(not (found and wanted) or matches(found, wanted) for found, wanted in pairs)
    return bool(env.torch) and same and (not env.torch_cuda or pins.cuda_version in (None, cuda_of(env)))


def cuda_of(env: Env) -> str | None:
    return env.torch_cuda if env.torch_cuda in (None, CPU) else series(str(env.torch_cuda))


def torch_versions(env: Env, pins: Pins) -> list[str]:
    def latest(row: Torch) -> str:
        # conda-forge skips some patch releases, so there the solver picks the patch.
        return row.version if pins.torch_source == "conda" else list(row.releases)[-1]

    if wanted := pins.torch_version:
        row = torch_row(wanted)
        return [latest(row) if row.version == wanted else wanted]
    ranked = sorted(rows(Torch), key=lambda row: (not row.unproven, numbers(row.version)), reverse=True)
    same = [".".join(map(str, numbers(env.torch)))] if env.torch else []
    return same + [latest(row) for row in ranked if builds_of(row, pins.torch_source)]


def source_version(pins: Pins) -> str | None:
    """What the source is, as far as that can be told before it is fetched."""
    named = re.fullmatch(r"(?:v|release/)(\d+\.\d+(?:\.\d+)?)(-rc\d+)?", pins.pytorch_ref or "")
    newest = rows(Torch)[-1].version if pins.pytorch_ref in ("main", "master", "nightly") else None
    return named[1] if named else pins.source_version or pins.torch_version or newest


def cuda_versions(facts: Facts, pins: Pins, torch: str) -> list[str]:
    if pins.cuda_version:
        return [pins.cuda_version]
    row = torch_row(torch)
    builds = [build for build in builds_of(row, pins.torch_source) if build != CPU]
    builds = builds or ([row.pypi] if pins.torch_version else [])
    at_hand = {series(toolkit.version) for toolkit in facts.toolkits or () if facts.gpus and pins.compiles}
    if pins.goal == "source":
        if facts.os.family == "Darwin":
            return [CPU]
        builds += sorted(version for version in at_hand - {*builds} if within(version, *source_era(torch).cuda))
    usual = row.conda_forge if pins.torch_source == "conda" else [row.pypi]
    return sorted(builds, key=lambda build: (build in at_hand, build in usual, numbers(build)), reverse=True)


@functools.cache
def usual_python(torch: str) -> str:
    oldest, newest = torch_row(torch).python
    return max(min(USUAL_PYTHON, newest, key=numbers), oldest, key=numbers)


def stacks(facts: Facts, pins: Pins) -> Iterator[Plan]:
    """Python, torch and CUDA."""
    env = installed(facts, pins)
    python = pins.python_version or (env.python and series(env.python))
    if pins.goal == "source":
        pins = replace(pins, torch_version=source_version(pins), torch_source="pip")
    if env.torch and can_keep_torch(env, pins) and (pins.goal != "source" or env.torch_ref):
        cuda = cuda_of(env) or pins.cuda_version or torch_row(env.torch).pypi
        yield Plan(python, env.torch, cuda, keeps_torch=True)
        # A torch that somebody else installed is replaced only when a pin asks for another.
        if not env.torch_is_ours and pins.goal != "source":
            return
    may_change = not (python and (pins.python_version or pins.env_is_fixed))
    choices: list[str | None] = [python] if python else []
    if may_change:
        choices.append(None)
    for fixed in choices:
        for torch in torch_versions(env, pins):
            yield from (Plan(fixed or usual_python(torch), torch, cuda) for cuda in cuda_versions(facts, pins, torch))


def pick_apex(case: Case) -> str:
    built = case.env.apex_ref
    if built and case.pins.apex_amp and not apex_row(built):
        built = None  # there is no telling whether it has apex.amp
    ranked: list[tuple[tuple[int, int], int, str]] = []
    for ref in [*filter(None, [built]), *(row.ref for row in rows(ApexRef))]:
        with_ref = Case(case.facts, case.pins, Plan(case.plan.python, case.torch, case.cuda, apex_ref=ref))
        severities = [finding.severity for finding in ref_fits(with_ref)]
        faults = severities.count("blocked"), 0 if ref == built else len(severities)
        if not any(faults):
            return ref
        ranked.append((faults, len(ranked), ref))
    return min(ranked)[-1]


def completed(facts: Facts, pins: Pins, plan: Plan) -> Case:
    """With all that the rules judge."""
    torch, cuda, parts = str(plan.torch), str(plan.cuda), dict[str, Any]()
    if toolchain.needs_toolkit(pins, cuda):
        parts["arch_list"] = pins.arch_list or toolchain.pick_architectures(facts, cuda)
        parts["toolkit"] = toolchain.pick_toolkit(facts, pins, cuda)
        parts["cudnn"] = toolchain.pick_cudnn(facts, pins, torch, cuda)
    if pins.compiles:
        parts["compiler"], parts["gcc"] = toolchain.pick_compiler(facts, pins, torch, cuda, parts.get("toolkit"))
    if pins.goal == "apex":
        parts["apex_ref"] = pins.apex_ref or pick_apex(Case(facts, pins, plan))
    return Case(facts, pins, replace(plan, **parts))

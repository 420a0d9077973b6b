"""Every plan that keeps the pins, the most wanted first."""

from collections.abc import Iterator
from dataclasses import replace

from provisioner.stack import toolchain
from provisioner.stack.facts import CPU, Env, Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Plan
from provisioner.stack.rules import Case, apex_ref_fits, builds_of
from provisioner.stack.tables import ApexRef, Torch, apex_row, rows, torch_row
from provisioner.stack.versions import matches, numbers, series

# Not the newest: this is the one that most packages have wheels for.
USUAL_PYTHON = "3.12"


def installed(facts: Facts, pins: Pins) -> Env:
    return facts.envs.get(pins.env, Env())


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


def cuda_versions(facts: Facts, pins: Pins, torch: str) -> list[str]:
    if pins.cuda_version:
        return [pins.cuda_version]
    row = torch_row(torch)
    builds = [build for build in builds_of(row, pins.torch_source) if build != CPU]
    builds = builds or ([row.pypi] if pins.torch_version else [])
    at_hand = {series(toolkit.version) for toolkit in facts.toolkits if facts.gpus and pins.compiles}
    usual = row.conda_forge if pins.torch_source == "conda" else [row.pypi]
    return sorted(builds, key=lambda build: (build in at_hand, build in usual, numbers(build)), reverse=True)


def usual_python(torch: str) -> str:
    oldest, newest = torch_row(torch).python
    return max(min(USUAL_PYTHON, newest, key=numbers), oldest, key=numbers)


def stacks(facts: Facts, pins: Pins) -> Iterator[Plan]:
    """Python, torch and CUDA."""
    env = installed(facts, pins)
    python = pins.python_version or (env.python and series(env.python))
    if env.torch and can_keep_torch(env, pins):
        cuda = cuda_of(env) or pins.cuda_version or torch_row(env.torch).pypi
        yield Plan(python, env.torch, cuda, keeps_torch=True)
        # A torch that somebody else installed is replaced only when a pin asks for another.
        if not env.torch_is_ours:
            return
    choices = [(torch, cuda) for torch in torch_versions(env, pins) for cuda in cuda_versions(facts, pins, torch)]
    if python:
        yield from (Plan(python, torch, cuda) for torch, cuda in choices)
    if not python or not (pins.python_version or pins.env_is_fixed):
        yield from (Plan(usual_python(torch), torch, cuda) for torch, cuda in choices)


def pick_apex(case: Case) -> str:
    built = installed(case.facts, case.pins).apex_ref
    if built and case.pins.apex_amp and not apex_row(built):
        built = None  # there is no telling whether it has apex.amp
    refs = [row.ref for row in rows(ApexRef)]

    def faults(ref: str) -> tuple[int, int]:
        severities = [finding.severity for finding in apex_ref_fits(case, ref)]
        return severities.count("blocked"), 0 if ref == built else len(severities)

    return min([built, *refs] if built else refs, key=faults)


def completed(facts: Facts, pins: Pins, plan: Plan) -> Case:
    torch, cuda = str(plan.torch), str(plan.cuda)
    if toolchain.needs_toolkit(pins, cuda):
        architectures = pins.arch_list or toolchain.pick_architectures(facts, cuda)
        plan = replace(plan, toolkit=toolchain.pick_toolkit(facts, pins, cuda), arch_list=architectures)
    if pins.compiles:
        compiler, gcc = toolchain.pick_compiler(facts, pins, torch, cuda, plan.toolkit)
        plan = replace(plan, compiler=compiler, gcc=gcc)
    if pins.goal in ("apex", "extension"):
        plan = replace(plan, max_jobs=pins.max_jobs or toolchain.pick_jobs(facts))
    if pins.goal == "apex":
        plan = replace(plan, apex_ref=pins.apex_ref or pick_apex(Case(facts, pins, plan, torch, cuda)))
    return Case(facts, pins, plan, torch, cuda)

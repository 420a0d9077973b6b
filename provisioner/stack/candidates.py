"""Every plan that keeps the pins, the most wanted first."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace

from provisioner.stack import toolchain
from provisioner.stack.facts import Env, Facts
from provisioner.stack.plan import Plan
from provisioner.stack.ranges import in_range, intersection, narrowed, versions_named
from provisioner.stack.rules.candidate import Candidate, installed
from provisioner.stack.rules.torch import builds_of
from provisioner.stack.spec import Spec
from provisioner.stack.tables import NO_WHEEL, Torch, rows, source_era, torch_row
from provisioner.stack.versions import CPU, matches, numbers, release_of, series, within

# Not the newest: this is the one that most packages have wheels for.
USUAL_PYTHON = "3.12"
# In order of preference.
PYTHONS = (USUAL_PYTHON, *(f"3.{minor}" for minor in (*range(11, 4, -1), *range(13, 30))), "2.7")


def allows(version: str, pin: str | None, specifiers: str) -> bool:
    return (not pin or matches(version, pin)) and in_range(version, specifiers)


def can_keep_torch(env: Env, spec: Spec) -> bool:
    """Whether a torch is installed, and no pin asks for another."""
    if not (env.torch and allows(env.torch, spec.torch_version, spec.torch_range)):
        return False
    if env.python and not allows(env.python, spec.python_version, spec.python_range):
        return False
    return not env.torch_cuda or spec.cuda_version in (None, cuda_of(env))


def cuda_of(env: Env) -> str | None:
    return env.torch_cuda if env.torch_cuda in (None, CPU) else series(str(env.torch_cuda))


def packages_pythons(spec: Spec) -> str:
    """The range of Python that suits every compiled package."""
    return intersection(*(package.hook.recipe.limits.python for package in spec.compiled))


def best_release(row: Torch, spec: Spec) -> str | None:
    """The newest release of a series that is in the spec's range. One that suits every package comes first."""
    allowed = [release for release in row.releases if in_range(release, spec.torch_range)]
    suited = [release for release in allowed if all(p.hook.suits_torch(release) for p in spec.compiled)] or allowed
    if spec.torch_source == "conda" and len(suited) == len(row.releases):
        return row.version  # conda-forge skips some patch releases, so there the solver picks the patch
    return suited[-1] if suited else None


def torch_versions(env: Env, spec: Spec) -> list[str]:
    if wanted := spec.torch_version:
        row = torch_row(wanted)
        return [best_release(row, spec) or wanted] if row.version == wanted else [wanted]
    ranked = sorted(rows(Torch), key=lambda row: (not row.unproven, numbers(row.version)), reverse=True)
    known = [best_release(row, spec) for row in ranked if builds_of(row, spec.torch_source)]
    same = [release_of(env.torch)] if env.torch and in_range(env.torch, spec.torch_range) else []
    # A range may name a release that the tables don't have.
    unknown = [version for version in versions_named(spec.torch_range) if in_range(version, spec.torch_range)]
    return [*same, *filter(None, known)] or unknown


def source_version(spec: Spec) -> str | None:
    """The version of PyTorch's source, as far as that can be told before it is fetched."""
    package = spec.package("torch")
    assert package
    if named := re.fullmatch(r"(?:v|release/)(\d+\.\d+(?:\.\d+)?)(-rc\d+)?", package.ref or ""):
        return named[1]
    newest = rows(Torch)[-1].version if package.ref in ("main", "master", "nightly") else None
    return package.version or spec.torch_version or newest


def cuda_versions(facts: Facts, spec: Spec, torch: str) -> list[str]:
    if spec.cuda_version:
        return [spec.cuda_version]
    # A source builds with the same toolkits on each processor.
    row = torch_row(torch).on(None if spec.builds_torch else facts.os.arch)
    builds = [build for build in builds_of(row, spec.torch_source) if build != CPU]
    if not builds and (spec.torch_version or spec.torch_range):
        builds = [CPU if row.pypi == NO_WHEEL else row.pypi]
    elif row.pypi == CPU and not facts.gpus and spec.torch_source == "pip":
        return [CPU, *reversed(builds)]  # as plain PyPI has it, unless a package needs CUDA
    at_hand = {series(toolkit.version) for toolkit in facts.toolkits or () if facts.gpus and spec.needs_compiler}
    if spec.builds_torch:
        if facts.os.family == "Darwin":
            return [CPU]
        builds += sorted(version for version in at_hand - {*builds} if within(version, *source_era(torch).cuda))
    usual = row.conda_forge if spec.torch_source == "conda" else [row.pypi]
    return sorted(builds, key=lambda build: (build in at_hand, build in usual, numbers(build)), reverse=True)


@functools.cache
def pythons_in(specifiers: str) -> list[str]:
    """The Pythons in a range, the most wanted first."""
    return [version for python in PYTHONS if (version := narrowed(python, specifiers))]


def given_python(env: Env, spec: Spec) -> str | None:
    """The Python that is pinned, or else the environment's own if it is in the spec's range."""
    if spec.python_version:
        return narrowed(spec.python_version, spec.python_range) or spec.python_version
    return series(env.python) if env.python and in_range(env.python, spec.python_range) else None


def python_for(torch: str, spec: Spec) -> str:
    """The best Python for a new environment with this torch, even if none fits: the rules then say why."""
    allowed = pythons_in(spec.python_range)
    suited = pythons_in(intersection(spec.python_range, packages_pythons(spec)))
    with_wheels = (python for python in (*suited, *allowed) if within(python, *torch_row(torch).python))
    return next(with_wheels, allowed[0])


def version_plans(facts: Facts, spec: Spec) -> Iterator[Plan]:
    """Plans that have only Python, torch and CUDA."""
    env = installed(facts, spec)
    python = given_python(env, spec)
    if spec.builds_torch:
        spec = replace(spec, torch_version=source_version(spec), torch_source="pip")
    if env.torch and can_keep_torch(env, spec) and (env.torch_ref or not spec.builds_torch):
        cuda = cuda_of(env) or spec.cuda_version or torch_row(env.torch).pypi
        yield Plan(python, env.torch, cuda, keeps_torch=True)
        # A torch that somebody else installed is replaced only when a pin asks for another.
        if not env.torch_is_ours and not spec.builds_torch:
            return
    pythons: list[str | None] = [python] if python else []
    if not (python and (spec.python_version or spec.env_is_fixed)):
        pythons.append(None)  # whichever suits each torch
    for python in pythons:
        for torch in torch_versions(env, spec):
            for cuda in cuda_versions(facts, spec, torch):
                yield Plan(python or python_for(torch, spec), torch, cuda)


def completed(facts: Facts, spec: Spec, plan: Plan) -> Candidate:
    """The candidate that adds a toolchain and each package's ref to a plan of versions."""
    torch, cuda = str(plan.torch), str(plan.cuda)
    if toolchain.needs_toolkit(spec, cuda):
        toolkit = toolchain.pick_toolkit(facts, spec, cuda)
        oldest = min(cuda, toolchain.nvcc_version(facts, toolkit, cuda), key=numbers)
        plan = replace(
            plan,
            arch_list=spec.arch_list or toolchain.pick_architectures(facts, oldest),
            toolkit=toolkit,
            cudnn=toolchain.pick_cudnn(facts, spec, torch, cuda),
        )
    if spec.needs_compiler:
        compiler, gcc = toolchain.pick_compiler(facts, spec, torch, cuda, plan.toolkit)
        plan = replace(plan, compiler=compiler, gcc=gcc)
    so_far = Candidate(facts, spec, plan)
    refs = tuple((package.name, package.ref or package.hook.pick_ref(so_far)) for package in spec.compiled)
    return Candidate(facts, spec, replace(plan, refs=refs))

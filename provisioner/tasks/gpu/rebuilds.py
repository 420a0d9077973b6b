"""Which of our earlier builds a run must make again, and how, from their receipts."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from provisioner.builder.recipe import build_recipe
from provisioner.builder.source import Wanted, folder_revision, is_url
from provisioner.builder.toolchain import Toolchain
from provisioner.builder.variables import input_digests
from provisioner.errors import TaskError
from provisioner.frozen import frozen
from provisioner.language.secrets import HIDDEN
from provisioner.probes.python import Python
from provisioner.remote.reads import Environment
from provisioner.stack.chooser import choose
from provisioner.stack.facts import Built
from provisioner.stack.pins import with_pins
from provisioner.stack.plan import Plan
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.rules.compiled import replaces_torch
from provisioner.stack.spec import Package
from provisioner.stack.versions import CPU

# A build of PyTorch is too long to start unasked, and its torchvision belongs with it.
NEVER_REBUILT = ("pytorch", "torchvision")


@frozen
class Rebuild:
    package: Package
    plan: Plan


def source_is_unchanged(receipt: dict[str, Any]) -> bool:
    """Whether a folder still holds what was built. A URL is asked for the same commit, so it always does."""
    if is_url(receipt["repo"]):
        return True
    try:
        revision = folder_revision(Path(receipt["repo"]), Wanted(None, False, receipt))
    except TaskError:
        return False
    return bool(revision.identity == receipt["inputs"]["source"])


def variables_for(rebuild: Rebuild, login: Mapping[str, str], play: Environment) -> dict[str, str]:
    """The digests of the variables that a rebuild would get. A receipt has no values, so they must be the same."""
    plan = rebuild.plan
    recipe = build_recipe(rebuild.package, has_cuda=plan.cuda != CPU)
    return input_digests(login, play, recipe, Toolchain(plan.compiler, plan.toolkit))


def plan_for(package: Package, receipt: dict[str, Any], candidate: Candidate) -> Plan | None:
    """The plan for building it at its old ref, once the run's torch is installed. None if it needs more than it had."""
    inputs = receipt["inputs"]
    env = replace(candidate.env, torch=candidate.torch, torch_cuda=candidate.cuda, torch_is_ours=False)
    spec = with_pins(candidate.spec, dict.fromkeys(("torch_version", "cuda_version", "cudnn")))
    arch_list = spec.arch_list or tuple(() if "wheel" in receipt else inputs["architectures"]) or None
    spec = replace(spec, torch="needed", compiled=(package,), arch_list=arch_list)
    choice = choose(replace(candidate.facts, envs={spec.env: env}), spec)
    needs_other_ref = not package.is_from_index and choice.plan.ref_of(package.name) not in (None, receipt["ref"])
    return None if choice.blockers or needs_other_ref or "cudnn" in inputs else choice.plan


def is_due(built: Built, candidate: Candidate) -> bool:
    """Whether an earlier build must be made again, and is not one of the spec's own."""
    is_in_spec = any(built.name == package.name for package in candidate.spec.compiled)
    is_broken = replaces_torch(candidate) or built.other_torch or built.damaged
    return bool(is_broken) and not is_in_spec and built.recipe not in NEVER_REBUILT


def rebuilds(
    candidate: Candidate, python: Python | None, login: Mapping[str, str], play: Environment
) -> Iterator[Rebuild]:
    """The rebuilds that are due. One whose receipt does not suffice is left out, and `verify` then fails for it."""
    if not (python and candidate.torch) or candidate.spec.only_look:
        return
    for built in candidate.env.builds or ():
        has_secret = any(HIDDEN in flag for flag in built.flags)  # which is not in the receipt
        if has_secret or not is_due(built, candidate):
            continue
        receipt = python.receipt_of(built.name)
        package = Package(built.name, built.recipe, built.repo, options=built.flags)
        if package.is_from_index:
            # A wheel is replaced by whichever fits the new torch, and a build is made from the same release.
            package = package if built.is_prebuilt else replace(package, ref=receipt["ref"])
        if not ((plan := plan_for(package, receipt, candidate)) and source_is_unchanged(receipt)):
            continue
        rebuild = Rebuild(package, plan)
        if built.is_prebuilt or variables_for(rebuild, login, play) == receipt["inputs"].get("environment", {}):
            yield rebuild

"""Which of our earlier builds a run must make again, and the arguments that their receipts give for that."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from provisioner.builder.apex import ApexRecipe
from provisioner.builder.recipe import Recipe
from provisioner.builder.source import Wanted, folder_revision, is_url
from provisioner.builder.toolchain import Toolchain
from provisioner.builder.variables import input_digests
from provisioner.errors import TaskError
from provisioner.language.secrets import HIDDEN
from provisioner.probes.python import Python
from provisioner.stack.chooser import choose
from provisioner.stack.facts import CPU
from provisioner.stack.plan import Plan
from provisioner.stack.rules.case import Case
from provisioner.stack.rules.compiled import replaces_torch
from provisioner.tasks.base import Context

# A build of PyTorch is too long to start unasked, and its torchvision belongs with it.
RECIPES = ("apex", "extension")


def source_is_unchanged(receipt: dict[str, Any]) -> bool:
    """A URL is asked for the same commit. A folder must still hold what was built."""
    if is_url(receipt["repo"]):
        return True
    try:
        revision = folder_revision(Path(receipt["repo"]), Wanted(None, False, receipt))
    except TaskError:
        return False
    return bool(revision.identity == receipt["inputs"]["source"])


def variables_are_unchanged(receipt: dict[str, Any], plan: Plan, context: Context) -> bool:
    """A receipt has no values, so only a play that sets the same ones can repeat the build."""
    recipe = Recipe("extension", uses_cuda=plan.cuda != CPU)
    if receipt["recipe"] == "apex":
        recipe = ApexRecipe.of(receipt["inputs"]["flags"], amp=False)
    toolchain = Toolchain(plan.compiler, plan.toolkit)
    now = input_digests(context.account.environment, context.environment, recipe, toolchain)
    return bool(now == receipt["inputs"].get("environment", {}))


def plan_for(receipt: dict[str, Any], case: Case) -> Plan | None:
    """The tools to build it with, once the run's torch is installed. None if it then needs more than it had."""
    inputs, pins = receipt["inputs"], case.pins
    env = replace(case.env, torch=case.torch, torch_cuda=case.cuda, torch_is_ours=False)
    pins = replace(pins, goal=receipt["recipe"], torch_version=None, cuda_version=None, apex_ref=None, cudnn=None)
    pins = replace(pins, arch_list=pins.arch_list or tuple(inputs["architectures"]) or None)
    if receipt["recipe"] == "apex":
        pins = replace(pins, apex_extensions=tuple(inputs["flags"]), apex_amp=False)
    choice = choose(replace(case.facts, envs={pins.env: env}), pins)
    needs_other_ref = choice.plan.apex_ref not in (None, receipt["ref"])
    return None if choice.blockers or needs_other_ref or "cudnn" in inputs else choice.plan


def rebuilds(case: Case, python: Python | None, context: Context) -> Iterator[dict[str, Any]]:
    """For steps/rebuild.yaml. One whose receipt does not suffice is left out, and `verify` then fails for it."""
    if not python or case.pins.goal in ("conda", "verify"):
        return
    for built in case.env.builds or ():
        is_due = replaces_torch(case) or built.other_torch or built.damaged
        # apex.yaml builds its own.
        if not is_due or built.recipe not in RECIPES or built.recipe == case.pins.goal == "apex":
            continue
        receipt = python.receipt_of(built.name)
        if any(HIDDEN in flag for flag in built.flags):  # its secret is not in the receipt
            continue
        plan = plan_for(receipt, case)
        if not (plan and source_is_unchanged(receipt) and variables_are_unchanged(receipt, plan, context)):
            continue
        # The playbook's own toolchain serves, unless it has no toolkit where this needs one.
        has_tools = case.plan.compiler and (case.plan.toolkit or not plan.toolkit)
        tools = {"toolkit": plan.toolkit, "compiler": plan.compiler, "gcc": plan.gcc}
        yield {
            "package": built.name,
            "recipe": built.recipe,
            "repo": built.repo,
            "ref": receipt["ref"],
            "flags": list(built.flags),
            "arch_list": list(plan.arch_list),
            "max_jobs": plan.max_jobs,
            "tools": tools if plan.compiler and not has_tools else None,
        }

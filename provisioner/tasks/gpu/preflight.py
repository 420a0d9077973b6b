from dataclasses import asdict, dataclass, replace
from typing import Any

from provisioner.builder.toolchain import Toolchain
from provisioner.builder.trial import Trial
from provisioner.probes.builds import torch_identity
from provisioner.probes.storage import identity_of
from provisioner.probes.survey import Named, Survey, survey
from provisioner.stack.chooser import choose
from provisioner.stack.facts import CPU, Facts
from provisioner.stack.lock import Entry, Kind
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, Finding, Plan
from provisioner.stack.rules.case import Case
from provisioner.tasks.base import Context, Probe, Query, Result, each, gather, known
from provisioner.tasks.conda.settings import no_environment
from provisioner.tasks.gpu.checks import AUTO
from provisioner.tasks.gpu.ineffective import with_ineffective_variables
from provisioner.tasks.gpu.likely import read_usual_place
from provisioner.tasks.gpu.misspelt import with_misspelt_pins
from provisioner.tasks.gpu.pinned import Pinned
from provisioner.tasks.gpu.rebuilds import rebuilds
from provisioner.tasks.gpu.shared_plan import Shared, compare_notes
from provisioner.tasks.gpu.simulation import simulated
from provisioner.tasks.gpu.version_table import version_cells


def choose_for(context: Context, facts: Facts, pins: Pins) -> tuple[Choice, Entry | None]:
    return context.lock.choose(context.peers.name, facts, pins) if context.lock else (choose(facts, pins), None)


def try_hosts_own(context: Context, case: Case) -> Probe[Finding | None]:
    """What is still to be installed is tried by the build, before it starts."""
    plan = case.plan
    if case.is_built or plan.compiler in (None, "conda"):
        return None
    toolkit = plan.toolkit if plan.toolkit not in ("conda", "runfile") else None
    return (yield from Trial(context.account.python, Toolchain(plan.compiler, toolkit), plan.arch_list).run({}))


def without_culprit(facts: Facts, pins: Pins, plan: Plan, fault: Finding) -> Facts | None:
    """None if the user pinned it."""
    if fault.rule == "compiler-trial":
        kept = tuple(found for found in facts.compilers or () if found.path != plan.compiler)
        return None if pins.compiler else replace(facts, compilers=kept)
    others = tuple(found for found in facts.toolkits or () if found.path != plan.toolkit)
    return None if pins.cuda_toolkit else replace(facts, toolkits=others)


def choose_and_try(context: Context, facts: Facts, pins: Pins, alone: bool) -> Probe[tuple[Choice, Entry | None]]:
    """A toolkit or compiler that fails its trial is passed over, unless that would part hosts that need one plan."""
    faults: list[Finding] = []
    while True:
        choice, entry = choose_for(context, facts, pins)
        fault = None if choice.blockers else (yield from try_hosts_own(context, Case(facts, pins, choice.plan)))
        if not (fault and alone and (fewer := without_culprit(facts, pins, choice.plan, fault))):
            return replace(choice, findings=[*faults, *filter(None, [fault]), *choice.findings]), entry
        facts = fewer
        faults.append(replace(fault, severity="warn", message=f"{fault.message}\nIt was passed over."))


@dataclass(frozen=True, kw_only=True)
class Preflight(Pinned, Query):
    """Read the host, and choose versions that fit as the variable `stack`, or block the host. It changes nothing."""

    sets = ("stack",)
    shares_reads = True

    def likely_reads(self, context: Context) -> Probe[object]:
        return known(None) if self.env_python else read_usual_place(context.account, self.conda_prefix, self.env_name)

    def examine(self, context: Context) -> Probe[tuple[Survey, Pins, Shared]]:
        account = context.account
        place, _ = yield from gather(self.place(account), self.likely_reads(context))
        pins, named = self.pins(place.name, context.scope), Named.of(self.cuda_toolkit, self.compiler, self.cudnn)
        folders = (place.conda.path if place.conda else place.prefix, place.prefix)
        found, (root, env) = yield from gather(
            survey(account, place, named, gpu_stack=self.goal != "conda"),
            each(identity_of(account, folder) for folder in folders),
        )
        found = simulated(found, context)
        if not found.python and (self.env_python or self.goal == "verify"):
            raise no_environment(place)
        return found, pins, compare_notes(context.peers, root, env, found.facts, pins)

    def query(self, context: Context) -> Probe[Result]:
        found, pins, shared = yield from self.examine(context)
        choice, entry = yield from choose_and_try(context, shared.facts, pins, alone=not shared.others)
        choice = with_misspelt_pins(replace(choice, findings=shared.findings + choice.findings), context.scope)
        choice = with_ineffective_variables(choice, pins, context.scope)
        data = choice.to_json()
        warnings = [
            f"{finding.message} {finding.fix}".strip() for finding in choice.findings if finding.severity == "warn"
        ]
        sharing = ""
        if shared.others:
            sharing = f'\nIt shares "{pins.env}" with {", ".join(shared.others)}, and one plan must fit all.'
        if choice.blockers:
            lines = [finding.message for finding in choice.blockers] + [finding.fix for finding in choice.blockers]
            message = "\n".join(filter(None, dict.fromkeys(lines))) + sharing
            return Result(message=message, data=data, warnings=warnings, failed=True)
        stack = self.stack(found, choice.plan) | {"kind": asdict(Kind.of(shared.facts, pins))}
        stack["rebuilds"] = list(rebuilds(Case(shared.facts, pins, choice.plan), found.python, context))
        message = self.summary(choice.plan, has_gpus=bool(shared.facts.gpus)) + sharing
        if found.like:
            message += f"\nThe GPUs and the driver are simulated, as on {found.like}."
        if entry:
            message += "\nThe lock file decides the versions."
        variables = {"stack": stack | {"lock": entry and asdict(entry)}}
        return Result(message=message, data=data | {"stack": stack}, warnings=warnings, variables=variables)

    def stack(self, found: Survey, plan: Plan) -> dict[str, Any]:
        return asdict(plan) | {
            "for": self.goal,
            "arch_list": list(plan.arch_list),
            "interpreter": found.place.interpreter,
            "apex_chosen_ref": plan.apex_ref if self.apex_ref == AUTO else None,
            "pytorch_chosen_ref": plan.pytorch_ref if self.pytorch_ref == AUTO else None,
            "compiler_is_pinned": self.compiler != AUTO,
            "torch_before": found.python and torch_identity(found.python),
            "before": version_cells(found, self.goal),
        }

    def summary(self, plan: Plan, has_gpus: bool) -> str:
        cuda = plan.cuda and ("for the CPU" if plan.cuda == CPU else f"for CUDA {plan.cuda}")
        parts = {"Python": plan.python, "torch": plan.torch and f"{plan.torch} {cuda}", "nvcc from": plan.toolkit}
        parts |= {"architectures": " ".join(plan.arch_list), "apex": plan.apex_ref and plan.apex_ref[:12]}
        parts |= {"cuDNN from": plan.cudnn}
        text = ", ".join(f"{name} {value}" for name, value in parts.items() if value)
        guessed = plan.cuda not in (None, CPU) and not has_gpus and self.goal != "verify"
        if guessed:
            text += "\nNo GPU was found, so what is not pinned or installed is a default."
        return text

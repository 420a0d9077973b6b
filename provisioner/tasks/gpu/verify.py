import shlex
from typing import Any

from provisioner.builder.toolchain import Toolchain
from provisioner.environments.pip_comparison import needed_by
from provisioner.events import Row
from provisioner.frozen import frozen
from provisioner.probes.builds import torch_identity
from provisioner.probes.drift import Drift, read_drift
from provisioner.probes.python import Python
from provisioner.probes.survey import Survey, survey
from provisioner.probes.verdict import Verdict, judge_kernels, judge_own_torch, run_checks
from provisioner.remote.account import Account
from provisioner.stack.rules import compiled
from provisioner.stack.spec import Spec
from provisioner.stack.versions import CPU, series
from provisioner.tasks.base import Context, Missing, Probe, Query, Result, Stat, TaskError, arg, each, gather
from provisioner.tasks.conda.settings import InEnvironment, no_environment
from provisioner.tasks.gpu.activation import hook_paths
from provisioner.tasks.gpu.decision import Decision, PlanIsInstalled
from provisioner.tasks.gpu.simulation import NOT_RUN, simulated
from provisioner.tasks.gpu.variables import UNUSED_STACK, UNUSED_TOOLCHAIN, VerifyVariables
from provisioner.tasks.gpu.verify_packages import (
    built_by_others,
    is_absent,
    judge_by_recipes,
    judge_imports,
    names_to_import,
    without_checks,
)
from provisioner.tasks.gpu.version_table import NOTHING, label_of, version_cells
from provisioner.tasks.parts import Part


@frozen(kw_only=True)
class Verify(VerifyVariables, InEnvironment, Query):
    """Import each compiled module, run real kernels on each GPU, and show the versions before and after.

    A package that defines `provision_check(device)` has it called for the CPU and for each GPU.
    """

    shares_reads = True
    needs = (Part.CONDA, Part.PYTHON, Part.TORCH, Part.TOOLCHAIN, Part.PACKAGES)

    stack: dict[str, Any] = arg(**UNUSED_STACK)
    toolchain: dict[str, Any] = arg(**UNUSED_TOOLCHAIN)

    def query(self, context: Context) -> Probe[Result]:
        decision = context.earlier(Decision)
        spec = decision.spec if decision else Spec(only_look=True)
        gpu_stack = spec.torch != "ignored"
        place = yield from self.place(context)
        surveyed, drift = yield from gather(
            survey(context.account, place, gpu_stack=gpu_stack), read_drift(context.account, place.prefix)
        )
        found = simulated(surveyed, context)
        if not found.python:
            raise no_environment(place)
        verdict = Verdict(version_cells(found, gpu_stack=gpu_stack))
        before = decision.versions_before if decision else dict(verdict.cells)
        if toolchain := context.earlier(Toolchain):
            used = {"nvcc": toolchain.label, "compiler": toolchain.compiler_label}
            verdict.cells |= {name: label for name, label in used.items() if label}
        judge_builds(found, found.python, decision, verdict)
        verdict.failures += deleted_packages(found.python, spec)
        (verdict.failures if spec.only_look else verdict.warnings).extend(losses(drift))
        if lists_a_file(spec) and not context.earlier(PlanIsInstalled):
            verdict.warnings.append("env_file's packages were not installed: this playbook has no `env` task.")
        # environment.yaml makes generations with no torch. If one has lost its torch, the ledger has said so.
        may_lack_torch = spec.torch == "optional" or (
            spec.only_look and place.is_generation and drift and drift.has_ledger
        )
        has_torch = spec.torch != "ignored" and (found.python.torch or not may_lack_torch)
        if has_torch and context.is_quick:
            verdict.cells["kernel test"] = "not run (--exit-code)"
        elif has_torch:
            tools = toolchain or own_toolkit(found, found.python)
            try:
                yield from self.check(
                    found, found.python, spec, verdict, tools.for_checks(found.python, context.account.environment)
                )
            except TaskError as crash:
                if not verdict.failures:
                    raise
                verdict.failures.append(crash.message)  # after its likely cause
        if decision and decision.python_before:  # a package of somebody else's had no cell, and ours has replaced it
            others = decision.python_before.distributions
            before = {**{name: label_of(others[name]) for name in verdict.cells if name in others}, **before}
        rows = [Row(name, before.get(name, NOTHING), after) for name, after in verdict.cells.items()]
        return Result(
            message="\n".join(verdict.failures),
            failed=bool(verdict.failures),
            data={"versions": verdict.cells},
            warnings=verdict.warnings,
            versions=rows,
            activate="" if verdict.failures else (yield from activation_line(found, found.python, context.account)),
        )

    def check(
        self, found: Survey, python: Python, spec: Spec, verdict: Verdict, environment: dict[str, str]
    ) -> Probe[None]:
        if not python.torch:
            raise Missing(f'"{found.place.name}" has no torch', made_by=Part.TORCH, fix="pytorch.yaml installs it.")
        asked = self.packages_to_verify(spec.compiled, spec.only_look)
        if spec.only_look:
            asked += [package for package in built_by_others(python) if package.name not in {p.name for p in asked}]
        verdict.failures += [f"{package.name} is not installed" for package in asked if is_absent(package, python)]
        modules, packages = yield from names_to_import(python, asked, everything=spec.only_look)
        is_ours = found.facts.envs[found.place.name].torch_is_ours or python.receipt_of("torchvision")
        if is_ours and python.version_of("torchvision"):
            packages = list(dict.fromkeys([*packages, "torchvision"]))
        question = {"modules": modules, "packages": packages, "torchvision": bool(python.version_of("torchvision"))}
        answer = yield from run_checks(
            python.path, question | {"own_torch": bool(python.receipt_of("torch"))}, environment
        )
        if answer["own_torch"]:
            judge_own_torch(answer, verdict)
        judge_imports(answer, modules, verdict)
        if error := answer["torchvision_error"]:
            is_wanted = is_ours or spec.torchvision == "true"
            (verdict.failures if is_wanted else verdict.warnings).append(f"torchvision does not work: {error}")
        yield from judge_by_recipes(python, answer, asked, verdict)
        # Where Slurm hides the devices, the GPUs are known only from /proc, which gives no capability.
        visible = sum(bool(gpu.compute_capability) for gpu in found.facts.gpus or ())
        judge_kernels(answer, verdict, visible_gpus=0 if found.like else visible, has_cuda=python.torch.cuda != CPU)
        if found.like:
            verdict.cells["kernel test"] = NOT_RUN
        untested = without_checks(python, packages, answer)
        if untested and verdict.cells["kernel test"].startswith("passed"):
            verdict.cells["kernel test"] += f"; not run for {', '.join(untested)}, which has no provision_check"


def own_toolkit(found: Survey, python: Python) -> Toolchain:
    """The toolkit that an earlier run installed for this torch, which some packages look for when they are imported."""
    ours = [kit for kit in found.facts.toolkits or () if kit.origin == "provision"]
    cuda = python.torch and python.torch.cuda
    return Toolchain(cuda_home=next((kit.path for kit in ours if series(kit.version) == cuda), None))


def deleted_packages(python: Python, spec: Spec) -> list[str]:
    """The listed packages, and those that they need, of which only the metadata is left. Our builds are restored."""
    gone = [name for name, found in python.distributions.items() if not (found.whole or found.receipt)]
    needed = needed_by((item.text for item in spec.wanted.python), python) if gone else set()
    return [
        f"{name} is registered, but its folder is gone. Remove {python.distributions[name].metadata}, and run again."
        for name in gone
        if name in needed
    ]


def losses(drift: Drift | None) -> list[str]:
    """What we installed and is gone. A build of ours that is damaged is named with the other faults of builds."""
    changes = [change for change in drift.changes if change.is_loss] if drift and not drift.is_unfinished else []
    fix = "The playbook that installed it puts it back. If that was meant, run `provision env diff --accept`."
    return [f"{change}. {fix}" for change in changes if not (change.now and change.now.is_built)]


def lists_a_file(spec: Spec) -> bool:
    return any(
        item.where not in ("pip_packages", "conda_packages", "jupyter_kernel", "no_binary")
        for item in (*spec.wanted.conda, *spec.wanted.python)
    )


def judge_builds(found: Survey, python: Python, decision: Decision | None, verdict: Verdict) -> None:
    """Judge all that was compiled against torch, whichever playbook did so."""
    env = found.facts.envs[found.place.name]
    faults = [f"{fault.message} {fault.fix}" for fault in compiled.faults(env, found.place.name, not found.place.conda)]
    # preflight has already warned of what was so before the run.
    before = decision and decision.python_before
    is_news = not decision or (torch_identity(before) if before else None) != torch_identity(python)
    if not decision or decision.spec.torch != "ignored":
        verdict.failures += faults
    elif is_news:
        verdict.warnings += faults
    if is_news:
        verdict.warnings += [f"{doubt.message} {doubt.fix}" for doubt in compiled.doubts(env)]


def activation_line(found: Survey, python: Python, account: Account) -> Probe[str]:
    def shown(path: str) -> str:
        inside = path.startswith(f"{account.home}/")
        return f"~/{shlex.quote(path.removeprefix(f'{account.home}/'))}" if inside else shlex.quote(path)

    place = found.place
    if place.conda:
        return f"source {shown(f'{place.conda.path}/bin/activate')} {shlex.quote(place.name)}"
    scripts = [f"{python.bin}/activate"] if python.is_venv else []
    scripts.append(hook_paths(place)[0])
    present = [f"source {shown(file.path)}" for file in (yield from each(map(Stat, scripts))) if file]
    return " && ".join(present if python.is_venv else [*present, shown(python.path)])

import glob
import shlex
from dataclasses import dataclass
from typing import Any

from provisioner.builder.apex import ApexRecipe
from provisioner.events import Row
from provisioner.probes.builds import torch_identity
from provisioner.probes.python import Python
from provisioner.probes.survey import Survey, survey
from provisioner.probes.verdict import Verdict, judge_amp, judge_kernels, judge_own_torch, run_checks
from provisioner.remote.account import Account
from provisioner.stack.facts import CPU
from provisioner.stack.rules import compiled
from provisioner.stack.rules.environment import APEX_VERSION
from provisioner.tasks.base import Context, Glob, Missing, Probe, Query, Result, Stat, TaskError, arg, each
from provisioner.tasks.conda.settings import InEnvironment, no_environment
from provisioner.tasks.gpu.activation import hook_paths
from provisioner.tasks.gpu.checks import DEFAULT_EXTENSIONS, check_extensions
from provisioner.tasks.gpu.simulation import NOT_RUN, simulated
from provisioner.tasks.gpu.version_table import NOTHING, version_cells
from provisioner.tasks.parts import Part

KERNELS = {
    "amp_C": "FusedAdam",
    "fused_layer_norm_cuda": "FusedLayerNorm",
    "syncbn": "SyncBatchNorm",
}

GOALS = {"pytorch": "source", "torchvision": "source"}


@dataclass(frozen=True, kw_only=True)
class Verify(InEnvironment, Query):
    """Import each compiled module, run real kernels on each GPU, and show the versions before and after.

    A package that defines `provision_check(device)` has it called for the CPU and for each GPU.
    """

    shares_reads = True
    needs = (Part.CONDA, Part.PYTHON, Part.TORCH, Part.TOOLCHAIN, Part.PACKAGES)

    modules: list[str] = arg("Further modules that must import.", [], variable="extension_modules")
    apex_extensions: list[str] | None = arg(
        "apex's flags whose modules must import. By default, those that it was built with.",
        None,
        variable="apex_extensions",
        check=check_extensions,
    )
    amp: bool = arg("Train a step with apex.amp at O1 and O2.", False, variable="apex_amp")
    stack: dict[str, Any] = arg("What preflight found and chose.", {}, variable="stack")
    toolchain: dict[str, Any] = arg("What cuda_toolkit provided.", {}, variable="build_toolchain")

    @property
    def goal(self) -> str:
        return str(self.stack.get("for", "verify"))

    def query(self, context: Context) -> Probe[Result]:
        place = yield from self.place(context.account)
        found = simulated((yield from survey(context.account, place, gpu_stack=self.goal != "conda")), context)
        if not found.python:
            raise no_environment(place)
        verdict = Verdict(version_cells(found, self.goal))
        before = self.stack.get("before", dict(verdict.cells))
        used = {"nvcc": self.toolchain.get("label"), "compiler": self.toolchain.get("compiler_label")}
        verdict.cells |= {name: label for name, label in used.items() if label}
        self.judge_builds(found, verdict)
        if self.goal != "conda":
            try:
                yield from self.check(found, found.python, verdict)
            except TaskError as crash:
                if not verdict.failures:
                    raise
                verdict.failures.append(crash.message)  # after its likely cause
        rows = [Row(name, before.get(name, NOTHING), after) for name, after in verdict.cells.items()]
        return Result(
            message="\n".join(verdict.failures),
            failed=bool(verdict.failures),
            data={"versions": verdict.cells},
            warnings=verdict.warnings,
            versions=rows,
            activate="" if verdict.failures else (yield from activation_line(found, found.python, context.account)),
        )

    def judge_builds(self, found: Survey, verdict: Verdict) -> None:
        """Of all that was compiled against torch, whichever playbook did so."""
        env = found.facts.envs[found.place.name]
        faults = [
            f"{fault.message} {fault.fix}" for fault in compiled.faults(env, found.place.name, not found.place.conda)
        ]
        # conda.yaml answers for no torch, and preflight has already warned of what was so before the run.
        if self.goal != "conda":
            verdict.failures += faults
        elif self.torch_has_changed(found):
            verdict.warnings += faults
        if not self.stack or self.torch_has_changed(found):
            verdict.warnings += [f"{doubt.message} {doubt.fix}" for doubt in compiled.doubts(env)]

    def torch_has_changed(self, found: Survey) -> bool:
        return found.python is not None and self.stack.get("torch_before") != torch_identity(found.python)

    def wanted(self, python: Python) -> Probe[tuple[list[str], list[str]]]:
        """The compiled modules and the packages to import. A playbook answers only for what it builds."""
        receipts = [found.receipt for found in python.built if found.receipt]
        receipts = [
            receipt for receipt in receipts if self.goal in ("verify", GOALS.get(receipt["recipe"], receipt["recipe"]))
        ]
        modules, packages = ([name for receipt in receipts for name in receipt[key]] for key in ("modules", "packages"))
        # Only its torch need import; the others are tools, and parts that may have been left out.
        packages = [name for name in packages if name not in python.receipt_of("torch").get("packages", ())]
        if self.modules and self.goal in ("verify", "extension"):
            modules = self.modules + modules if self.goal == "verify" else self.modules
        asked = self.goal == "apex" or (self.goal == "verify" and (self.amp or self.apex_extensions is not None))
        if asked or (self.goal == "verify" and python.version_of("apex") == APEX_VERSION):
            packages.append("apex")
            modules += ApexRecipe.of(self.apex_extensions or [], False).modules
            # An apex that somebody else built has no receipt, so its usual modules are looked for.
            usual = ApexRecipe.of(DEFAULT_EXTENSIONS, False).modules
            files = yield from each(Glob(f"{glob.escape(python.site)}/{name}.*so") for name in usual)
            modules += [name for name, paths in zip(usual, files, strict=True) if paths]
        return list(dict.fromkeys(modules)), list(dict.fromkeys(packages))

    def check(self, found: Survey, python: Python, verdict: Verdict) -> Probe[None]:
        if not python.torch:
            raise Missing(f'"{found.place.name}" has no torch', made_by=Part.TORCH, fix="pytorch.yaml installs it.")
        modules, packages = yield from self.wanted(python)
        question = {"modules": modules, "packages": packages, "torchvision": bool(python.version_of("torchvision"))}
        answer = yield from run_checks(python.path, question | {"own_torch": bool(python.receipt_of("torch"))})
        if answer["own_torch"]:
            judge_own_torch(answer, verdict)
        broken = {name: error for name, error in answer["imports"].items() if error}
        for name, error in broken.items():
            # An extension's other packages, such as its tests, were not asked for.
            (verdict.failures if name in (*modules, "apex") else verdict.warnings).append(
                f"{name} does not import: {error}"
            )
        if error := answer["torchvision_error"]:
            ours = found.facts.envs[found.place.name].torch_is_ours or python.receipt_of("torchvision")
            (verdict.failures if ours else verdict.warnings).append(f"torchvision does not work: {error}")
        if modules:
            verdict.cells["imports"] = f"{len(set(modules) - set(broken))} of {len(modules)} compiled modules"
        if "apex" in packages and "apex" not in broken:
            if lacking := [f"{kernels} ({name})" for name, kernels in KERNELS.items() if name not in modules]:
                verdict.cells["kernels absent"] = ", ".join(lacking)
            yield from judge_amp(python.path, answer, verdict, wanted=self.amp)
        # Where Slurm hides the devices, the GPUs are known only from /proc, which gives no capability.
        visible = sum(bool(gpu.compute_capability) for gpu in found.facts.gpus or ())
        judge_kernels(answer, verdict, visible_gpus=0 if found.like else visible, has_cuda=python.torch.cuda != CPU)
        verdict.cells |= {"kernel test": NOT_RUN} if found.like else {}
        untested = [name for name in packages if name not in ("apex", "torchvision") and name not in answer["kernels"]]
        if untested and verdict.cells["kernel test"].startswith("passed"):
            verdict.cells["kernel test"] += f"; not run for {', '.join(untested)}, which has no provision_check"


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

import json
from dataclasses import dataclass
from functools import partial
from typing import Literal

from packaging.requirements import Requirement

from provisioner.builder.pip import install_beside_torch, pip_environment, unmet
from provisioner.probes.environment import Place, read_environment
from provisioner.probes.python import Python
from provisioner.remote.jobs import Job, JobState
from provisioner.stack.facts import CPU
from provisioner.stack.rules import compiled
from provisioner.stack.tables import torch_row
from provisioner.stack.versions import matches, numbers, series
from provisioner.store import RECEIPT_FORMAT
from provisioner.tasks.base import Change, Context, Diff, Host, Probe, Result, State, TaskError, arg, gather, known
from provisioner.tasks.conda.locked_pip import locked_pip_changes
from provisioner.tasks.conda.settings import ChangesEnvironment
from provisioner.tasks.conda.solver import Packages, Solver
from provisioner.tasks.gpu.checks import check_cuda
from provisioner.tasks.gpu.torch_sources import TorchBuild, conda_steps, pip_steps
from provisioner.tasks.parts import Part


@dataclass(frozen=True)
class Found:
    place: Place
    python: Python
    solver: Solver
    job: Job
    job_state: JobState
    mkl: Packages | None  # if the `pytorch` channel's torch has an MKL that is too new for it
    warnings: list[str]


def left_behind(place: Place) -> Probe[list[str]]:
    """Warnings of the compiled packages that don't suit the installed torch."""
    _, env = yield from read_environment(place)
    findings = [*compiled.faults(env, place.name, not place.conda), *compiled.doubts(env)]
    return [f"{finding.message} {finding.fix}" for finding in findings]


@dataclass(frozen=True, kw_only=True)
class Torch(ChangesEnvironment, State[Found]):
    """Install torch for a given CUDA, with its torchvision. A torch that already matches is kept."""

    provides = (Part.TORCH,)

    version: str = arg("A release, or a series such as 2.5.", variable="stack.torch")
    cuda: str = arg("The CUDA that it is built for, or `cpu`.", variable="stack.cuda", check=check_cuda)
    source: Literal["pip", "conda"] = arg("Where it comes from.", "pip", variable="torch_source")
    index_url: str | None = arg(
        "The index for torch and torchvision alone. `{variant}` in it stands for `cu124` or `cpu`.",
        None,
        variable="torch_index_url",
    )
    torchvision: Literal["auto", "true", "false"] = arg(
        "`auto` installs it whenever torch is installed.", "auto", variable="torchvision"
    )
    pins: list[str] = arg("What preflight says that it needs.", [], variable="stack.packages")

    @property
    def wanted_cuda(self) -> str:
        return CPU if self.cuda == CPU else series(self.cuda)

    def inspect(self, context: Context) -> Probe[Found]:
        place, python = yield from self.environment(context.account)
        solver = yield from self.solver(context.account, place.conda)
        job = Job.named(context.account, "torch", python.path, series(self.version), self.wanted_cuda)
        pins = [pin for pin in self.pins if pin.startswith("mkl") and place.conda]
        mkl = (yield from solver.want(place.prefix, pins, {})) if pins else None
        is_broken = mkl and "mkl" in mkl.prefix.records and mkl.unmet
        # Where there is a preflight, it has said this.
        state, warnings = yield from gather(job, known([]) if "stack" in context.scope else left_behind(place))
        return Found(place, python, solver, job, state, mkl if is_broken else None, warnings)

    def is_installed(self, python: Python) -> bool:
        torch = python.torch
        return bool(torch and matches(torch.version, self.version) and torch.cuda == self.wanted_cuda)

    def plan(self, found: Found) -> list[Change]:
        python, torch = found.python, found.python.torch
        guard, network = partial(self.refuse_if_in_use, place=found.place, python=python), found.solver.network
        if locked := locked_pip_changes(self.locked, found.place, python, network, self.index_url, guard):
            return locked
        wanted = f"torch {self.version} ({'CPU' if self.cuda == CPU else f'CUDA {self.wanted_cuda}'})"
        if not self.is_installed(python) or found.job_state.unfinished:
            diff = Diff("torch", f"torch {torch.version} (CUDA {torch.cuda})\n" if torch else "", f"{wanted}\n")
            return [Change(f"install {wanted} from {self.source}", partial(self.install, found), diff)]
        if self.torchvision == "true" and not python.version_of("torchvision"):
            return [Change("install torchvision", partial(self.install, found))]
        pins = [pin for pin in torch_row(self.version).needs if python.version_of(Requirement(pin).name)]
        if broken := unmet(pins, python):
            return [Change(f"install {' '.join(broken)}, as {wanted} needs", partial(self.pin, found, broken))]
        return [Change(f"{found.mkl.difference}, as {wanted} needs", partial(self.pin_mkl, found))] if found.mkl else []

    def refuse_if_blocked(self, found: Found, host: Host) -> None:
        self.refuse_if_in_use(host, found.place, found.python)

    def pin_mkl(self, found: Found, host: Host) -> None:
        self.refuse_if_in_use(host, found.place, found.python)
        if found.mkl:
            found.mkl.install(host)

    def install(self, found: Found, host: Host) -> None:
        python, place = found.python, found.place
        if self.source == "conda" and not place.conda:
            raise TaskError("torch_source is conda, but env_python has no conda", fix="Use -e torch_source=pip.")
        self.refuse_if_in_use(host, place, python)
        kept = self.is_installed(python)
        version = ".".join(map(str, numbers(python.torch.version if python.torch and kept else self.version)))
        # A torchvision that is left behind would no longer import.
        with_vision = self.torchvision != "false" or bool(python.version_of("torchvision"))
        build = TorchBuild(version, self.wanted_cuda, with_vision, repair=found.job_state.killed)
        if not kept:
            receipt = {"format": RECEIPT_FORMAT, "torch": version, "cuda": self.wanted_cuda}
            host.write(place.torch_receipt, json.dumps(receipt).encode())
        if found.job.rejoin(host, "the install of torch"):
            return
        environment = {**pip_environment(found.solver.network), **found.solver.environment, "PYTHONNOUSERSITE": None}
        if self.source == "conda":
            steps = conda_steps(build, host, python, found.solver)
            # conda would take a host with no driver to be unable to run a CUDA build.
            environment["CONDA_OVERRIDE_CUDA"] = "" if build.cuda == CPU else build.cuda
        else:
            steps = pip_steps(build, host, python, found.solver, self.index_url)
        found.job.complete(host, "the install of torch", steps, environment, python.prefix)

    def pin(self, found: Found, pins: list[str], host: Host) -> None:
        self.refuse_if_in_use(host, found.place, found.python)
        install_beside_torch(host, found.python, pins, found.solver.network)

    def describe(self, found: Found) -> Result:
        torch = found.python.torch
        return Result(data={"version": torch and torch.version, "cuda": torch and torch.cuda}, warnings=found.warnings)

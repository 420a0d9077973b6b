from dataclasses import replace
from typing import Literal

from provisioner.environments.target import Contents, Target
from provisioner.environments.torch import TorchBuild
from provisioner.frozen import frozen
from provisioner.probes.environment import Place, read_environment
from provisioner.stack.rules import compiled
from provisioner.stack.versions import CPU, series
from provisioner.tasks.base import Context, Diff, Part, Probe, Result, arg
from provisioner.tasks.conda.changing import HoldsContents
from provisioner.tasks.conda.channels import lock_entry
from provisioner.tasks.conda.settings import no_environment
from provisioner.tasks.conda.variables import TORCH_INDEX_URL, TORCH_SOURCE, TORCHVISION
from provisioner.tasks.gpu.checks import check_cuda
from provisioner.tasks.gpu.decision import Decision


def left_behind(place: Place) -> Probe[list[str]]:
    """Warnings of the compiled packages that don't suit the installed torch."""
    _, env = yield from read_environment(place)
    findings = [*compiled.faults(env, place.name, not place.conda), *compiled.doubts(env)]
    return [f"{finding.message} {finding.fix}" for finding in findings]


@frozen(kw_only=True)
class Torch(HoldsContents):
    """Install torch for a given CUDA, with its torchvision. A torch that already matches is kept."""

    provides = (Part.TORCH,)

    version: str = arg("A release, or a series such as 2.5.", variable="stack.torch")
    cuda: str = arg("The CUDA that it is built for, or `cpu`.", variable="stack.cuda", check=check_cuda)
    source: Literal["pip", "conda"] = arg(**TORCH_SOURCE)
    index_url: str | None = arg(**TORCH_INDEX_URL)
    torchvision: Literal["auto", "true", "false"] = arg(**TORCHVISION)
    pins: list[str] = arg("What preflight says that it needs.", [], variable="stack.packages")

    def inspect(self, context: Context) -> Probe[Target]:
        place = yield from self.place(context)
        cuda = CPU if self.cuda == CPU else series(self.cuda)
        contents = Contents(
            torch=TorchBuild(self.version, cuda, self.torchvision, self.source, self.index_url),
            conda_limits=tuple(pin for pin in self.pins if pin.startswith("mkl")),
            lock=lock_entry(context),
            torch_index_url=self.index_url,
        )
        target = yield from self.read(context, place, contents)
        if not target.python:
            raise no_environment(place)
        # Where there is a preflight, it has said this.
        return target if context.earlier(Decision) else replace(target, warnings=(yield from left_behind(place)))

    def diff(self, found: Target) -> Diff | None:
        wanted, old = found.contents.torch, found.python and found.python.torch
        if not wanted or wanted.is_in(found.python):
            return None
        return Diff("torch", f"torch {old.version} (CUDA {old.cuda})\n" if old else "", f"{wanted}\n")

    def describe(self, found: Target) -> Result:
        torch = found.python and found.python.torch
        return Result(data={"version": torch and torch.version, "cuda": torch and torch.cuda}, warnings=found.warnings)

"""One build: what goes into it, and the names that follow from that."""

import glob
from dataclasses import dataclass
from typing import Any

from provisioner.build.recipe import Recipe, Setting
from provisioner.build.source import Revision
from provisioner.probes.python import Python
from provisioner.remote.account import Account
from provisioner.remote.jobs import Job
from provisioner.remote.network import Network
from provisioner.remote.probe import Probe, each
from provisioner.remote.reads import Glob
from provisioner.stack.versions import series
from provisioner.store import RECEIPT_FORMAT, short_hash


def torch_identity(python: Python) -> str | None:
    """One version can be several binaries."""
    installed = python.distributions.get("torch")
    suffix = " (conda)" * bool(installed and installed.installer == "conda")
    if receipt := python.receipt_of("torch"):
        suffix = f" (build {short_hash(receipt['inputs'])[:8]})"
    return python.torch.version + suffix if python.torch else None


@dataclass(frozen=True)
class Build:
    account: Account
    recipe: Recipe
    repo: str
    ref: str
    revision: Revision
    setting: Setting
    jobs: int
    build_dir: str
    network: Network
    slurm: list[str] | None = None  # sbatch's options, if it is to go through Slurm

    @property
    def python(self) -> Python:
        return self.setting.python

    @property
    def architectures(self) -> list[str]:
        return list(self.setting.arch_list) if self.recipe.uses_cuda else []

    @property
    def inputs(self) -> dict[str, Any]:
        """What is installed is rebuilt when one of these changes, and only then."""
        found = {
            "source": self.revision.identity,
            "torch": torch_identity(self.python),
            "cuda": self.setting.cuda,
            "python": series(self.python.version),
            "flags": list(self.recipe.options),
            "architectures": self.architectures,
        }
        return (
            found if self.recipe.needs_torch else found | {"torch": None, "cudnn": self.setting.toolchain.cudnn_include}
        )

    def name_with(self, *more: Any) -> str:
        platform = [self.python.abi, self.account.machine, self.account.glibc, self.setting.toolchain.compiler_label]
        return short_hash([self.recipe.name, self.repo, self.ref, self.inputs, platform, *more])

    @property
    def fingerprint(self) -> str:
        """Names the wheel. It also has what decides whether the wheel would load somewhere else."""
        tools, torch = self.setting.toolchain, self.python.torch
        if not self.recipe.needs_torch:
            # PyTorch finds its libraries by the paths that they had, and may link any of the system's.
            return self.name_with(self.python.prefix, tools.cuda_home, list(tools.prefixes), tools.magma)
        return self.name_with(torch.cxx11_abi) if torch and torch.cxx11_abi is not None else self.name_with()

    @property
    def receipt(self) -> dict[str, Any]:
        source: dict[str, Any] = {"repo": self.repo, "ref": self.ref, "commit": self.revision.commit}
        source |= {"substituted": self.revision.substituted}
        return {"format": RECEIPT_FORMAT, "recipe": self.recipe.name, **source, "inputs": self.inputs}

    @property
    def work(self) -> str:
        return f"{self.build_dir}/work/{self.fingerprint}"

    @property
    def source(self) -> str:
        return f"{self.work}/source"

    @property
    def job(self) -> Job:
        return Job.named(self.account, self.recipe.name, self.fingerprint)

    def wheel_folder(self, account: Account) -> str:
        return f"{account.folders.cache}/wheels/{self.fingerprint}"

    def find_wheel(self, account: Account) -> Probe[str | None]:
        """Hosts also hold wheels under names that leave out torch's ABI."""
        folders = (f"{account.folders.cache}/wheels/{name}" for name in (self.fingerprint, self.name_with()))
        found = yield from each(Glob(f"{glob.escape(folder)}/*.whl") for folder in folders)
        return next((path for paths in found for path in paths), None)

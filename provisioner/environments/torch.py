"""One build of torch, as requirements for pip's indexes or for conda's channels."""

from typing import Literal

from provisioner.frozen import frozen
from provisioner.probes.python import Python
from provisioner.remote.account import Account
from provisioner.stack.tables import Torch, is_torchvision_for_another, torch_row
from provisioner.stack.versions import CPU, matches, older, variant_of

PYTORCH_INDEX = "https://download.pytorch.org/whl/{variant}"
# Only these come from torch's index, which also serves stale copies of other packages.
FAMILY = ("torch", "torchvision", "torchaudio")
# A file that lists one of these has said itself which torch conda is to install.
CONDA_NAMES = ("pytorch", "pytorch-gpu", "pytorch-cpu")
# conda's packages of torch, which must go when pip's comes.
IN_CONDA = ("pytorch", "libtorch", "torchvision")


def torch_index(named: str | None, cuda: str) -> str:
    return (named or PYTORCH_INDEX).replace("{variant}", variant_of(cuda))


@frozen
class TorchBuild:
    version: str  # a release, or a series
    cuda: str
    torchvision: Literal["auto", "true", "false"] = "auto"  # `auto` installs it whenever torch is installed
    source: str = "pip"
    index_url: str | None = None

    def __str__(self) -> str:
        return f"torch {self.version} ({'CPU' if self.cuda == CPU else f'CUDA {self.cuda}'})"

    @property
    def row(self) -> Torch:
        return torch_row(self.version)

    @property
    def release(self) -> str:
        """Without the local label, which an installed one's version may have."""
        return list(self.row.releases)[-1] if self.version == self.row.version else self.version.partition("+")[0]

    @property
    def variant(self) -> str:
        return variant_of(self.cuda)

    def is_in(self, python: Python | None) -> bool:
        torch = python and python.torch
        return bool(torch and matches(torch.version, self.version) and torch.cuda == self.cuda)

    def brings_torchvision(self, python: Python | None) -> bool:
        """Whether torchvision is to be installed now. One that was left behind by its torch would no longer import."""
        found = python.version_of("torchvision") if python else None
        if not (python and self.is_in(python)):
            return self.torchvision != "false" or bool(found)
        if self.torchvision != "true" or python.receipt_of("torchvision"):
            return False
        return not found or is_torchvision_for_another(found, self.release, self.cuda)

    def index(self, account: Account) -> str | None:
        """The index that has this build, if the host's usual one does not."""
        is_usual = self.cuda == self.row.on(account.machine).pypi or account.system == "Darwin"
        return None if is_usual and not self.index_url else torch_index(self.index_url, self.cuda)

    def requirement(self, name: str, local: str = "") -> str:
        """The release of one of torch's family that goes with it. `===`, since `==2.5.1` would take 2.5.1+cpu too."""
        paired = {"torch": self.release, "torchvision": self.row.releases.get(self.release)}
        # torchaudio was numbered as torch is from 2.0 to 2.11.
        if not older(self.release, "2.0") and not older("2.11", self.release):
            paired["torchaudio"] = self.release
        return f"{name}==={paired[name]}{local}" if paired.get(name) else name

    @property
    def companions(self) -> list[str]:
        # torch warns on every import without NumPy, but does not ask for it.
        return ["numpy", *self.row.needs]

    def conda_specs(self, with_torchvision: bool) -> tuple[list[str], list[str]]:
        """The channels to add, and the packages."""
        row, vision = self.row, ["torchvision"] if with_torchvision else []
        if self.cuda in row.conda_forge or not (row.in_pytorch_channel and self.cuda in (*row.cuda, CPU)):
            flavour = self.variant.replace("cu", "cuda")
            return [], [f"pytorch[version='{self.version}.*',build='{flavour}*']", *vision, *self.companions]
        runtime = f"{'cudatoolkit' if older(self.version, '1.13') else 'pytorch-cuda'}={self.cuda}"
        packages = [f"pytorch::{name}" for name in (f"pytorch={self.version}", *vision)]
        # MKL 2024.1 dropped a symbol that these builds need.
        extra = ["cpuonly" if self.cuda == CPU else runtime, "mkl<2024.1"]
        return ["pytorch", "nvidia"], [*packages, *extra, *self.companions]

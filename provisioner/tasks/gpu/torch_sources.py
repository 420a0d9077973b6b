"""The commands that install one build of torch, from pip's indexes or conda's channels."""

import glob
from dataclasses import dataclass

from provisioner.builder.pip import pip_argv, pip_environment, torch_index, variant_of
from provisioner.errors import TaskError
from provisioner.probes.conda import read_prefix
from provisioner.probes.python import Python
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job
from provisioner.remote.reads import Glob
from provisioner.stack.facts import CPU
from provisioner.stack.tables import Torch, torch_row
from provisioner.stack.versions import older
from provisioner.store import short_hash
from provisioner.tasks.conda.solver import Solver

Steps = list[list[str]]


@dataclass(frozen=True)
class TorchBuild:
    version: str
    cuda: str
    torchvision: bool
    repair: bool  # an install was killed, so files may be missing behind a record

    @property
    def row(self) -> Torch:
        return torch_row(self.version)

    @property
    def release(self) -> str:
        return list(self.row.releases)[-1] if self.version == self.row.version else self.version

    @property
    def variant(self) -> str:
        return variant_of(self.cuda)

    def requirements(self, local: str = "") -> list[str]:
        """`===`, since `==2.5.1` would also take 2.5.1+cpu."""
        vision = self.row.releases.get(self.release)
        wanted = [f"torch==={self.release}{local}", f"torchvision==={vision}{local}" if vision else "torchvision"]
        return wanted[: 1 + self.torchvision]

    @property
    def companions(self) -> list[str]:
        # torch warns on every import without NumPy, but does not ask for it.
        return ["numpy", *self.row.needs]


def download_wheels(
    build: TorchBuild, host: Host, python: Python, solver: Solver, index: str, folder: str
) -> list[str]:
    """Only torch's own packages come from its index, which also serves stale copies of others."""
    download = pip_argv(python, "download", "--no-deps", "--dest", folder)
    environment = pip_environment(solver.network) | {"PIP_INDEX_URL": index}

    def fetch(local: str) -> None:
        job = Job.named(host.account, "download", folder, local)
        job.complete(host, "the download of torch", [[*download, *build.requirements(local)]], environment, folder)

    try:
        fetch(f"+{build.variant}")
    except TaskError:
        # Mirrors of PyPI, and PyTorch's own old and Arm wheels, leave the variant out of the version.
        if build.cuda != build.row.pypi and host.account.machine == "x86_64":
            raise
        fetch("")
    return host.read(Glob(f"{glob.escape(folder)}/*.whl"))


def pip_steps(build: TorchBuild, host: Host, python: Python, solver: Solver, index: str | None) -> Steps:
    on_pypi = build.cuda == build.row.pypi or host.account.system == "Darwin"
    folder = f"{host.account.folders.cache}/downloads/{short_hash([python.path, build.release, build.cuda])}"
    wanted, steps = build.requirements(), []
    if index or not on_pypi:
        wanted = download_wheels(build, host, python, solver, torch_index(index, build.cuda), folder)
    records = host.read(read_prefix(python.prefix)).records
    if solver.root and (old := [name for name in ("pytorch", "libtorch", "torchvision") if name in records]):
        # Fetched first, so that the old torch goes only when the new one is sure to come.
        steps.append(pip_argv(python, "download", "--no-deps", "--dest", folder, *wanted))
        steps.append([*solver.command(host, "remove", python.prefix), "--force", *old])
    # Two builds of one release can have one version.
    if build.repair or (python.torch and python.torch.cuda != build.cuda):
        steps.append(pip_argv(python, "install", "--force-reinstall", "--no-deps", *wanted))
    steps.append(pip_argv(python, "install", *wanted, *build.companions))
    return [*steps, ["rm", "-rf", folder]]


def conda_specs(build: TorchBuild) -> tuple[list[str], list[str]]:
    """The channels to add, and the packages."""
    row, vision = build.row, ["torchvision"] if build.torchvision else []
    if build.cuda in row.conda_forge or not (row.in_pytorch_channel and build.cuda in (*row.cuda, CPU)):
        flavour = build.variant.replace("cu", "cuda")
        return [], [f"pytorch[version='{build.version}.*',build='{flavour}*']", *vision, *build.companions]
    runtime = f"{'cudatoolkit' if older(build.version, '1.13') else 'pytorch-cuda'}={build.cuda}"
    packages = [f"pytorch::{name}" for name in (f"pytorch={build.version}", *vision)]
    # MKL 2024.1 dropped a symbol that these builds need.
    extra = ["cpuonly" if build.cuda == CPU else runtime, "mkl<2024.1"]
    return ["pytorch", "nvidia"], [*packages, *extra, *build.companions]


def conda_steps(build: TorchBuild, host: Host, python: Python, solver: Solver) -> Steps:
    channels, specs = conda_specs(build)
    flags = ["--force-reinstall"] if build.repair else []
    install = [*solver.install_command(host, python.prefix, channels), *flags, *specs]
    found = (python.distributions.get(name) for name in ("torch", "torchvision"))
    from_pip = [old.name for old in found if old and old.installer == "pip"]
    if from_pip and "pytorch" not in host.read(read_prefix(python.prefix)).records:
        return [[*install, "--download-only"], pip_argv(python, "uninstall", "--yes", *from_pip), install]
    return [install]

"""One build: its fingerprint, the job that makes its wheel, and the install."""

import glob
import json
from dataclasses import dataclass
from typing import Any

from provisioner.build.pip import install_beside_torch, keeping_torch, pip_argv, pip_environment, unmet
from provisioner.build.recipe import Invocation, Recipe
from provisioner.build.source import Revision
from provisioner.build.toolchain import Toolchain
from provisioner.errors import TaskError
from provisioner.probes.python import InstalledTorch, Python
from provisioner.probes.scripts import source_of
from provisioner.probes.toolkit import HEADERS
from provisioner.remote.account import Account
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job, JobState
from provisioner.remote.network import Network
from provisioner.remote.probe import Probe, each
from provisioner.remote.reads import Glob, Run, Stat
from provisioner.stack.tables import torch_row
from provisioner.stack.versions import series
from provisioner.store import RECEIPT_FORMAT, short_hash

SCRIPTS = ("build_wheel", "compile_together", "seal_wheel")
# Beyond torch's own needs, what apex's contrib extensions include.
LIBRARY_HEADERS = (*HEADERS, "curand_kernel.h", "cudnn.h", "nccl.h", "cufile.h")


@dataclass(frozen=True)
class Build:
    account: Account
    recipe: Recipe
    repo: str
    ref: str
    revision: Revision
    python: Python
    torch: InstalledTorch
    toolchain: Toolchain
    arch_list: tuple[str, ...]
    jobs: int
    build_dir: str
    network: Network

    @property
    def inputs(self) -> dict[str, Any]:
        """What is installed is rebuilt when one of these changes, and only then."""
        installed = self.python.distributions.get("torch")
        from_conda = bool(installed and installed.installer == "conda")  # the same version, with another C++ ABI
        return {
            "source": self.revision.identity,
            "torch": self.torch.version + " (conda)" * from_conda,
            "cuda": self.torch.cuda,
            "python": series(self.python.version),
            "flags": list(self.recipe.options),
            "architectures": list(self.arch_list) if self.recipe.uses_cuda else [],
        }

    @property
    def fingerprint(self) -> str:
        """Names the wheel. It also has what decides whether the wheel would load somewhere else."""
        platform = [self.python.abi, self.account.machine, self.account.glibc, self.toolchain.compiler_label]
        return short_hash([self.recipe.name, self.repo, self.ref, self.inputs, platform])

    @property
    def receipt(self) -> dict[str, Any]:
        source: dict[str, Any] = {"repo": self.repo, "ref": self.ref, "commit": self.revision.commit}
        source |= {"substituted": self.revision.substituted}
        return {"format": RECEIPT_FORMAT, "recipe": self.recipe.name, **source, "inputs": self.inputs}

    @property
    def work(self) -> str:
        return f"{self.build_dir}/work/{self.fingerprint}"

    @property
    def wheel_folder(self) -> str:
        return f"{self.account.folders.cache}/wheels/{self.fingerprint}"

    @property
    def job(self) -> Job:
        return Job.named(self.account, self.recipe.name, self.fingerprint)

    def find_wheel(self) -> Probe[str | None]:
        return next(iter((yield from Glob(f"{glob.escape(self.wheel_folder)}/*.whl"))), None)

    def prepare(self, host: Host) -> Invocation:
        """Each build has its own copy of the source, so no object of another torch is ever linked in."""
        source = f"{self.work}/source"
        if not host.read(Stat(source)):
            host.remove(self.work)
            host.make_folder(self.work)
            self.revision.place(host, f"{source}.part", self.recipe.submodules)
            host.rename(f"{source}.part", source)
        if not any(host.read(each(Stat(f"{source}/{name}") for name in ("setup.py", "pyproject.toml")))):
            raise TaskError(f"{self.repo} has neither setup.py nor pyproject.toml, so it can't be built")
        return host.read(self.recipe.invocation(source))

    def environment(self, host: Host, invocation: Invocation) -> dict[str, str | None]:
        def joined(name: str, folders: list[str]) -> str | None:
            return ":".join(filter(None, [*folders, self.account.environment.get(name)])) or None

        includes = host.read(self.toolchain.includes(self.python, LIBRARY_HEADERS))
        # Flags that the account happens to export would change the wheel but not its fingerprint.
        stray = dict.fromkeys(name for name in host.session.greeting["environment"] if name.startswith("APEX_"))
        return {
            **stray,
            **pip_environment(self.network),
            **self.toolchain.variables,
            **invocation.environment,
            "PATH": joined("PATH", [self.python.bin, *self.toolchain.programs]),
            "CPATH": joined("CPATH", includes),
            "MAX_JOBS": str(self.jobs),
            "TORCH_CUDA_ARCH_LIST": ";".join(self.arch_list) or None,
        }

    def install_tools(self, host: Host) -> None:
        """setup.py imports these, and declares none of them."""
        path = f"{self.python.bin}:{self.account.environment.get('PATH', '')}"
        needs_ninja = self.recipe.compiles and not host.read(Run(["ninja", "--version"], environment={"PATH": path})).ok
        pins = [pin for pin in torch_row(self.torch.version).needs if pin.startswith("setuptools")]
        if tools := unmet(["setuptools", "wheel", "packaging", *pins, *["ninja"] * needs_ninja], self.python):
            install_beside_torch(host, self.python, tools, self.network)

    def compile(self, host: Host, invocation: Invocation) -> JobState:
        order = {"receipt": self.receipt, "modules": self.recipe.modules, "compiles": self.recipe.compiles}
        order |= {"jobs": self.jobs, "wheel_folder": self.wheel_folder, "flags": invocation.flags}
        order |= {"slow_first": invocation.slow_first, "pretend_nvcc": invocation.pretend_nvcc}
        for name in SCRIPTS:
            host.write(f"{self.work}/{name}.py", source_of(__package__, name).encode())
        step = [self.python.path, f"{self.work}/build_wheel.py", json.dumps(order)]
        what = f"the build of {self.recipe.name}"
        return self.job.complete(host, what, [step], self.environment(host, invocation), self.work)

    def install(self, host: Host, wheel: str) -> None:
        # pip would skip a wheel whose version is installed, and every apex calls itself 0.1.
        replace = pip_argv(self.python, "install", "--force-reinstall", "--no-deps", "--no-index", wheel)
        requirements = pip_argv(self.python, "install", wheel, *keeping_torch(self.python))
        job = Job.named(self.account, "install", self.python.path, self.fingerprint)
        what = f"the install of {self.recipe.name}"
        job.complete(host, what, [requirements, replace], pip_environment(self.network), self.python.prefix)
        host.remove(self.work)

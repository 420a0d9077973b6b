"""The variables that pin versions, as the arguments of a task."""

from dataclasses import dataclass
from typing import Any, Literal

from provisioner.builder.pytorch import VERSION_FILES, is_off, parse_options, version_in
from provisioner.builder.source import is_url
from provisioner.language.scope import Scope
from provisioner.stack import tables
from provisioner.stack.facts import CPU
from provisioner.stack.pins import Goal, Pins
from provisioner.stack.versions import series
from provisioner.tasks.base import HostPath, InputError, arg
from provisioner.tasks.conda.conda_env import check_python
from provisioner.tasks.conda.settings import InEnvironment
from provisioner.tasks.gpu.checks import (
    AUTO,
    DEFAULT_EXTENSIONS,
    check_architectures,
    check_cuda,
    check_extensions,
    check_jobs,
    check_options,
    check_place,
    check_source,
    check_torch,
    source_folder,
    split_architectures,
)


@dataclass(frozen=True, kw_only=True)
class Pinned(InEnvironment):
    goal: Goal = arg("What the playbook goes on to do.", "apex", names=("for",))
    python_version: str = arg("The environment's Python.", AUTO, variable="python_version", check=check_python)
    torch_version: str = arg("A release, or a series such as 2.5.", AUTO, variable="torch_version", check=check_torch)
    cuda_version: str = arg(
        "The CUDA that torch is built for, or `cpu`.", AUTO, variable="cuda_version", check=check_cuda
    )
    torch_source: Literal["pip", "conda"] = arg("Where torch comes from.", "pip", variable="torch_source")
    arch_list: list[str] = arg(
        "GPU architectures to compile for.", [AUTO], variable="arch_list", check=check_architectures
    )
    max_jobs: str = arg("Compilers that run at once.", AUTO, variable="max_jobs", check=check_jobs)
    cuda_toolkit: HostPath = arg("`system`, `conda` or a path.", AUTO, variable="cuda_toolkit", check=check_place)
    compiler: HostPath = arg("`system`, `conda` or the path of a g++.", AUTO, variable="compiler", check=check_place)
    accept_cuda_eula: bool = arg("Accept NVIDIA's licence for a toolkit's runfile.", False, variable="accept_cuda_eula")
    apex_ref: str = arg("A branch, tag or commit.", AUTO, variable="apex_ref")
    apex_extensions: list[str] = arg(
        "apex's build flags; `[]` is Python only.",
        DEFAULT_EXTENSIONS,
        variable="apex_extensions",
        check=check_extensions,
    )
    apex_amp: bool = arg("Ask for a ref that still has apex.amp, and train with it.", False, variable="apex_amp")
    cudnn: HostPath = arg("`system`, `conda`, or the folder of a cuDNN.", AUTO, variable="cudnn", check=check_place)
    pytorch_repo: str | None = arg("PyTorch's source.", None, variable="pytorch_repo", check=check_source)
    pytorch_ref: str = arg("A branch, tag or commit.", AUTO, variable="pytorch_ref")
    pytorch_options: Any = arg("Variables of its build.", None, variable="pytorch_options", check=check_options)
    conda_source: str = arg("Where conda comes from.", "miniconda", variable="conda_source")
    conda_installer: str | None = arg("Another installer.", None, variable="conda_installer")

    def try_out(self, scope: Scope) -> None:
        tables.check_own()
        if self.turns_off("USE_CUDA") and self.cuda_version not in (AUTO, CPU):
            raise InputError(f"pytorch_options turns CUDA off, but cuda_version is {self.cuda_version}")

    def turns_off(self, option: str) -> bool:
        return self.goal == "source" and is_off(parse_options(self.pytorch_options), option)

    def source_version(self, scope: Scope) -> str | None:
        """A folder on the controller can be asked before any host is."""
        if self.goal != "source" or not self.pytorch_repo or is_url(self.pytorch_repo) or self.pytorch_ref != AUTO:
            return None
        files = [source_folder(self.pytorch_repo, scope) / name for name in VERSION_FILES]
        return next(
            filter(None, (version_in(file.read_text(errors="replace")) for file in files if file.is_file())), None
        )

    def pins(self, env: str, scope: Scope) -> Pins:
        def pinned(value: str) -> str | None:
            return None if value == AUTO else value.rstrip("/")

        cuda = CPU if self.turns_off("USE_CUDA") else pinned(self.cuda_version)
        return Pins(
            goal=self.goal,
            env=env,
            env_is_fixed=bool(self.env_python),
            python_version=pinned(self.python_version),
            torch_version=pinned(self.torch_version),
            cuda_version=series(cuda) if cuda and cuda != CPU else cuda,
            torch_source=self.torch_source,
            arch_list=split_architectures(self.arch_list) or None,
            max_jobs=None if self.max_jobs == AUTO else int(self.max_jobs),
            cuda_toolkit=pinned(self.cuda_toolkit),
            compiler=pinned(self.compiler),
            accept_cuda_eula=self.accept_cuda_eula,
            apex_ref=pinned(self.apex_ref),
            apex_extensions=tuple(self.apex_extensions),
            apex_amp=self.apex_amp,
            cudnn=pinned(self.cudnn),
            uses_cudnn=not self.turns_off("USE_CUDNN"),
            conda_source=None if self.conda_installer else self.conda_source,
            pytorch_ref=pinned(self.pytorch_ref) if self.goal == "source" else None,
            source_version=self.source_version(scope),
            source_is_named=bool(self.pytorch_repo),
        )

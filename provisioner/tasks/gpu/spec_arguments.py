"""preflight's arguments, and the Spec that they make."""

from dataclasses import replace
from typing import Any, Literal

from provisioner.builder.hooks.pytorch import VERSION_FILES, is_off, parse_options, version_in
from provisioner.builder.source import is_url
from provisioner.env_files.model import EnvFile
from provisioner.frozen import frozen
from provisioner.language.scope import Scope
from provisioner.stack import recipes, tables
from provisioner.stack.facts import Facts
from provisioner.stack.plan import Finding, warn
from provisioner.stack.rules.candidate import installed
from provisioner.stack.spec import Package, Spec, TorchNeed
from provisioner.stack.versions import CPU, series
from provisioner.stack.wanted import Listed, Wanted
from provisioner.tasks.base import HostPath, InputError, arg
from provisioner.tasks.conda.channels import ACCEPT_ANACONDA_TERMS, check_terms
from provisioner.tasks.conda.conda_env import check_python
from provisioner.tasks.conda.settings import InEnvironment
from provisioner.tasks.conda.variables import (
    CONDA_INSTALLER,
    CONDA_PACKAGES,
    CONDA_SOURCE,
    JUPYTER_KERNEL,
    TORCH_INDEX_URL,
    TORCH_SOURCE,
    TORCHVISION,
)
from provisioner.tasks.gpu import variables
from provisioner.tasks.gpu.checks import (
    AUTO,
    check_architectures,
    check_cuda,
    check_jobs,
    check_place,
    check_source,
    check_torch,
    source_folder,
    split_architectures,
)
from provisioner.tasks.gpu.env_file import check_env_file, environment_name, load_env_file
from provisioner.tasks.gpu.listed_packages import Sorter, check_package_options, listed_from, parse_package_options
from provisioner.tasks.gpu.listed_pins import with_file_pins, with_listed_torch
from provisioner.tasks.gpu.misspelt import misspelt_pins
from provisioner.tasks.gpu.no_binary import with_no_binary
from provisioner.tasks.gpu.variables import PackageVariables, unless_auto

Goal = Literal["conda", "torch", "apex", "extension", "source", "verify", "environment"]
# Torch is needed for any other goal.
TORCH_NEEDS: dict[Goal, TorchNeed] = {"conda": "ignored", "environment": "optional"}


@frozen(kw_only=True)
class SpecArguments(PackageVariables, InEnvironment):
    goal: Goal = arg("What the playbook goes on to do.", "apex", names=("for",))
    env_file: str | None = arg(
        "An environment.yml, requirements.txt, pylock.toml or pyproject.toml on the controller.",
        None,
        variable="env_file",
        check=check_env_file,
    )
    conda_packages: list[str] = arg(**CONDA_PACKAGES)
    accept_anaconda_terms: bool = arg(**ACCEPT_ANACONDA_TERMS)
    pip_packages: list[str] = arg(
        "Python packages for the environment: requirements, URLs, or paths on the host.", [], variable="pip_packages"
    )
    package_options: dict[str, Any] = arg(
        "For each package to compile, by name: `source`, `ref`, `variables`, `modules` and `prebuilt`.",
        {},
        variable="package_options",
        check=check_package_options,
    )
    no_binary: list[str] = arg(
        "Packages to compile here, whatever wheel or copy there is: a requirement, or `NAME @ URL` of git or a folder.",
        [],
        variable="no_binary",
    )
    wheel_indexes: list[str] = arg(
        "Indexes, pages or folders on the host with wheels of compiled packages. `{variant}` stands for `cu124`.",
        [],
        variable="wheel_indexes",
    )
    jupyter_kernel: bool = arg(**JUPYTER_KERNEL)
    python_version: str = arg("The environment's Python.", AUTO, variable="python_version", check=check_python)
    torch_version: str = arg("A release, or a series such as 2.5.", AUTO, variable="torch_version", check=check_torch)
    cuda_version: str = arg(
        "The CUDA that torch is built for, or `cpu`.", AUTO, variable="cuda_version", check=check_cuda
    )
    torch_source: Literal["pip", "conda"] = arg(**TORCH_SOURCE)
    torch_index_url: str | None = arg(**TORCH_INDEX_URL)
    torchvision: Literal["auto", "true", "false"] = arg(**TORCHVISION)
    arch_list: list[str] = arg(
        "GPU architectures to compile for.", [AUTO], variable="arch_list", check=check_architectures
    )
    max_jobs: str = arg("Compilers that run at once.", AUTO, variable="max_jobs", check=check_jobs)
    cuda_toolkit: HostPath = arg("`system`, `conda` or a path.", AUTO, variable="cuda_toolkit", check=check_place)
    compiler: HostPath = arg("`system`, `conda` or the path of a g++.", AUTO, variable="compiler", check=check_place)
    accept_cuda_eula: bool = arg(**variables.ACCEPT_CUDA_EULA)
    cudnn: HostPath = arg("`system`, `conda`, or the folder of a cuDNN.", AUTO, variable="cudnn", check=check_place)
    conda_source: str = arg(**CONDA_SOURCE)
    conda_installer: str | None = arg(**CONDA_INSTALLER)

    def try_out(self, scope: Scope) -> None:
        tables.check_own()
        recipes.check_own()
        if self.turns_off("USE_CUDA") and self.cuda_version not in (AUTO, CPU):
            raise InputError(f"pytorch_options turns CUDA off, but cuda_version is {self.cuda_version}")
        if self.pytorch_repo and self.goal == "source":
            check_source(self.pytorch_repo, {}, scope)
        own = {package.name for package in self.goals_packages(scope)}
        for package in self.spec(self.env_python or self.environment_name(scope), scope).compiled:
            # A goal's own package has a task that checks its source, which an earlier task may yet make.
            if package.source and package.name not in own:
                check_source(package.source, {}, scope)

    def file(self, scope: Scope) -> EnvFile | None:
        return load_env_file(self.env_file, scope) if self.env_file else None

    def environment_name(self, scope: Scope) -> str:
        return environment_name(self.env_name, None if self.env_python else self.file(scope), scope)

    def turns_off(self, option: str) -> bool:
        """Whether this is a build of PyTorch whose options turn this one off."""
        return self.goal == "source" and is_off(parse_options(self.pytorch_options), option)

    def folders_version(self, scope: Scope) -> str | None:
        """The version of PyTorch in a folder on the controller, which can be read before any host is."""
        if not self.pytorch_repo or is_url(self.pytorch_repo) or self.pytorch_ref != AUTO:
            return None
        files = [source_folder(self.pytorch_repo, scope) / name for name in VERSION_FILES]
        versions = (version_in(file.read_text(errors="replace")) for file in files if file.is_file())
        return next(filter(None, versions), None)

    def goals_packages(self, scope: Scope) -> tuple[Package, ...]:
        """The packages that the playbook builds whatever else is listed."""
        if self.goal == "source":
            options = tuple(parse_options(self.pytorch_options).items())
            torch = replace(self.package_of("pytorch"), variables=options, version=self.folders_version(scope))
            return (torch, self.package_of("torchvision")) if self.torchvision == "true" else (torch,)
        if self.goal == "extension":
            return (replace(self.package_of("extension"), modules=tuple(self.extension_modules)),)
        return (self.package_of(self.goal),) if self.goal == "apex" else ()

    def pins(self, env: str) -> Spec:
        """The spec that has only what the variables pin."""
        cuda = CPU if self.turns_off("USE_CUDA") else unless_auto(self.cuda_version)
        return Spec(
            env=str(env),
            env_is_fixed=bool(self.env_python),
            only_look=self.goal == "verify",
            torch=TORCH_NEEDS.get(self.goal, "needed"),
            python_version=unless_auto(self.python_version),
            torch_version=unless_auto(self.torch_version),
            cuda_version=series(cuda) if cuda and cuda != CPU else cuda,
            torch_source=self.torch_source,
            torch_index_url=self.torch_index_url,
            torchvision=self.torchvision,
            arch_list=split_architectures(self.arch_list) or None,
            max_jobs=None if self.max_jobs == AUTO else int(self.max_jobs),
            cuda_toolkit=unless_auto(self.cuda_toolkit),
            compiler=unless_auto(self.compiler),
            accept_cuda_eula=self.accept_cuda_eula,
            cudnn=unless_auto(self.cudnn),
            uses_cudnn=not self.turns_off("USE_CUDNN"),
            conda_source=None if self.conda_installer else self.conda_source,
            wheel_indexes=tuple(self.wheel_indexes),
        )

    def with_file(self, spec: Spec, file: EnvFile, scope: Scope) -> Spec:
        """The spec with a file's packages and pins. Where they come from is no pin, so there a variable wins."""
        if file.torch_source == "conda" and not (self.env_python or "torch_source" in scope):
            spec = replace(spec, torch_source="conda")
        wanted = replace(file.wanted, channels=()) if self.env_python or "conda_channels" in scope else file.wanted
        try:
            with_channel = [] if self.env_python else [item.text for item in wanted.conda if "::" in item.text]
            check_terms([*wanted.channels, *with_channel], {"accept_anaconda_terms": self.accept_anaconda_terms}, scope)
        except InputError as error:
            fix = f"{error.fix} Or take its packages from another channel, with -e conda_channels=conda-forge."
            raise InputError(f"in {file.path}, {error.message}", fix=fix) from None
        spec = replace(spec, wanted=wanted, torch_index_url=spec.torch_index_url or file.torch_index_url)
        return with_file_pins(spec, file)

    def with_listed(self, wanted: Wanted) -> Wanted:
        conda = [Listed(text, "conda_packages") for text in self.conda_packages]
        python = [listed_from(text, "pip_packages") for text in self.pip_packages]
        if self.jupyter_kernel:
            python.append(Listed("ipykernel", "jupyter_kernel"))
        return replace(wanted, conda=(*wanted.conda, *conda), python=(*wanted.python, *python))

    def spec(self, env: str, scope: Scope) -> Spec:
        """All that is asked of the environment. Raises InputError where two things that are asked contradict."""
        spec = replace(self.pins(env), compiled=self.goals_packages(scope))
        if spec.only_look:
            return spec
        if file := self.file(scope):
            spec = self.with_file(spec, file, scope)
        spec = replace(spec, wanted=self.with_listed(spec.wanted))
        spec, options = with_no_binary(spec, parse_package_options(self.package_options), self.no_binary)
        spec = Sorter(spec, options, self.package_of).sorted_spec()
        if spec.compiled or (spec.torch == "optional" and (spec.torch_version or spec.torchvision == "true")):
            spec = replace(spec, torch="needed")
        if spec.torch != "ignored":
            for listed in spec.wanted.python:
                if listed.where == "pip_packages":  # a file's reader has found its own pins
                    spec = with_listed_torch(spec, listed)
        if spec.package("torchvision") and not spec.builds_torch:
            spec = replace(spec, torchvision="false")  # no binary of it is wanted
        return spec

    def with_installed_torchvision(self, spec: Spec, facts: Facts) -> Spec:
        """The spec that also builds torchvision, if one is there that would not import with a torch from source."""
        is_due = spec.builds_torch and spec.torchvision == "auto" and installed(facts, spec).torchvision
        if not is_due or spec.package("torchvision"):
            return spec
        torch, *others = spec.compiled
        return replace(spec, compiled=(torch, self.package_of("torchvision"), *others))

    def findings(self, spec: Spec, scope: Scope) -> list[Finding]:
        """Warnings of the variables and the file. None blocks: an inventory may set a variable for other hosts."""
        found = misspelt_pins(type(self), scope)
        if spec.env_is_fixed and spec.wanted.conda:
            sources = dict.fromkeys(listed.where.partition(":")[0] for listed in spec.wanted.conda)
            what = "conda_packages is set" if "conda_packages" in sources else f"{next(iter(sources))} lists conda's"
            message = f"{what}, but env_python names an interpreter with no conda, so none is installed."
            found.append(warn("ineffective-variable", message, "Use pip_packages, or env_name in place of env_python."))
        if (file := self.file(scope)) and not spec.only_look:
            found += [warn("env-file", message, "") for message in file.warnings]
        return found

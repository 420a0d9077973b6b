"""PyTorch's hook: the variables and tools that each era of its build needs."""

import json
import posixpath
import re
import shlex
from collections.abc import Mapping
from typing import Any

from provisioner.builder.recipe import BuildRecipe, Invocation, Setting
from provisioner.environments.pip import parse_requirement
from provisioner.errors import InputError, TaskError
from provisioner.frozen import frozen
from provisioner.language.values import to_bool
from provisioner.probes.toolkit import HEADERS, read_layout
from provisioner.remote.probe import Probe, each
from provisioner.remote.reads import ReadText
from provisioner.stack.tables import source_era
from provisioner.stack.versions import CPU, numbers, older
from provisioner.store import short_hash

FALSE_WARNINGS = ("maybe-uninitialized", "uninitialized", "restrict")
MACOS = {"MACOSX_DEPLOYMENT_TARGET": "11.0", "CC": "clang", "CXX": "clang++"}
VERSION_FILES = ("version.txt", "setup.py")


def parse_options(given: Any) -> dict[str, str]:
    """`pytorch_options`, from a mapping or from `NAME=VALUE` words. A name that starts with -D is one of CMake's."""
    if not isinstance(given, dict):
        words = given if isinstance(given, list) else shlex.split(str(given or ""))
        if not all("=" in str(word) for word in words):
            raise InputError("pytorch_options takes a mapping, or words such as USE_DISTRIBUTED=0")
        given = dict(str(word).split("=", 1) for word in words)
    for name in given:
        if not re.fullmatch(r"(-D)?[A-Za-z_]\w*", str(name)):
            raise InputError(f"'{name}' in pytorch_options is not the name of a variable")
    return {name: str(int(value) if isinstance(value, bool) else value) for name, value in given.items()}


def is_off(options: Mapping[str, str], name: str) -> bool:
    return to_bool(options.get(name, options.get(f"-D{name}"))) is False


def version_in(text: str | None) -> str | None:
    """The version in the text of version.txt, or before 1.5 of setup.py."""
    match = re.search(r"""(?:\A|^version = ['"])(\d+\.\d+\.\d+)""", text or "", re.MULTILINE)
    return match[1] if match else None


def refuse_older_cuda(cmake: str, version: str, cuda: str) -> None:
    """The checkout's own floor, which a branch or a fork may have moved past our table's."""
    floor = re.search(r'FATAL_ERROR "PyTorch requires CUDA (\d+\.\d+)', cmake)
    if floor and cuda != CPU and older(cuda, floor[1]):
        message = f"this source of PyTorch {version} builds with CUDA {floor[1]} or later, not {cuda}"
        raise TaskError(message, fix=f"Use -e cuda_version={floor[1]}, or a later one that the driver runs.")


@frozen
class PytorchBuild(BuildRecipe):
    """The package's variables are `pytorch_options`, and its version is what preflight took the source to be."""

    needs_torch = False

    is_release: bool = False  # its ref is a release's tag
    configure_only: bool = False

    @property
    def version(self) -> str:
        return self.package.version or ""

    @property
    def options(self) -> tuple[str, ...]:
        """The user's variables. Receipts are stored, so a value that could be a secret is given as a digest."""
        return tuple(
            f"{name}={value if to_bool(value) is not None else short_hash(value)[:8]}"
            for name, value in sorted(self.package.variables)
        )

    @property
    def variables(self) -> dict[str, str]:
        """The recipe's alone. The user's are its options, and some of those are for CMake."""
        return self.data.variables

    @property
    def headers(self) -> tuple[str, ...]:
        return HEADERS

    @property
    def undeclared_requirements(self) -> list[str]:
        return source_era(self.version).runtime_needs if self.version else []

    def invocation(self, source: str, setting: Setting) -> Probe[Invocation]:
        names = ("pyproject.toml", "requirements-build.txt", "cmake/public/cuda.cmake", *VERSION_FILES)
        project, requirements, cmake, *texts = yield from each(ReadText(f"{source}/{name}") for name in names)
        if not (version := next(filter(None, map(version_in, texts)), None)):
            raise TaskError("this source has no version.txt, so it is not PyTorch")
        refuse_older_cuda(cmake or "", version, setting.cuda)
        listed = (line.partition("#")[0].strip() for line in (requirements or "").splitlines())
        by_pip = "scikit_build_core" in (project or "")
        tools = [*source_era(version).needs, *filter(parse_requirement, listed)]
        if by_pip:
            tools.append("scikit-build-core")
        required = ["USE_CUDA"] if self.uses_cuda else []
        if setting.toolchain.cudnn_library:
            required.append("USE_CUDNN")
        script_options: dict[str, object] = {
            "by_pip": by_pip,
            "required": required,
            "configure_only": self.configure_only,
        }
        # g++ 12 warns falsely in its own AVX-512 headers, and FBGEMM makes every warning an error.
        is_gcc_12 = setting.toolchain.compiler_label.startswith("gcc 12")
        script_options["flags"] = [f"-Wno-error={name}" for name in FALSE_WARNINGS if is_gcc_12]
        environment = {**self.usual_variables(version, setting), **(yield from cuda_variables(setting))}
        return Invocation((), self.with_users_own(environment), tools, "build_torch", script_options)

    def usual_variables(self, version: str, setting: Setting) -> dict[str, str]:
        prefixes = [setting.python.prefix, *setting.toolchain.prefixes]
        found = {
            "CMAKE_PREFIX_PATH": ":".join(prefixes),
            "BUILD_TEST": "0",
            **(MACOS if "darwin" in setting.python.abi else {}),
        }
        if self.is_release and numbers(version) == numbers(self.version):
            # Left as 2.7.0a0+git..., it is older than the 2.7.0 that other packages ask for, and pip would replace it.
            found |= {"PYTORCH_BUILD_VERSION": version, "PYTORCH_BUILD_NUMBER": "1"}
        return found

    def with_users_own(self, environment: dict[str, str]) -> dict[str, str]:
        definitions = {name[2:]: value for name, value in self.package.variables if name.startswith("-D")}
        own = {name: value for name, value in self.package.variables if not name.startswith("-D")}
        if "CMAKE_PREFIX_PATH" in own:
            own["CMAKE_PREFIX_PATH"] += f":{environment['CMAKE_PREFIX_PATH']}"
        return environment | own | {"PROVISION_CMAKE_DEFINITIONS": json.dumps(definitions)}


def cuda_variables(setting: Setting) -> Probe[dict[str, str]]:
    """The variables that name the toolkit and cuDNN, under each name that some era of PyTorch's CMake reads."""
    tools = setting.toolchain
    if not (home := tools.cuda_home) or setting.cuda == CPU:
        return {"USE_CUDA": "0", "NO_CUDA": "1"}
    include = (yield from read_layout(home)).include
    found = {"USE_CUDA": "1", "USE_CUDNN": "0", "CUDA_TOOLKIT_ROOT_DIR": home, "CUDACXX": f"{home}/bin/nvcc"}
    found |= {
        "CUDA_INC_PATH": posixpath.dirname(include),
        "CUDAHOSTCXX": tools.cxx or "",
        "MAGMA_HOME": tools.magma or "",
        "CUDA_VERSION": setting.cuda,  # its tools/optional_submodules.py picks NCCL's tag by this
    }
    if tools.cudnn_include and tools.cudnn_library:
        found |= {"USE_CUDNN": "1", "CUDNN_INCLUDE_DIR": tools.cudnn_include, "CUDNN_LIBRARY": tools.cudnn_library}
        found |= {"CUDNN_LIB_DIR": posixpath.dirname(tools.cudnn_library)}
    return {name: value for name, value in found.items() if value}


HOOK = PytorchBuild

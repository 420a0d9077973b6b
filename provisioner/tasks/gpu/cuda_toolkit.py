from dataclasses import asdict, replace
from functools import partial
from typing import Any

from provisioner.builder.toolchain import Toolchain
from provisioner.environments.conda import CondaSetup
from provisioner.frozen import frozen
from provisioner.probes.compiler import read_compiler
from provisioner.probes.conda import TOOL_PREFIX
from provisioner.probes.environment import Place
from provisioner.probes.python import Python
from provisioner.probes.toolkit import HEADERS, read_toolkit
from provisioner.stack.versions import CPU, numbers, series
from provisioner.tasks.base import (
    Change,
    Context,
    Diff,
    Host,
    HostPath,
    Probe,
    ReadText,
    Result,
    State,
    TaskError,
    arg,
    each,
)
from provisioner.tasks.conda.channels import UsesChannels
from provisioner.tasks.conda.settings import WritesEnvironment
from provisioner.tasks.gpu import activation
from provisioner.tasks.gpu.checks import check_cuda, check_names
from provisioner.tasks.gpu.decision import Decision
from provisioner.tasks.gpu.toolkit_sources import Provided, from_conda, from_runfile, usual_gcc
from provisioner.tasks.gpu.variables import ACCEPT_CUDA_EULA
from provisioner.tasks.parts import Part


@frozen
class Found:
    place: Place
    python: Python
    toolchain: Toolchain
    installs: list[Change]
    hooks: dict[str, tuple[str | None, str]]  # what each file holds, and should hold
    variables: dict[str, str]


@frozen(kw_only=True)
class CudaToolkit(WritesEnvironment, UsesChannels, State[Found]):
    """Provide nvcc and a compiler that it accepts, without root, as the variable `build_toolchain`.

    Activating the environment then sets CUDA_HOME to the toolkit. If none is needed, this provides only a compiler.
    """

    provides = (Part.TOOLCHAIN,)

    sets = ("build_toolchain",)

    version: str = arg("The CUDA version, or `cpu`.", variable="stack.cuda", check=check_cuda)
    toolkit: HostPath | None = arg(
        "A path, `conda` or `runfile`. Without preflight, `conda`.", None, variable="stack.toolkit"
    )
    compiler: HostPath | None = arg(
        "The path of a g++, or `conda`. Without preflight, `conda`.", None, variable="stack.compiler"
    )
    gcc: str | None = arg("The major version of conda's compiler.", None, variable="stack.gcc")
    runfile: str | None = arg("Another URL for NVIDIA's runfile.", None, variable="cuda_runfile")
    runfile_sha256: str | None = arg("The runfile's checksum.", None, variable="cuda_runfile_sha256")
    accept_cuda_eula: bool = arg(**ACCEPT_CUDA_EULA)
    goal: str = arg("What the playbook builds.", "", variable="stack.for")
    libraries: dict[str, Any] = arg("What build_libraries provided.", {}, variable="build_libraries")
    variables: dict[str, str] = arg(
        "More for activation to set. One whose name ends in PATH is added to.",
        {},
        variable="env_variables",
        check=check_names,
    )

    def inspect(self, context: Context) -> Probe[Found]:
        decision = context.earlier(Decision)
        if decision and (from_file := dict(decision.spec.wanted.variables)).keys() - self.variables.keys():
            return (yield from replace(self, variables=from_file | self.variables).inspect(context))
        place, python = yield from self.environment(context)
        solver = yield from self.conda_setup(context, place.conda)
        unguided = None if decision else "conda"
        toolkit = None if self.version == CPU else self.toolkit or unguided
        compiler = self.compiler or unguided
        gcc = (self.gcc or usual_gcc(self.version)) if compiler == "conda" else None
        conda = yield from from_conda(
            solver, series(self.version) if toolkit == "conda" else None, gcc, self.goal == "source"
        )
        nvcc = conda if toolkit == "conda" else (yield from self.other_toolkit(solver, toolkit))
        cxx, compiler_label = (conda.cxx, f"gcc {gcc} (conda)") if gcc else (compiler, (yield from label_of(compiler)))
        label = (nvcc.version or series(self.version)) + (f" ({toolkit})" if toolkit else "")
        toolchain = Toolchain(cxx, nvcc.home, label if toolkit else "", compiler_label, **self.libraries)
        toolchain = replace(toolchain, library_path=self.variables.get("LD_LIBRARY_PATH"))
        installs = conda.installs + (nvcc.installs if nvcc is not conda else [])
        hooks = yield from self.read_hooks(place, python, toolchain)
        return Found(place, python, toolchain, installs, hooks, self.variables)

    def other_toolkit(self, solver: CondaSetup, toolkit: str | None) -> Probe[Provided]:
        version = series(self.version)
        if toolkit == "runfile":
            return (yield from from_runfile(solver, version, self.runfile, self.runfile_sha256, self.accept_cuda_eula))
        found = (yield from read_toolkit(toolkit)) if toolkit else None
        if toolkit and not (found and numbers(found.version)[0] == numbers(version)[0]):
            raise TaskError(f"{toolkit} has {f'nvcc {found.version}' if found else 'no nvcc'}, not nvcc {version}")
        return Provided(toolkit, version=found.version if found else None)

    def plan(self, found: Found) -> list[Change]:
        stale = {path: texts for path, texts in found.hooks.items() if texts[0] != texts[1]}
        if not stale and not found.installs:
            return []
        diff = next((Diff(path, old or "", new) for path, (old, new) in stale.items()), None)
        if not found.hooks:
            return found.installs
        tools = found.toolchain
        setting = "CUDA_HOME" if tools.cuda_home else "the compiler" if tools.cxx else ", ".join(found.variables)
        return [*found.installs, Change(f"set {setting} on activation", partial(self.write_hooks, found), diff)]

    def describe(self, found: Found) -> Result:
        fields = asdict(found.toolchain)
        return Result(data=fields, variables={"build_toolchain": fields}, passes_on=[found.toolchain])

    def read_hooks(
        self, place: Place, python: Python, toolchain: Toolchain
    ) -> Probe[dict[str, tuple[str | None, str]]]:
        paths = activation.hook_paths(place)
        texts = yield from each(map(ReadText, paths))
        # A build with no toolkit leaves an earlier one's in place, and has nothing to say of the system's compiler.
        if not toolchain.cuda_home and (not toolchain.programs or "CUDA_HOME" in str(texts[0])):
            if not self.variables:
                return {}
            wanted = activation.with_variables(texts[0], texts[1], self.variables)
            return dict(zip(paths, zip(texts, wanted, strict=True), strict=True))
        searched = {"CPATH": (yield from toolchain.includes(python, HEADERS))}
        # Not conda's own folder, whose other libraries would come before the system's in every program.
        searched["LD_LIBRARY_PATH"] = [path for path in toolchain.libraries if f"/{TOOL_PREFIX}" not in path]
        own = self.variables
        searched |= {name: [value, *searched.get(name, ())] for name, value in own.items() if name.endswith("PATH")}
        searched = {name: folders for name, folders in searched.items() if folders}
        fixed = toolchain.variables | {name: value for name, value in own.items() if name not in searched}
        settings = fixed, searched, toolchain.programs
        wanted = activation.activate_script(place, *settings), activation.deactivate_script(*settings)
        return dict(zip(paths, zip(texts, wanted, strict=True), strict=True))

    def write_hooks(self, found: Found, host: Host) -> None:
        """Read again: where a toolkit keeps its headers shows only once it is installed."""
        hooks = replace(self, variables=found.variables).read_hooks(found.place, found.python, found.toolchain)
        for path, (_, text) in host.read(hooks).items():
            host.write(path, text.encode(errors="surrogateescape"))


def label_of(compiler: str | None) -> Probe[str]:
    found = (yield from read_compiler(compiler)) if compiler else None
    if compiler and not found:
        raise TaskError(f"there is no working C++ compiler at {compiler}")
    return f"{found.kind} {found.version}" if found else ""

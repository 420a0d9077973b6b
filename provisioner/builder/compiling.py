"""From a build's source to its wheel, on one host."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict

from provisioner.builder.build_requirements import missing_build_requirements, repairs_of_setup
from provisioner.builder.overlay import Overlay
from provisioner.builder.recipe import Invocation
from provisioner.builder.repairs import for_the_host
from provisioner.builder.toolchain_check import ToolchainCheck
from provisioner.builder.wheel import Build
from provisioner.environments.pip import pip_environment
from provisioner.errors import TaskError
from provisioner.probes.scripts import source_of
from provisioner.probes.toolkit import HEADERS
from provisioner.remote.host import Host
from provisioner.remote.jobs import JobFailed, JobState
from provisioner.remote.probe import each
from provisioner.remote.reads import Environment, Stat
from provisioner.stack.diagnosis import RESUMED
from provisioner.stack.tables import Failure, rows

SCRIPTS = ("run_build", "through_slurm", "build_wheel", "build_torch", "compile_together", "seal_wheel")
# Beyond torch's own needs, the headers that extensions are known to include.
LIBRARY_HEADERS = (*HEADERS, "curand_kernel.h", "cudnn.h", "nccl.h", "cufile.h")
FindCcache = Callable[[Host], str | None]

BUILD_FILES = ("setup.py", "pyproject.toml")
ENDED = "provision: compilers at once: "


def place_source(build: Build, host: Host) -> None:
    """Give the build a copy of the source of its own, so that no object of another torch is ever linked in."""
    if not host.read(Stat(build.source)):
        host.remove(build.work)
        host.make_folder(build.work)
        build.revision.place(host, f"{build.source}.part", build.recipe.submodules)
        host.rename(f"{build.source}.part", build.source)
    if not any(host.read(each(Stat(f"{build.source}/{name}") for name in BUILD_FILES))):
        raise unbuildable(build)


def unbuildable(build: Build) -> TaskError:
    return TaskError(f"{build.repo} has neither setup.py nor pyproject.toml, so it can't be built")


def environment_for(build: Build, host: Host, invocation: Invocation) -> Environment:
    python, tools, inherited = build.python, build.setting.toolchain, build.account.environment
    includes = host.read(tools.includes(python if build.recipe.needs_torch else None, LIBRARY_HEADERS))
    folders = {"PATH": [python.bin, *tools.programs, *build.programs], "CPATH": includes}
    folders["LIBRARY_PATH"] = tools.libraries
    own = {**invocation.environment, **build.recipe.variables}
    paths = {
        name: ":".join(filter(None, [own.get(name), *more, inherited.get(name)])) for name, more in folders.items()
    }
    # Switches that the login happens to export would turn on parts that nobody asked for.
    switches = (name for name in inherited if name.startswith(build.recipe.data.switches))
    stray = dict.fromkeys(name for name in switches if name not in host.environment)
    # CMake would take the login's before the toolkit and compiler that were chosen.
    for_cmake = {"CUDACXX": f"{tools.cuda_home}/bin/nvcc", "CUDAHOSTCXX": tools.cxx} if tools.cuda_home else {}
    return {
        **stray,
        **{name: value for name, value in for_cmake.items() if name in inherited and name not in host.environment},
        # conda's git knows only conda's own authorities.
        **({"GIT_SSL_CAINFO": build.network.system_bundle} if build.programs else {}),
        **pip_environment(build.network),
        **tools.variables,
        "TORCH_CUDA_ARCH_LIST": ";".join(build.setting.arch_list) or None,
        **own,
        **{name: value or None for name, value in paths.items()},
    }


def ccache_variables(build: Build, ccache: str | None) -> Environment:
    # Paths below the build's folder count as relative, so that the next commit's build, in another folder, hits.
    found = {"CCACHE_BASEDIR": build.work, "CCACHE_NOHASHDIR": "1", "TORCH_NO_COMPILER_WRAPPER": "1"}
    found["CCACHE_SLOPPINESS"] = "locale"  # it comes with each login, and only words the warnings
    if "CCACHE_DIR" not in build.account.environment:
        found |= {"CCACHE_DIR": f"{build.account.folders.cache}/ccache", "CCACHE_MAXSIZE": "20G"}
    launchers = (f"CMAKE_{language}_COMPILER_LAUNCHER" for language in ("C", "CXX", "CUDA"))
    return found | dict.fromkeys(launchers, ccache) if ccache else {"TORCH_NO_COMPILER_WRAPPER": "1", "USE_CCACHE": "0"}


def check_toolchain(build: Build, host: Host, environment: Environment) -> None:
    toolchain, headers = build.setting.toolchain, build.recipe.headers
    check = ToolchainCheck(build.python.path, toolchain, build.architectures, headers, python_header=True)
    if build.recipe.compiles and (fault := host.read(check.run(environment))):
        raise TaskError(fault.message, fix=fault.fix)


def order_for(build: Build, invocation: Invocation, ccache: str | None, repaired: list[str]) -> str:
    """The argument of run_build.py, as JSON. `repaired` has the repairs that are made already."""
    recipe, data = build.recipe, build.recipe.data
    seconds_each = 60 * max(1, len(build.architectures))  # for each of the recipe's minutes
    order = {
        "script": invocation.script,
        "flags": invocation.flags,
        "pretend_nvcc": False,
        "receipt": build.receipt | {"repairs": repaired} if repaired else build.receipt,
        "wheel_folder": build.wheel_folder(build.account),
        "modules": recipe.modules,
        "must_compile": recipe.must_compile,
        "loads_own_modules": data.loads_own_modules,
        "architectures": build.architectures,
        "cuda": build.setting.cuda,
        "processor": build.processor,
        "repairs": for_the_host(build.repairs, recipe),
        "jobs": build.jobs,
        "slurm": build.slurm,
        "ccache": ccache,
        "slow_first": data.slow_first,
        "staggered": data.staggered,
        "split_compile": data.split_compile,
        "cpu_seconds": data.minutes.cpu * seconds_each if data.minutes else 0,
        "longest_seconds": data.minutes.longest * seconds_each if data.minutes else 0,
        "out_of_memory": next(row.sign for row in rows(Failure) if row.name == "out-of-memory"),
        "resumed": RESUMED,
        "ended": ENDED,
    }
    return json.dumps({**order, **asdict(build.costs), **invocation.script_options})


def jobs_of(build: Build, state: JobState) -> int:
    """Those that a finished build really had: it may have been rejoined, or have run out of memory."""
    said = re.findall(rf"{ENDED}(\d+)", state.log)
    return int(said[-1]) if said else build.jobs


def compile_wheel(build: Build, host: Host, find_ccache: FindCcache) -> JobState:
    """Run the build's job. One that was stopped, whether by an error or a reboot, goes on from its objects."""
    place_source(build, host)
    invocation = host.read(build.recipe.invocation(build.source, build.setting))
    environment = environment_for(build, host, invocation)
    repairs = repairs_of_setup(build, host)
    tools = missing_build_requirements(build, host, invocation, repairs)
    repaired = [repair.says for repair in repairs if not set(repair.requires).isdisjoint(tools)]
    overlay = Overlay(build.python, f"{build.work}/tools")
    if tools:
        environment = {**environment, **overlay.ahead_of({**build.account.environment, **environment})}
    if host.read(build.job).state != "running":
        check_toolchain(build, host, environment)
        if tools:
            overlay.install(host, tools, build.network)
        for name in SCRIPTS:
            host.write(f"{build.work}/{name}.py", source_of(__package__, name).encode())
    ccache = find_ccache(host) if build.recipe.compiles else None
    step = [build.python.path, f"{build.work}/run_build.py", order_for(build, invocation, ccache, repaired)]
    environment = {**ccache_variables(build, ccache), **environment}
    while True:
        agent = host.session.stream
        try:
            return build.job.complete(host, f"the build of {build.recipe.label}", [step], environment, build.work)
        except JobFailed as failure:
            was_rebooted = failure.state.state == "died" and host.session.stream is not agent
            if not was_rebooted:
                raise

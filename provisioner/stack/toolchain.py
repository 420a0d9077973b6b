"""Picking the toolkit, compiler, architectures and job count that go with a torch."""

import functools
from collections.abc import Iterable

from provisioner.stack.facts import Compiler, Facts, Toolkit
from provisioner.stack.spec import Spec
from provisioner.stack.tables import Architecture, Cuda, cuda_row, is_newer, rows, source_era, torch_row
from provisioner.stack.versions import CPU, numbers, older, series, within

USUAL_GCC = 12
OLDEST_CONDA_GCC = 7
USUAL_ARCHITECTURE = "8.0"


def needs_toolkit(spec: Spec, cuda: str) -> bool:
    return cuda != CPU and any(package.hook.has_cuda_code for package in spec.compiled)


def toolkit_at(facts: Facts, path: str | None) -> Toolkit | None:
    return next((toolkit for toolkit in facts.toolkits or () if toolkit.path == path), None)


def nvcc_version(facts: Facts, toolkit: str | None, cuda: str) -> str:
    """torch's own CUDA, unless the host's toolkit of another minor version was asked for."""
    found = toolkit_at(facts, toolkit)
    return series(found.version) if found and numbers(found.version)[:1] == numbers(cuda)[:1] else cuda


def has_newer_glibc(facts: Facts, toolkit: str | None) -> bool:
    """Whether the system's C headers are too new for a toolkit of the host's."""
    found, glibc = toolkit_at(facts, toolkit), facts.os.glibc
    return bool(found and glibc and not within(glibc, None, cuda_row(found.version).last_glibc))


def last_gcc_for_source(spec: Spec, torch: str) -> str | None:
    return source_era(torch).last_gcc if spec.builds_torch else None


def installable_toolkit(cuda: str) -> str | None:
    """Where we can get a toolkit of this version: "conda", "runfile" or nowhere."""
    if cuda_row(cuda).channel:
        return "conda"
    return "runfile" if cuda_row(cuda).runfile else None


def pick_toolkit(facts: Facts, spec: Spec, cuda: str) -> str | None:
    """The best toolkit there is, even if it does not fit: the rules then say why."""
    if spec.cuda_toolkit not in (None, "system", "conda"):
        return spec.cuda_toolkit
    installable = installable_toolkit(cuda)
    if spec.cuda_toolkit == "conda":
        return installable
    if spec.cuda_toolkit == "system":
        own = [toolkit for toolkit in facts.toolkits or () if toolkit.origin == "system"]
        own.sort(
            key=lambda kit: (
                series(kit.version) != cuda,
                numbers(kit.version)[:1] != numbers(cuda)[:1],
                len(kit.missing_headers),
            )
        )
        return own[0].path if own else None
    whole = [
        toolkit for toolkit in facts.toolkits or () if series(toolkit.version) == cuda and not toolkit.missing_headers
    ]
    if not whole or any(toolkit.origin == "provision" for toolkit in whole):
        # One that lacks only the libraries' headers is better than a licence that was not accepted.
        partial = [
            kit.path for kit in facts.toolkits or () if series(kit.version) == cuda and kit.origin != "provision"
        ]
        can_install = installable == "conda" or (installable and spec.accept_cuda_eula) or whole
        return installable if can_install or not partial else partial[0]
    return min(whole, key=lambda toolkit: toolkit.origin != "system").path


def gcc_range(facts: Facts, torch: str, cuda: str, toolkit: str | None) -> tuple[str, str | None]:
    oldest = torch_row(torch).gcc
    if toolkit is None:
        return oldest, None
    row, found = cuda_row(nvcc_version(facts, toolkit, cuda)), toolkit_at(facts, toolkit)
    newest = (found and found.newest_gcc) or (None if is_newer(Cuda, cuda) else row.gcc[1])
    return max(oldest, row.gcc[0], key=numbers), newest


def conda_gcc(facts: Facts, oldest: str, newest: str | None) -> str:
    """The major version of conda's gcc. It is the system's if it can be, whose libstdc++ then loads what it makes."""
    system = next((numbers(found.version)[0] for found in facts.compilers or () if found.kind == "gcc"), USUAL_GCC)
    return str(max(min(system, numbers(newest)[0] if newest else system), numbers(oldest)[0], OLDEST_CONDA_GCC))


def pick_compiler(
    facts: Facts, spec: Spec, torch: str, cuda: str, toolkit: str | None
) -> tuple[str | None, str | None]:
    """The compiler, as a path or "conda", and its gcc version."""
    oldest, newest = gcc_range(facts, torch, cuda, toolkit)
    newest = min(filter(None, [newest, last_gcc_for_source(spec, torch)]), key=numbers, default=None)

    def fits(compiler: Compiler) -> bool:
        return within(compiler.version, oldest, newest) if compiler.kind == "gcc" else toolkit is None

    found: Compiler | None
    if spec.compiler not in (None, "system", "conda"):
        found = next((compiler for compiler in facts.compilers or () if compiler.path == spec.compiler), None)
        return spec.compiler, found.version if found and found.kind == "gcc" else None
    found = next(filter(fits, facts.compilers or ()), None)
    if spec.compiler == "system":
        found = found or next(iter(facts.compilers or ()), None)
    elif spec.compiler == "conda" or toolkit == "conda" or not found or has_newer_glibc(facts, toolkit):
        # conda's compiler brings its own C headers, so nvcc never meets a glibc that is newer than it.
        return "conda", conda_gcc(facts, oldest, (toolkit == "conda" and cuda_row(cuda).conda_gcc) or newest)
    return (found.path, found.version if found.kind == "gcc" else None) if found else (None, None)


@functools.cache
def known_architectures(cuda: str) -> list[str]:
    oldest = cuda_row(cuda).capability[0]
    return [
        row.capability for row in rows(Architecture) if not older(cuda, row.since) and not older(row.capability, oldest)
    ]


def runs_on(architecture: str, capability: str) -> bool:
    """Machine code runs on later GPUs of its own major version; PTX runs on every later GPU."""
    return not older(capability, architecture) and (
        "PTX" in architecture or numbers(architecture)[0] == numbers(capability)[0]
    )


@functools.cache
def is_newer_gpu(capability: str) -> bool:
    return numbers(capability)[0] not in {numbers(row.capability)[0] for row in rows(Architecture)} and older(
        "9.0", capability
    )


@functools.cache
def architecture_for(capability: str, cuda: str) -> str | None:
    known = known_architectures(cuda)
    if is_newer_gpu(capability):
        return capability if is_newer(Cuda, cuda) else [name for name in known if older(name, capability)][-1] + "+PTX"
    return next((name for name in reversed(known) if runs_on(name, capability)), None)


def capabilities(facts: Facts) -> list[str]:
    return in_order(gpu.capability for gpu in facts.gpus or ())


def in_order(versions: Iterable[str | None]) -> list[str]:
    return sorted({version for version in versions if version}, key=numbers)


def pick_architectures(facts: Facts, cuda: str) -> tuple[str, ...]:
    if found := in_order(architecture_for(capability, cuda) for capability in capabilities(facts)):
        return tuple(found)
    known = known_architectures(cuda)
    return (f"{USUAL_ARCHITECTURE if USUAL_ARCHITECTURE in known else known[-1]}+PTX",)


def pick_cudnn(facts: Facts, spec: Spec, torch: str, cuda: str) -> str | None:
    """The cuDNN for a build, as a path or "conda". None leaves an extension with torch's own."""
    if not (needs_toolkit(spec, cuda) and spec.uses_cudnn and (spec.cudnn or spec.builds_torch)):
        return None
    if spec.cudnn not in (None, "system"):
        return spec.cudnn
    copies = facts.cudnn or ()
    fitting = [copy.path for copy in copies if within(copy.version, *source_era(torch).cudnn)]
    if spec.cudnn == "system":
        return next(iter([*fitting, *(copy.path for copy in copies)]), "system")
    # The system's is built for the system's toolkit.
    is_system = pick_toolkit(facts, spec, cuda) not in ("conda", "runfile")
    return fitting[0] if fitting and is_system else "conda"


def gib_per_job(spec: Spec, torch: str, cuda: str) -> float:
    """The memory of one compiler, in the build that needs the most."""
    return max(package.hook.gib_per_job(torch, cuda) for package in spec.compiled)


def pick_jobs(facts: Facts, gib_each: float) -> int:
    memory = facts.memory_free_gib or facts.memory_gib
    cpus = facts.cpus or 1
    # The build is niced, so it may count on some cores of a host that is busy just now.
    cpus = max(cpus if facts.cpus_free is None else facts.cpus_free, min(cpus, 2), cpus // 4)
    return max(1, min(cpus, int(memory / gib_each))) if memory else cpus

"""What can be wrong with a plan. Each rule yields its findings; the chooser adds the ways out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from provisioner.stack import toolchain
from provisioner.stack.facts import CPU, Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Finding, Plan, blocked, warn
from provisioner.stack.tables import Cuda, Torch, apex_row, cuda_row, is_newer, torch_row
from provisioner.stack.versions import older, series, within

MISMATCH = "nvcc-mismatch"


@dataclass(frozen=True)
class Case:
    facts: Facts
    pins: Pins
    plan: Plan
    torch: str
    cuda: str

    @property
    def subject(self) -> str:
        place = f' in "{self.pins.env}"' if self.plan.keeps_torch else ""
        return f"torch {self.torch}{place}"


def builds_of(row: Torch, source: str) -> list[str]:
    own = [*row.cuda, CPU] if source == "pip" or row.in_pytorch_channel else []
    return own if source == "pip" else list(dict.fromkeys(row.conda_forge + own))


def torch_exists(case: Case) -> Iterator[Finding]:
    row, python = torch_row(case.torch), case.plan.python
    if is_newer(Torch, case.torch):
        yield warn("newer-than-tables", f"torch {case.torch} is newer than our tables, so less of it is checked.")
    elif not case.plan.keeps_torch:
        builds = builds_of(row, case.pins.torch_source)
        if series(case.torch) != row.version:
            yield blocked("torch-unknown", f"there is no torch {case.torch} that we can install.")
        elif case.cuda not in builds:
            message = f"torch {case.torch} has no known build for CUDA {case.cuda} from {case.pins.torch_source}"
            # conda-forge's builds are many and change; the solver has the last word.
            judge = blocked if case.pins.torch_source == "pip" else warn
            yield judge("torch-cuda", f"{message}; it has {', '.join(builds) or 'none'}.")
        if python and not within(python, *row.python):
            yield blocked("torch-python", f"torch {case.torch} is for Python {' to '.join(row.python)}, not {python}.")


def glibc_suffices(case: Case) -> Iterator[Finding]:
    row, found = torch_row(case.torch), case.facts.os.glibc
    needed = row.glibc_for.get(case.cuda, row.glibc)
    if found and not case.plan.keeps_torch and case.pins.torch_source == "pip" and older(found, needed):
        yield blocked("glibc-too-old", f"torch {case.torch} needs glibc {needed}, but this host has {found}.")


def driver_suffices(case: Case) -> Iterator[Finding]:
    found = case.facts.driver.version
    if case.cuda == CPU or not found:
        return
    row = cuda_row(case.cuda)
    if older(found, row.floor):
        message = (
            f"{case.subject} is built for CUDA {case.cuda}, which needs driver {row.floor}; this host has {found}."
        )
        yield blocked("driver-too-old", message, f"Upgrade the driver to {row.driver} or later.")
    elif older(found, row.driver):
        yield warn("driver-older-than-cuda", f"driver {found} runs CUDA {case.cuda}, but can't compile its PTX.")


def gpus_supported(case: Case) -> Iterator[Finding]:
    if case.cuda == CPU:
        return
    limits = torch_row(case.torch).oldest_gpu if not case.plan.keeps_torch else {}
    oldest = limits.get(case.cuda, limits.get("any"))
    for name, capability in dict.fromkeys((gpu.name, gpu.capability) for gpu in case.facts.gpus or ()):
        if not capability or toolchain.is_newer_gpu(capability):
            yield warn("newer-than-tables", f"the GPU {name} is not in our tables, so less of it is checked.")
        elif not toolchain.architecture_for(capability, case.cuda) or not within(capability, oldest, None):
            message = (
                f"{case.subject} for CUDA {case.cuda} has no code for the {name} (compute capability {capability})."
            )
            yield blocked("gpu-unsupported", message)


def architectures_fit(case: Case) -> Iterator[Finding]:
    if not (case.pins.arch_list and case.plan.toolkit):
        return
    oldest, newest = cuda_row(case.cuda).capability
    for name in case.pins.arch_list:
        if not within(name, oldest, None if is_newer(Cuda, case.cuda) else newest):
            yield blocked("arch-unknown", f"nvcc {case.cuda} compiles for {oldest} to {newest}, not for {name}.")
    for capability in toolchain.capabilities(case.facts):
        if not any(toolchain.runs_on(name, capability) for name in case.pins.arch_list):
            yield blocked(
                "arch-misses-gpu", f"nothing in arch_list runs on this host's GPU of capability {capability}."
            )


def toolkit_fits(case: Case) -> Iterator[Finding]:
    if not toolchain.needs_toolkit(case.pins, case.cuda):
        return
    wanted, chosen = f"{case.subject} is built for CUDA {case.cuda}", case.plan.toolkit
    found = toolchain.toolkit_at(case.facts, chosen)
    have_runfile = any(kit.origin == "provision" and series(kit.version) == case.cuda for kit in case.facts.toolkits)
    if found and series(found.version) != case.cuda:
        yield blocked(MISMATCH, f"{wanted}, but {found.path} has nvcc {found.version}.")
    elif found and "cuda_runtime.h" in found.missing_headers:
        yield blocked("toolkit-incomplete", f"the toolkit {found.path} has nvcc, but no cuda_runtime.h.")
    elif found and found.missing_headers:
        lacks = ", ".join(found.missing_headers)
        yield warn("toolkit-incomplete", f"the toolkit {found.path} lacks {lacks}; torch's own copies are used.")
    elif chosen is None or (chosen == "runfile" and not case.pins.accept_cuda_eula and not have_runfile):
        others = ", ".join(f"{kit.path} has nvcc {kit.version}" for kit in case.facts.toolkits)
        yield blocked(MISMATCH, f"{wanted}, but {others or 'this host has no nvcc'}.")
    elif not found and chosen not in ("conda", "runfile"):
        yield blocked(MISMATCH, f"{wanted}, but there is no working nvcc in {chosen}.")


def compiler_fits(case: Case) -> Iterator[Finding]:
    if not case.pins.compiles:
        return
    chosen, version = case.plan.compiler, case.plan.gcc
    oldest, newest = toolchain.gcc_range(case.facts, case.torch, case.cuda, case.plan.toolkit)
    if chosen != "conda" and chosen not in [compiler.path for compiler in case.facts.compilers]:
        yield blocked("compiler-missing", f"there is no working C++ compiler {f'at {chosen}' if chosen else 'here'}.")
    elif version and older(version, oldest):
        yield blocked("compiler-too-old", f"{chosen} is g++ {version}, but {case.subject} needs {oldest} or later.")
    elif version and newest and older(newest, version):
        name = "conda's oldest compiler" if chosen == "conda" else chosen
        yield blocked("compiler-too-new", f"{name} is g++ {version}, but nvcc {case.cuda} accepts {newest} at most.")


def apex_fits(case: Case) -> Iterator[Finding]:
    if case.cuda == CPU and (asked := case.pins.apex_cuda_extensions):
        yield blocked("torch-has-no-cuda", f"{case.subject} is CPU-only, so apex's {', '.join(asked)} can't be built.")
    if case.plan.apex_ref:
        yield from apex_ref_fits(case, case.plan.apex_ref)


def apex_ref_fits(case: Case, ref: str) -> Iterator[Finding]:
    """A ref that the table does not know is judged later, by its checkout."""
    row, name = apex_row(ref), f"apex {ref[:10]}"
    if row is None:
        return
    cuda_ext = "cuda_ext" in case.pins.apex_extensions
    newest = row.last_torch or (row.last_cuda_ext if cuda_ext else None)
    if not within(case.torch, row.torch, newest):
        span = f"{row.torch} to {newest}" if newest else f"{row.tested_from or row.torch} or later"
        yield blocked("apex-torch", f"{name} is for torch {span}, not {case.torch}.")
    elif not within(case.torch, row.tested_from, None):
        yield warn(
            "apex-torch", f"{name} asks for torch {row.tested_from} or later; it may not work with {case.torch}."
        )
    if case.plan.python and not within(case.plan.python, row.python, None):
        yield blocked("apex-python", f"{name} needs Python {row.python} or later, not {case.plan.python}.")
    if cuda_ext and case.cuda != CPU and not within(case.cuda, None, row.last_cuda):
        yield blocked(
            "apex-cuda", f"the cuda_ext of {name} compiles with CUDA {row.last_cuda} at most, not {case.cuda}."
        )
    if case.pins.apex_amp and not row.amp:
        yield blocked("apex-amp", f"{name} has no apex.amp, which apex_amp asks for.")


Rule = Callable[[Case], Iterator[Finding]]
# These need only Python, torch and CUDA, so most candidates fall to them before the rest is worked out.
TORCH_RULES: list[Rule] = [torch_exists, glibc_suffices, driver_suffices, gpus_supported]
RULES: list[Rule] = [*TORCH_RULES, toolkit_fits, architectures_fit, compiler_fits, apex_fits]


def judge(case: Case, rules: list[Rule] = RULES) -> list[Finding]:
    return [finding for rule in rules for finding in rule(case)]


DRIVER_FAULTS = {
    "absent": ("no NVIDIA driver is installed", "Install the driver, and reboot."),
    "not_loaded": (
        "the NVIDIA driver's module is not loaded",
        "Reboot; if that does not load it, reinstall the driver.",
    ),
    "mismatch": ("the NVIDIA driver's libraries do not match its loaded module", "Reboot."),
}


def judge_host(facts: Facts, pins: Pins) -> list[Finding]:
    """What no choice of versions can mend."""
    state = facts.driver.state
    if pins.cuda_version == CPU:
        return []
    if state in DRIVER_FAULTS and (facts.gpus or state == "mismatch"):
        fault, fix = DRIVER_FAULTS[str(state)]
        return [blocked(f"driver-{str(state).replace('_', '-')}", f"this host has a GPU, but {fault}.", fix)]
    return [warn("driver-error", "nvidia-smi fails or hangs on this host.")] if state == "error" else []

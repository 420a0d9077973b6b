"""The toolkit, the compiler and the architectures against torch, one another and the GPUs."""

from collections.abc import Iterator

from provisioner.stack import toolchain
from provisioner.stack.facts import Toolkit
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.case import Case
from provisioner.stack.tables import (
    Cuda,
    cuda_row,
    is_newer,
)
from provisioner.stack.versions import older, series, within

MISMATCH = "nvcc-mismatch"


def describe_toolkit(kit: Toolkit) -> str:
    text = f"{kit.path} has nvcc {kit.version}"
    return f"{text} without {', '.join(kit.missing_headers)}" if kit.missing_headers else text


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
    toolkits, chosen = case.facts.toolkits, case.plan.toolkit
    if not toolchain.needs_toolkit(case.pins, case.cuda) or (toolkits is None and case.pins.cuda_toolkit != "conda"):
        return
    verb = "is to be built" if case.pins.goal == "source" else "is built"
    wanted, found = f"{case.subject} {verb} for CUDA {case.cuda}", toolchain.toolkit_at(case.facts, chosen)
    have_runfile = any(kit.origin == "provision" and series(kit.version) == case.cuda for kit in toolkits or ())
    if found and series(found.version) != case.cuda:
        yield blocked(MISMATCH, f"{wanted}, but {found.path} has nvcc {found.version}.")
    elif found and found.missing_headers:
        message = f"the toolkit {found.path} has nvcc, but lacks {', '.join(found.missing_headers)}."
        if "cuda_runtime.h" in found.missing_headers or case.pins.goal == "source":
            yield blocked("toolkit-incomplete", message)
        else:
            yield warn("toolkit-incomplete", message, "torch's own copies are tried; -e cuda_toolkit=conda has all.")
    elif chosen is None or (chosen == "runfile" and not case.pins.accept_cuda_eula and not have_runfile):
        others = ", ".join(map(describe_toolkit, toolkits or ()))
        yield blocked(MISMATCH, f"{wanted}, but {others or 'this host has no nvcc'}.")
    elif not found and chosen not in ("conda", "runfile"):
        yield blocked(MISMATCH, f"{wanted}, but there is no working nvcc in {chosen}.")


def compiler_fits(case: Case) -> Iterator[Finding]:
    if not case.pins.compiles or (case.facts.compilers is None and case.plan.compiler != "conda"):
        return
    chosen, version = case.plan.compiler, case.plan.gcc
    oldest, newest = toolchain.gcc_range(case.facts, case.torch, case.cuda, case.plan.toolkit)
    if chosen != "conda" and chosen not in [compiler.path for compiler in case.facts.compilers or ()]:
        yield blocked("compiler-missing", f"there is no working C++ compiler {f'at {chosen}' if chosen else 'here'}.")
    elif version and older(version, oldest):
        yield blocked("compiler-too-old", f"{chosen} is g++ {version}, but {case.subject} needs {oldest} or later.")
    elif version and newest and older(newest, version):
        name = "conda's oldest compiler" if chosen == "conda" else chosen
        yield blocked("compiler-too-new", f"{name} is g++ {version}, but nvcc {case.cuda} accepts {newest} at most.")

"""torch against Python, glibc, the driver and the GPUs."""

import re
from collections.abc import Iterator

from provisioner.stack import toolchain
from provisioner.stack.facts import CPU
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.case import Case
from provisioner.stack.tables import (
    Torch,
    cuda_row,
    is_newer,
    torch_row,
)
from provisioner.stack.versions import older, series, within

EXTEND = "A row in ~/.config/provision/tables/{}.yaml adds it."


def builds_of(row: Torch, source: str) -> list[str]:
    own = [*row.cuda, CPU] if source == "pip" or row.in_pytorch_channel else []
    return own if source == "pip" else list(dict.fromkeys(row.conda_forge + own))


def release_exists(case: Case) -> Iterator[Finding]:
    row, python = torch_row(case.torch), case.plan.python
    if is_newer(Torch, case.torch):
        message = f"torch {case.torch} is newer than our tables, so less of it is checked."
        yield warn("newer-than-tables", message, EXTEND.format("torch"))
        return
    if case.installs_binary:
        builds = builds_of(row, case.pins.torch_source)
        if series(case.torch) != row.version:
            yield blocked("torch-unknown", f"there is no torch {case.torch} that we can install.")
        elif case.cuda not in builds:
            message = f"torch {case.torch} has no known build for CUDA {case.cuda} from {case.pins.torch_source}"
            # conda-forge's builds are many and change; the solver has the last word.
            judge = blocked if case.pins.torch_source == "pip" else warn
            yield judge("torch-cuda", f"{message}; it has {', '.join(builds) or 'none'}.", "Pin one as cuda_version.")
    if python and not case.plan.keeps_torch and not within(python, *row.python):
        yield blocked("torch-python", f"torch {case.torch} is for Python {' to '.join(row.python)}, not {python}.")


def glibc_suffices(case: Case) -> Iterator[Finding]:
    row, found = torch_row(case.torch), case.facts.os.glibc
    if not (found and case.installs_binary and case.pins.torch_source == "pip"):
        return
    if older(found, needed := row.glibc_for.get(case.cuda, row.glibc)):
        yield blocked("glibc-too-old", f"torch {case.torch} needs glibc {needed}, but this host has {found}.")
    elif not within(found, None, row.last_glibc):
        message = f"torch {case.torch} asks for an executable stack, which glibc {found} refuses."
        yield warn("glibc-too-new", message, "If it does not import, export GLIBC_TUNABLES=glibc.rtld.execstack=2.")


def driver_suffices(case: Case) -> Iterator[Finding]:
    found = case.facts.driver.version
    if case.cuda == CPU or not found:
        return
    row = cuda_row(case.cuda)
    fix = f"Get driver {row.driver} or later, with `provision run onboard -e allow_driver_change=true`."
    if older(found, row.floor):
        needs = f"which needs driver {row.floor}; this host has {found}"
        yield blocked("driver-too-old", f"{case.subject} is built for CUDA {case.cuda}, {needs}.", fix)
    elif older(found, row.driver):
        yield warn("driver-older-than-cuda", f"driver {found} runs CUDA {case.cuda}, but can't compile its PTX.", fix)


def oldest_gpu(case: Case) -> str | None:
    """Of PyTorch's own binaries. One built from source has whatever its builder asked for."""
    is_release = case.pins.goal != "source" and re.fullmatch(r"[\d.]+(\+cu\d+)?", case.torch) and not case.env.torch_ref
    limits = torch_row(case.torch).oldest_gpu if case.installs_binary or is_release else {}
    return limits.get(case.cuda, limits.get("any"))


def gpus_supported(case: Case) -> Iterator[Finding]:
    if case.cuda == CPU:
        return
    for name, capability in {gpu.name: gpu.capability for gpu in case.facts.gpus or ()}.items():
        lack = f"{case.subject} for CUDA {case.cuda} has no code for the {name} (compute capability {capability})."
        if not capability or toolchain.is_newer_gpu(capability):
            message = f"the GPU {name} is not in our tables, so less of it is checked."
            yield warn("newer-than-tables", message, EXTEND.format("gpus"))
        elif not toolchain.architecture_for(capability, case.cuda):
            yield blocked("gpu-unsupported", lack)
        elif not within(capability, oldest_gpu(case), None):
            # conda-forge's builds have the same versions, and keep more GPUs.
            from_conda = case.plan.keeps_torch and "pytorch" in (case.env.packages or {})
            if from_conda:
                yield warn("gpu-unsupported", lack, "Pin an older cuda_version.")
            else:
                yield blocked("gpu-unsupported", lack, "")

"""torch against Python, glibc, the driver and the GPUs."""

import json
import re
import shlex
from collections.abc import Iterator

from provisioner.stack import toolchain
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.tables import NO_WHEEL, Architecture, DriverBranch, Torch, cuda_row, is_newer, rows
from provisioner.stack.versions import CPU, numbers, older, series, within

THROUGH_COMPAT, RUN_TIME_COMPILES = "driver-through-compat", "run-time-compiles"
CONSUMER = re.compile(r"GeForce|GTX|TITAN|RTX [2-9]0[5-9]0")  # cuda-compat refuses these
EXTEND = "A row in ~/.config/provision/tables/{}.yaml adds it."


def builds_of(row: Torch, source: str) -> list[str]:
    own = [*row.cuda, CPU] if row.pypi != NO_WHEEL and (source == "pip" or row.in_pytorch_channel) else []
    return own if source == "pip" else list(dict.fromkeys(row.conda_forge + own))


def release_exists(candidate: Candidate) -> Iterator[Finding]:
    row, python = candidate.row, candidate.plan.python
    if is_newer(Torch, candidate.torch):
        message = f"torch {candidate.torch} is newer than our tables, so less of it is checked."
        yield warn("newer-than-tables", message, EXTEND.format("torch"))
        return
    if candidate.installs_binary:
        source = candidate.spec.torch_source
        builds = builds_of(row, source)
        if series(candidate.torch) != row.version:
            yield blocked("torch-unknown", f"there is no torch {candidate.torch} that we can install.")
        elif candidate.cuda not in builds:
            on_arm = " on Arm" if candidate.facts.os.arch == "aarch64" else ""
            message = f"torch {candidate.torch} has no known build for CUDA {candidate.cuda}{on_arm} from {source}"
            # conda-forge's builds are many and change; the solver has the last word.
            judge = blocked if source == "pip" else warn
            yield judge("torch-cuda", f"{message}; it has {', '.join(builds) or 'none'}.", "Pin one as cuda_version.")
    if python and not candidate.plan.keeps_torch and not within(python, *row.python):
        yield blocked("torch-python", f"torch {candidate.torch} is for Python {' to '.join(row.python)}, not {python}.")


def glibc_suffices(candidate: Candidate) -> Iterator[Finding]:
    row, found = candidate.row, candidate.facts.os.glibc
    if not (found and candidate.installs_binary and candidate.spec.torch_source == "pip"):
        return
    if older(found, needed := row.glibc_for.get(candidate.cuda, row.glibc)):
        yield blocked("glibc-too-old", f"torch {candidate.torch} needs glibc {needed}, but this host has {found}.")
    elif not within(found, None, row.last_glibc):
        message = f"torch {candidate.torch} asks for an executable stack, which glibc {found} refuses."
        yield warn("glibc-too-new", message, "If it does not import, export GLIBC_TUNABLES=glibc.rtld.execstack=2.")


def get_driver(oldest: str) -> str:
    """Left to itself, onboarding takes only a branch with long support."""
    enough = [row for row in rows(DriverBranch) if int(row.version) >= numbers(oldest)[0]]
    branch = enough[0].version if enough else numbers(oldest)[0]
    pin = "" if any(row.automatic for row in enough) else f" -e driver_branch={branch}"
    return f"Get driver {oldest} or later, with `provision run onboard -e allow_driver_change=true{pin}`."


def driver_suffices(candidate: Candidate) -> Iterator[Finding]:
    found = candidate.facts.driver.version
    if candidate.cuda == CPU or not found:
        return
    row = cuda_row(candidate.cuda)
    if older(found, row.floor):
        needs = f"which needs driver {row.floor}; this host has {found}"
        message = f"{candidate.subject} is built for CUDA {candidate.cuda}, {needs}."
        may_use_compat = not any(CONSUMER.search(gpu.name) for gpu in candidate.facts.gpus or ())
        compat = [one.path for one in candidate.facts.driver.compat or () if not older(one.version, row.floor)]
        if compat and may_use_compat:
            setting = shlex.quote(json.dumps({"env_variables": {"LD_LIBRARY_PATH": compat[0]}}))
            fix = f"Unless the loader has that folder already, run with -e {setting}. {get_driver(row.floor)}"
            yield warn(THROUGH_COMPAT, f"{message} It runs only through the libraries in {compat[0]}.", fix)
        else:
            fix = get_driver(row.floor)
            if may_use_compat:
                package = f"cuda-compat-{candidate.cuda.replace('.', '-')}"
                fix += f" On data-centre GPUs, NVIDIA's {package} does without, if it is for this branch."
            yield blocked("driver-too-old", message, fix)
    elif not older(candidate.torch, "2.2") and older(found, floor := cuda_row("12.0").floor):
        message = f"torch {candidate.torch} has a Triton that assembles for CUDA 12, which driver {found} can't load."
        fix = f"For torch.compile, set TRITON_PTXAS_PATH to a CUDA 11 toolkit's ptxas. Or: {get_driver(floor)}"
        yield warn("driver-older-than-cuda", message, fix)
    elif older(found, row.driver):
        message = f"driver {found} runs CUDA {candidate.cuda}, but can't compile its PTX."
        yield warn("driver-older-than-cuda", message, get_driver(row.driver))


def uses_the_gpus(candidate: Candidate) -> Iterator[Finding]:
    if candidate.cuda != CPU or not candidate.facts.gpus or candidate.spec.torch == "ignored":
        return
    builds = candidate.row.cuda
    if candidate.spec.cuda_version == CPU:
        fix = "cuda_version asks for that."
    elif builds:
        fix = f"-e cuda_version={builds[-1]} installs a build for CUDA."
    else:
        fix = "This release has no build for CUDA on this processor. Ask for a later one with -e torch_version."
    yield warn("cpu-only-torch", f"{candidate.subject} is CPU-only, so it can't use this host's GPUs.", fix)


def oldest_gpu(candidate: Candidate) -> str | None:
    """The oldest capability that PyTorch's own binary has code for. A source build has whatever was asked for."""
    is_from_source = candidate.spec.builds_torch or candidate.env.torch_ref
    is_release = not is_from_source and re.fullmatch(r"[\d.]+(\+cu\d+)?", candidate.torch)
    limits = candidate.row.oldest_gpu if candidate.installs_binary or is_release else {}
    return limits.get(candidate.cuda, limits.get("any"))


def gpus_supported(candidate: Candidate) -> Iterator[Finding]:
    if candidate.cuda == CPU:
        return
    build = f"{candidate.subject} for CUDA {candidate.cuda}"
    for name, capability in {gpu.name: gpu.capability for gpu in candidate.facts.gpus or ()}.items():
        lack = f"{build} has no code for the {name} (compute capability {capability})."
        if not capability or toolchain.is_newer_gpu(capability):
            message = f"the GPU {name} is not in our tables, so less of it is checked."
            yield warn("newer-than-tables", message, EXTEND.format("gpus"))
        elif not toolchain.architecture_for(capability, candidate.cuda):
            yield blocked("gpu-unsupported", lack)
        elif not within(capability, oldest_gpu(candidate), None):
            # conda-forge's builds have the same versions, and keep more GPUs.
            from_conda = candidate.plan.keeps_torch and "pytorch" in (candidate.env.packages or {})
            if from_conda:
                yield warn("gpu-unsupported", lack, "Pin an older cuda_version.")
            else:
                yield blocked("gpu-unsupported", lack, "")


def compiles_at_run_time(candidate: Candidate) -> Iterator[Finding]:
    """An older GPU's kernels run on a newer one of its generation, but NVRTC and Triton are asked for its own name."""
    if candidate.cuda == CPU:
        return
    for name, capability in {gpu.name: gpu.capability for gpu in candidate.facts.gpus or ()}.items():
        row = next((row for row in rows(Architecture) if row.capability == capability), None)
        if row and older(candidate.cuda, row.since) and toolchain.architecture_for(row.capability, candidate.cuda):
            message = (
                f"CUDA {candidate.cuda} is older than the {name}. Plain kernels of {candidate.subject} run, "
                "but those that NVRTC compiles at run time may fail, and so may cuFFT and cuDNN."
            )
            yield warn(RUN_TIME_COMPILES, message, f"Take a torch for CUDA {row.since} or later, with -e cuda_version.")
        elif row and row.triton_from and older(candidate.torch, row.triton_from):
            message = f"the Triton of {candidate.subject} can't assemble for the {name}, so torch.compile fails."
            fix = f"Take torch {row.triton_from} or later, or set TRITON_PTXAS_PATH to the ptxas of a CUDA 13 toolkit."
            yield warn(RUN_TIME_COMPILES, message, fix)

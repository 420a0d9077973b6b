"""Building PyTorch itself, and the cuDNN that a build is given."""

from collections.abc import Iterator

from provisioner.stack.facts import CPU
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.case import Case
from provisioner.stack.tables import (
    Torch,
    is_newer,
    source_era,
)
from provisioner.stack.versions import older, within


def cuda_fits(case: Case) -> Iterator[Finding]:
    if case.pins.goal != "source" or case.cuda == CPU:
        return
    oldest, newest = source_era(case.torch).cuda
    if older(case.cuda, oldest):
        yield blocked("source-cuda", f"PyTorch {case.torch} builds with CUDA {oldest} or later, not {case.cuda}.")
    elif older(newest, case.cuda) and not is_newer(Torch, case.torch):
        message = f"PyTorch {case.torch} is known to build with CUDA {newest} at most, not {case.cuda}."
        yield warn("source-cuda", message, "-e cuda_version=auto takes one that it was released for.")


def keeps_others_torch(case: Case) -> Iterator[Finding]:
    pins, env = case.pins, case.env
    asked = pins.pytorch_ref or pins.torch_version or pins.source_is_named
    if pins.goal == "source" and env.torch and not (env.torch_is_ours or env.torch_ref or asked):
        message = f'"{pins.env}" has a torch {env.torch} that somebody else installed.'
        yield blocked("torch-not-ours", message, "Build in another environment, with -e env_name=NAME.")


def cudnn_fits(case: Case) -> Iterator[Finding]:
    chosen, copies = case.plan.cudnn, case.facts.cudnn
    if chosen in (None, "conda") or copies is None:
        return
    found = next((copy for copy in copies if copy.path == chosen), None)
    if not found:
        yield blocked(
            "cudnn-missing", f"there is no cudnn.h {'on this host' if chosen == 'system' else f'in {chosen}'}."
        )
    elif case.pins.goal == "source" and not within(found.version, *(span := source_era(case.torch).cudnn)):
        message = f"{chosen} has cuDNN {found.version}, but PyTorch {case.torch} builds with {' to '.join(span)}."
        yield blocked("cudnn-version", message)

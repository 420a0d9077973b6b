"""Building PyTorch itself, and the cuDNN that a build is given."""

from collections.abc import Iterator

from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.tables import Torch, is_newer, source_era
from provisioner.stack.versions import CPU, older, within


def cuda_fits(candidate: Candidate) -> Iterator[Finding]:
    if not candidate.spec.builds_torch or candidate.cuda == CPU:
        return
    oldest, newest = source_era(candidate.torch).cuda
    if older(candidate.cuda, oldest):
        yield blocked(
            "source-cuda", f"PyTorch {candidate.torch} builds with CUDA {oldest} or later, not {candidate.cuda}."
        )
    elif older(newest, candidate.cuda) and not is_newer(Torch, candidate.torch):
        message = f"PyTorch {candidate.torch} is known to build with CUDA {newest} at most, not {candidate.cuda}."
        yield warn("source-cuda", message, "-e cuda_version=auto takes one that it was released for.")


def keeps_others_torch(candidate: Candidate) -> Iterator[Finding]:
    spec, env = candidate.spec, candidate.env
    if not (source := spec.package("torch")):
        return
    is_asked_for = source.ref or source.source or spec.torch_version or spec.torch_range
    if env.torch and not (env.torch_is_ours or env.torch_ref or is_asked_for):
        message = f'"{spec.env}" has a torch {env.torch} that somebody else installed.'
        yield blocked("torch-not-ours", message, "Build in another environment, with -e env_name=NAME.")


def cudnn_fits(candidate: Candidate) -> Iterator[Finding]:
    chosen, copies = candidate.plan.cudnn, candidate.facts.cudnn
    if chosen in (None, "conda") or copies is None:
        return
    found = next((copy for copy in copies if copy.path == chosen), None)
    if not found:
        place = "on this host" if chosen == "system" else f"in {chosen}"
        yield blocked("cudnn-missing", f"there is no cudnn.h {place}.")
    elif candidate.spec.builds_torch and not within(found.version, *(span := source_era(candidate.torch).cudnn)):
        message = f"{chosen} has cuDNN {found.version}, but PyTorch {candidate.torch} builds with {' to '.join(span)}."
        yield blocked("cudnn-version", message)

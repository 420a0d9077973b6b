"""apex's ref and extensions against torch, Python, CUDA and the GPUs."""

from collections.abc import Iterator

from provisioner.stack import toolchain
from provisioner.stack.facts import CPU
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.case import Case
from provisioner.stack.tables import (
    Limits,
    apex_extension,
    apex_row,
)
from provisioner.stack.versions import older, within

LIBRARIES = {"cudnn": "cuDNN", "nccl": "NCCL"}


def extensions_fit(case: Case) -> Iterator[Finding]:
    asked = case.pins.apex_cuda_extensions
    if asked and case.cuda == CPU:
        yield blocked("torch-has-no-cuda", f"{case.subject} is CPU-only, so apex's {', '.join(asked)} can't be built.")
        return
    for name in asked:
        yield from extension_fits(case, name)


def extension_fits(case: Case, name: str) -> Iterator[Finding]:
    row, rule = apex_extension(name), "apex-extension"
    if not within(case.cuda, row.cuda, None):
        yield blocked(rule, f"apex's {name} needs CUDA {row.cuda} or later, not {case.cuda}.")
    for capability in toolchain.capabilities(case.facts) if row.capability else ():
        if not within(capability, row.capability, None):
            yield blocked(rule, f"apex's {name} needs a GPU of capability {row.capability}, not {capability}.")
    for library, oldest in row.libraries.items():
        needs = f"apex's {name} needs {LIBRARIES.get(library, library)} {oldest}"
        found = (case.env.packages or {}).get(library) if case.plan.keeps_torch else None
        if library == "cudnn" and case.pins.cudnn:
            continue  # the user's own is judged by the build
        if found and older(found, oldest):
            yield blocked(rule, f"{needs}, but {case.subject} has {found}.")
        elif not found and not within(case.torch, row.torch, None):
            # A torch that is already there may use the system's.
            judge = warn if case.plan.keeps_torch else blocked
            message = f"{needs}, which torch's wheels bring from {row.torch}; this is {case.subject}."
            yield judge(rule, message, f"Use -e torch_version={row.torch} or later." if case.plan.keeps_torch else "")


def ref_fits(case: Case) -> Iterator[Finding]:
    """A ref that the table does not know is judged later, by its checkout."""
    if not (case.plan.apex_ref and (row := apex_row(case.plan.apex_ref))):
        return
    name = f"apex {case.plan.apex_ref[:10]}"
    yield from within_limits(case, row, name)
    if case.pins.apex_amp and not row.amp:
        yield blocked("apex-amp", f"{name} has no apex.amp, which apex_amp asks for.")
    if lacking := [extension for extension in case.pins.apex_extensions if extension in row.lacks]:
        yield blocked("apex-extension", f"{name} has no extension {', '.join(lacking)}.")


def within_limits(case: Case, row: Limits, name: str) -> Iterator[Finding]:
    cuda_ext = "cuda_ext" in case.pins.apex_extensions
    oldest, newest = row.tested_from or row.torch, row.last_torch or (row.last_cuda_ext if cuda_ext else None)
    if not within(case.torch, row.torch, newest):
        span = f"{oldest} to {newest}" if oldest and newest else f"{newest} at most" if newest else f"{oldest} or later"
        yield blocked("apex-torch", f"{name} is for torch {span}, not {case.torch}.")
    elif not within(case.torch, row.tested_from, None):
        message = f"{name} asks for torch {row.tested_from} or later; it may not work with {case.torch}."
        yield warn("apex-torch", message, "-e apex_ref=auto takes the ref that suits it best.")
    if case.plan.python and not within(case.plan.python, row.python, None):
        yield blocked("apex-python", f"{name} needs Python {row.python} or later, not {case.plan.python}.")
    if cuda_ext and case.cuda != CPU and not within(case.cuda, None, row.last_cuda):
        message = f"the cuda_ext of {name} compiles with CUDA {row.last_cuda} at most, not {case.cuda}."
        yield blocked("apex-cuda", message)

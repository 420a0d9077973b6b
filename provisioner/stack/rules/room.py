"""Disk and memory."""

from collections.abc import Iterator

from provisioner.stack import toolchain
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.versions import CPU, older, series

GIB_TO_SOLVE = 1


def disk_needed(candidate: Candidate) -> float:
    """The least that what is not there yet will take, in GiB."""
    plan, has_cuda = candidate.plan, candidate.cuda not in ("", CPU)
    if candidate.spec.only_look or candidate.is_built:
        return 0
    ours = [series(kit.version) for kit in candidate.facts.toolkits or () if kit.origin == "provision"]
    parts: list[float] = []
    if not candidate.env.python:
        parts.append(0.5)
    if candidate.installs_binary:
        with_cuda = 2 if older(candidate.torch, "2.0") else 4.5
        parts.append(with_cuda if has_cuda else 1)
    if plan.toolkit in ("conda", "runfile") and candidate.cuda not in ours:
        parts.append(2)
    if candidate.spec.builds_torch:
        parts.append(10 if has_cuda else 3)
    elif candidate.spec.needs_compiler:
        parts.append(0.5)
    return float(sum(parts))


def disk_suffices(candidate: Candidate) -> Iterator[Finding]:
    free, needed = candidate.facts.disk_free_gib, disk_needed(candidate)
    # Downloads and objects lie beside what is installed, and may double it.
    if free is not None and free < 2 * needed:
        message = f"the disk has {free:g} GiB free, and this needs {needed:g} to {2 * needed:g}."
        fix = "Free some, or name a larger disk with -e conda_prefix=PATH -e build_dir=PATH."
        yield (blocked if free < needed else warn)("disk-space", message, fix)


def memory_suffices(candidate: Candidate) -> Iterator[Finding]:
    total, jobs = candidate.facts.memory_gib, candidate.plan.max_jobs
    if total and total < GIB_TO_SOLVE and not (candidate.env.python or candidate.spec.only_look):
        message = f"the host has {total:g} GiB of memory, and solving conda's packages may take {GIB_TO_SOLVE}."
        yield warn("memory", message, "Add swap, or install from a lock file, which needs no solve.")
    if not (total and jobs and candidate.spec.needs_compiler) or candidate.is_built:
        return
    each = toolchain.gib_per_job(candidate.spec, candidate.torch, candidate.cuda)
    if total < each:
        message = f"the host has {total:g} GiB of memory, and one compiler may take {each:g}."
        yield warn("memory", message, "Add swap, or compile on a like host with -e build_on=HOST.")
    elif jobs * each > total:
        message = f"{jobs} compilers may take {jobs * each:g} GiB, and the host has {total:g}."
        yield warn("memory", message, f"Run with -e max_jobs={int(total / each)}.")

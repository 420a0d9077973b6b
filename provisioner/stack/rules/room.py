"""Disk and memory."""

from collections.abc import Iterator

from provisioner.stack import toolchain
from provisioner.stack.facts import CPU
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.case import Case
from provisioner.stack.versions import older, series


def disk_needed(case: Case) -> float:
    """The least that what is not there yet will take, in GiB."""
    plan, has_cuda = case.plan, case.cuda not in ("", CPU)
    if case.pins.goal == "verify" or case.is_built:
        return 0
    ours = [series(kit.version) for kit in case.facts.toolkits or () if kit.origin == "provision"]
    parts: list[float] = []
    if not case.env.python:
        parts.append(0.5)
    if case.installs_binary:
        parts.append(1 if not has_cuda else 2 if older(case.torch, "2.0") else 4.5)
    if plan.toolkit in ("conda", "runfile") and case.cuda not in ours:
        parts.append(2)
    if case.pins.goal == "source":
        parts.append(10 if has_cuda else 3)
    elif case.pins.compiles:
        parts.append(0.5)
    return float(sum(parts))


def disk_suffices(case: Case) -> Iterator[Finding]:
    free, needed = case.facts.disk_free_gib, disk_needed(case)
    # Downloads and objects lie beside what is installed, and may double it.
    if free is not None and free < 2 * needed:
        message = f"the disk has {free:g} GiB free, and this needs {needed:g} to {2 * needed:g}."
        fix = "Free some, or name a larger disk with -e conda_prefix=PATH -e build_dir=PATH."
        yield (blocked if free < needed else warn)("disk-space", message, fix)


def memory_suffices(case: Case) -> Iterator[Finding]:
    total, jobs = case.facts.memory_gib, case.plan.max_jobs
    if not (total and jobs and case.pins.compiles) or case.is_built:
        return
    each = toolchain.gib_per_job(case.pins, case.torch, case.cuda)
    if total < each:
        message = f"the host has {total:g} GiB of memory, and one compiler may take {each:g}."
        yield warn("memory", message, "Add swap, or compile on a like host with -e build_on=HOST.")
    elif jobs * each > total:
        message = f"{jobs} compilers may take {jobs * each:g} GiB, and the host has {total:g}."
        yield warn("memory", message, f"Run with -e max_jobs={int(total / each)}.")

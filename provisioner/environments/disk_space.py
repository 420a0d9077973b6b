"""Naming a full disk as the cause of a failure: not every program says so, and a job may have no room for its log."""

from collections.abc import Iterator
from contextlib import contextmanager

from provisioner.errors import TaskError
from provisioner.remote.host import Host
from provisioner.remote.probe import each, tolerate
from provisioner.remote.reads import FreeSpace

MIB = 1 << 20
# A program that fails often removes what it was writing, so the disk is seldom quite full afterwards.
NEARLY_FULL = 64 * MIB


@contextmanager
def naming_full_disk(host: Host, *folders: str) -> Iterator[None]:
    """Adds to an error each of these folders that has next to no room."""
    try:
        yield
    except TaskError as error:
        if error.data.get("timedout"):
            raise
        spaces = zip(folders, host.read(each(tolerate(FreeSpace(folder)) for folder in folders)), strict=True)
        full = [f"{path} ({free // MIB} MiB free)" for path, free in spaces if free is not None and free < NEARLY_FULL]
        if full:
            advice = f"The disk is full, or nearly: {', '.join(full)}. Free some space, and run again."
            error.fix = f"{advice}\n{error.fix}".strip()
        raise

"""Naming a full disk as the cause of a failure. A job on one may have no room to say so in its log."""

from collections.abc import Iterator
from contextlib import contextmanager

from provisioner.build.wheel import Build
from provisioner.errors import TaskError
from provisioner.remote.host import Host
from provisioner.remote.probe import each, tolerate
from provisioner.remote.reads import FreeSpace

MIB = 1 << 20
# A compiler or pip that fails removes what it was writing, so the disk is seldom quite full afterwards.
NEARLY_FULL = 64 * MIB


def full_folders(build: Build, host: Host) -> list[str]:
    """Each with its free space."""
    folders = build.account.folders
    places = [build.python.site, build.build_dir, folders.cache, folders.state]
    spaces = host.read(each(tolerate(FreeSpace(place)) for place in places))
    return [
        f"{place} ({free // MIB} MiB free)"
        for place, free in zip(places, spaces, strict=True)
        if free is not None and free < NEARLY_FULL
    ]


@contextmanager
def naming_full_disks(build: Build, host: Host) -> Iterator[None]:
    try:
        yield
    except TaskError as error:
        if not error.data.get("timedout") and (full := full_folders(build, host)):
            advice = f"The disk is full, or nearly: {', '.join(full)}. Free some space, and run again."
            error.fix = f"{advice}\n{error.fix}".strip()
        raise

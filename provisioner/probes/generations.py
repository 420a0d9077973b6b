"""An environment's generations: numbered prefixes, to one of which its name is a link."""

import glob
import posixpath
from contextlib import suppress
from typing import Literal

from provisioner.frozen import frozen
from provisioner.remote.probe import Probe, gather, tolerate
from provisioner.remote.reads import ReadJson, Stat

# Beside the environments, so that all are on one disk and can share their files.
STORE = ".provision-generations"
# Every Python that runs from a generation holds a shared lock on this file of it.
IN_USE = "etc/provision/in-use"


@frozen
class Generation:
    path: str
    # `begun` is being copied, `copied` is being changed, and `verified` has passed its checks, and may be current.
    state: Literal["begun", "copied", "verified", "removed"]
    request: str = ""  # a hash of what it was made for
    parent: int | None = None  # the one that it is a copy of
    made: float = 0
    is_shown: bool = False  # though not verified, a user was asked to mend something in it

    @property
    def number(self) -> int:
        return number_of(self.path)


def number_of(path: str) -> int:
    return int(posixpath.basename(path))


def store_of(link: str) -> str:
    folder, name = posixpath.split(link)
    return f"{folder}/{STORE}/{name}"


def generation_path(link: str, number: int) -> str:
    """All of one length, so that one's path can take the place of another's in a binary file."""
    return f"{store_of(link)}/{number:04}"


@frozen
class Generations:
    link: str
    current: str | None
    is_taken: bool  # something else has the name, such as an ordinary environment
    all: list[Generation]  # the oldest first, with those that were removed, whose numbers are not used again

    def at(self, path: str | None) -> Generation | None:
        return next((generation for generation in self.all if generation.path == path), None)

    def path_for(self, request: str) -> str:
        """Where a change goes: where an earlier run left the same one unfinished, or else into a new generation."""
        unfinished = [one for one in self.all if one.request == request and one.state in ("begun", "copied")]
        return unfinished[-1].path if unfinished else generation_path(self.link, self.last_number + 1)

    @property
    def last_number(self) -> int:
        return max([0, *(one.number for one in self.all), *map(number_of, filter(None, [self.current]))])


@frozen
class NextGeneration:
    """Where a run's changes to an environment go. It is made only when the first of them is due."""

    link: str = ""  # empty in a run that changes environments in place
    path: str = ""
    current: str | None = None  # as the run found it
    request: str = ""  # a hash of what it is for, by which a later run can take it up
    is_made: bool = False  # changes are about to go there, so the current one must not stand in for it


def read_generations(link: str) -> Probe[Generations]:
    store = store_of(link)
    keys = ("state", "request", "parent", "made", "is_shown")
    entry, folder, records = yield from gather(
        tolerate(Stat(link, follow=False)),
        tolerate(Stat(link)),
        ReadJson(f"{glob.escape(store)}/[0-9]*[0-9].json", keys),
    )
    target = posixpath.join(posixpath.dirname(link), entry.target) if entry and entry.target else ""
    is_ours = posixpath.dirname(target) == store
    found = []
    for path, record in sorted(records.items()):
        with suppress(TypeError):
            # One whose record is damaged may have been in use, so it is treated as such.
            found.append(Generation(path.removesuffix(".json"), **(record or {"state": "verified"})))
    return Generations(link, target if is_ours and folder else None, bool(entry) and not is_ours, found)

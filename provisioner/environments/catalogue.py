"""A host's environments, each with its generations."""

import glob
import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import msgspec

from provisioner.frozen import frozen
from provisioner.probes.conda import TOOL_PREFIX, find_root
from provisioner.probes.environment import Place, locate
from provisioner.probes.generations import STORE
from provisioner.probes.scripts import ask, source_of
from provisioner.probes.users import read_users
from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, gather, tolerate
from provisioner.remote.reads import Glob, Stat

LONGEST_SECONDS = 1800  # to walk a prefix on a slow NFS


@frozen
class Held:
    """What a prefix holds."""

    python: str | None
    torch: str | None
    is_ours: bool  # we made the environment
    size: int = 0
    own_size: int = 0
    by_hand: list[str] = field(default_factory=list)
    superseded: list[str] = field(default_factory=list)  # releases that were installed by hand, and can be had again


@dataclass(frozen=True)
class Prefix:
    """One generation, or an environment that has none."""

    path: str
    generation: int | None
    state: str  # current, kept, or unfinished
    made: float | None
    python: str | None
    torch: str | None
    size: int  # in bytes
    own_size: int  # of the files that it shares with no other generation, environment or cache
    users: list[str]


@dataclass(frozen=True)
class Environment:
    name: str
    path: str
    is_ours: bool  # we made it
    prefixes: list[Prefix]


def read_held(
    account: Account,
    prefix: str,
    *,
    sizes: bool = False,
    by_hand: Literal["packages", "all"] | None = None,
    beside: str | None = None,
) -> Probe[Held]:
    """`by_hand` asks what somebody put there, and the prefix `beside` lacks."""
    question = {"prefix": prefix, "sizes": sizes, "by_hand": by_hand, "beside": beside, "saved": account.folders.edited}
    answer = yield from ask(account.python, source_of(__package__, "describe_prefix"), question, LONGEST_SECONDS)
    return msgspec.convert(answer, Held)


def read_borrowers(account: Account, places: Sequence[Place], lenders: Sequence[str]) -> Probe[dict[str, list[str]]]:
    """For each of some prefixes, what loads a library from it in the current state of these environments, in words."""
    script, found = source_of(__package__, "describe_borrowing"), {lender: list[str]() for lender in lenders}
    if not lenders:
        return found
    present = yield from each(tolerate(Stat(place.prefix)) for place in places)
    places = [place for place, folder in zip(places, present, strict=True) if folder]
    questions = [{"prefix": place.prefix, "lenders": list(lenders)} for place in places]
    answers = yield from each(ask(account.python, script, question, LONGEST_SECONDS) for question in questions)
    for place, answer in zip(places, answers, strict=True):
        for lender, loads in answer.items():
            found[lender] += [f"{posixpath.basename(path)} of {place.name} loads {name}" for path, name in loads]
    return found


def find_places(account: Account, conda_prefix: str | None, name: str | None, python: str | None) -> Probe[list[Place]]:
    """The named environment, or else conda's and that of `python`. Those with nothing on the disk are left out."""
    names = [name] if name else []
    if not name:
        root = yield from find_root(account, conda_prefix)
        patterns = [
            glob.escape(folder) + rest for folder in root.env_folders for rest in ("/*/conda-meta", f"/{STORE}/*/lock")
        ]
        found = yield from each(map(Glob, patterns))
        names = sorted({posixpath.basename(posixpath.dirname(path)) for paths in found for path in paths})
        names = [one for one in names if not one.startswith(TOOL_PREFIX)]
    places = yield from each(locate(account, conda_prefix, one, None) for one in names)
    if python and not name:
        places.append((yield from locate(account, None, "", python)))
    present = yield from each(map(prefixes_of, places))
    return [place for place, paths in zip(places, present, strict=True) if paths]


def prefixes_of(place: Place) -> Probe[list[str]]:
    """Those that are on the disk, the oldest first."""
    paths = [one.path for one in place.generations.all] if place.generations else []
    paths = sorted({*paths, place.prefix})
    found = yield from each(tolerate(Stat(path)) for path in paths)
    return [path for path, folder in zip(paths, found, strict=True) if folder]


def read_prefix(account: Account, place: Place, path: str) -> Probe[tuple[Prefix, bool]]:
    held, users = yield from gather(read_held(account, path, sizes=True), read_users(account, path))
    generation = place.generations.at(path) if place.generations else None
    is_whole = generation and generation.state == "verified"
    state = "current" if path == place.prefix else "kept" if is_whole else "unfinished"
    number, made = (generation.number, generation.made) if generation else (None, None)
    return Prefix(path, number, state, made, held.python, held.torch, held.size, held.own_size, users), held.is_ours


def read_catalogued(account: Account, place: Place) -> Probe[Environment]:
    found = yield from each([read_prefix(account, place, path) for path in (yield from prefixes_of(place))])
    is_ours = bool(place.generations) or all(is_ours for _, is_ours in found)
    return Environment(place.name, place.named_prefix, is_ours, [prefix for prefix, _ in found])

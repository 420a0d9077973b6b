"""What can go from a host's disk, and removing it. Nothing goes that is in use, or that we did not make."""

import glob
import json
import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from provisioner.environments.catalogue import prefixes_of, read_borrowers, read_held
from provisioner.errors import TaskError
from provisioner.probes.conda import CondaRoot
from provisioner.probes.environment import Place
from provisioner.probes.generations import IN_USE, number_of
from provisioner.probes.scripts import source_of
from provisioner.probes.users import read_users
from provisioner.remote.account import Account
from provisioner.remote.host import Host
from provisioner.remote.jobs import JOB_VARIABLE, Job
from provisioner.remote.probe import Probe, each, gather
from provisioner.remote.reads import Glob

# Below our cache on a host. Not the checkouts, which may hold somebody's edits.
OWN_CACHES = {
    "wheels": "built wheels, which the controller has too",
    "prebuilt": "downloaded wheels",
    "ccache": "the compiler's cache",
    "repodata": "channel listings",
    "relay": "files on their way from the controller",
}
BUSY = "an install or a build is running"


@dataclass(frozen=True)
class Item:
    """One thing on a host's disk."""

    what: str
    path: str
    kind: str = "folder"  # or prefix, or the package cache of conda or uv
    link: str | None = None  # for a generation, its environment
    size: int = 0  # the bytes that removing it frees
    stays: str = ""  # why, if it does


@dataclass(frozen=True)
class Removal:
    items: list[Item] = field(default_factory=list)
    with_current: bool = False  # the environments themselves go
    beside: str = "/"  # a folder on the disk of the environments

    @property
    def going(self) -> list[Item]:
        return [item for item in self.items if not item.stays]


def some_of(things: Sequence[str]) -> str:
    return ", ".join(things[:4]) + (f" and {len(things) - 4} more" if things[4:] else "")


def is_busy(account: Account) -> Probe[bool]:
    """Also with a job of another host that shares this home."""
    states = yield from each([Job(path) for path in (yield from Glob(f"{glob.escape(account.folders.jobs)}/*/"))])
    return any(state.state == "running" for state in states)


def judge_prefix(account: Account, place: Place, path: str, beside: str | None, force: bool) -> Probe[Item]:
    """`beside` is the generation that stays, and in which a user's things are not lost."""
    generations = place.generations
    generation = generations.at(path) if generations else None
    # Users have never seen one that was neither verified nor shown to them, and what it has of theirs is a copy.
    is_seen = path == place.prefix or not generation or generation.state == "verified" or generation.is_shown
    held, users = yield from gather(
        read_held(account, path, by_hand="all" if is_seen else None, beside=beside),
        read_users(account, path),
    )
    stays = ""
    if users:
        stays = f"it is in use by {some_of(users)}"
    elif not (generations or held.is_ours):
        stays = "we have no record of having made it; remove it with conda"
    elif held.by_hand and not force:
        stays = f"somebody put {some_of(held.by_hand)} there; --force takes that too"
    what = f"{place.name}, generation {number_of(path)}" if generations else place.name
    return Item(what, path, "prefix", generations.link if generations else None, stays=stays)


def sparing_lenders(account: Account, removal: Removal, others: Sequence[Place]) -> Probe[Removal]:
    """A prefix stays if one of these environments loads a library from it, as what was compiled in it may."""
    borrowers = yield from read_borrowers(account, others, [one.path for one in removal.going if one.kind == "prefix"])
    reasons = {path: f"{some_of(found)} from it; compile that again" for path, found in borrowers.items() if found}
    return replace(removal, items=[replace(one, stays=reasons.get(one.path, one.stays)) for one in removal.items])


def old_generations(account: Account, place: Place, keep: int, force: bool, busy: bool) -> Probe[list[Item]]:
    if not (generations := place.generations):
        return []
    paths = [path for path in (yield from prefixes_of(place)) if path != generations.current]
    items = yield from each(judge_prefix(account, place, path, generations.current, force) for path in paths)
    states = {one.path: one.state for one in generations.all}
    kept = [path for path in reversed(paths) if states[path] == "verified"][:keep]
    reasons = dict.fromkeys(kept, "--keep") | {
        path: BUSY for path in paths if busy and states[path] in ("begun", "copied")
    }
    return [replace(item, stays=item.stays or reasons.get(item.path, "")) for item in items]


def conda_caches(account: Account, root: CondaRoot) -> list[str]:
    named = account.environment.get("CONDA_PKGS_DIRS", "").split(",")
    usual = [f"{root.path}/pkgs", f"{account.folders.cache}/micromamba-root/pkgs"]
    return list(dict.fromkeys(filter(None, [*named, *usual])))


def caches(account: Account, root: CondaRoot, build_dir: str | None) -> Probe[list[Item]]:
    own, variables = account.folders.cache, account.environment
    builds = posixpath.join(account.home, build_dir or f"{own}/build")
    ours = {f"{glob.escape(builds)}/work/{'[0-9a-f]' * 16}": "a build's objects"}
    ours[f"{glob.escape(builds)}/trials/trial-*"] = "a wheel on trial"
    ours |= {f"{glob.escape(own)}/{name}": what for name, what in OWN_CACHES.items()}
    ours |= {f"{glob.escape(folder)}/.provision-removed-*": "a removed environment" for folder in root.env_folders}
    found = yield from each(map(Glob, ours))
    items = [Item(what, path) for what, paths in zip(ours.values(), found, strict=True) for path in paths]
    items += [Item("conda's packages that no environment has", path, "conda") for path in conda_caches(account, root)]
    uv = [variables.get("UV_CACHE_DIR") or f"{posixpath.dirname(own)}/uv", f"{own}/uv-for-all"]
    if variables.get("UV_LINK_MODE") != "symlink":
        items += [Item("Python's packages that no environment has", path, "uv") for path in uv]
    return items


def to_prune(
    account: Account, places: Sequence[Place], root: CondaRoot | None, build_dir: str | None, keep: int, force: bool
) -> Probe[Removal]:
    """Old generations, and if there is a `root` what builds and installs have left behind."""
    busy = yield from is_busy(account)
    found = yield from each(old_generations(account, place, keep, force, busy) for place in places)
    items = [item for generations in found for item in generations]
    if root:
        items += [replace(item, stays=BUSY if busy else "") for item in (yield from caches(account, root, build_dir))]
    return Removal(items, beside=root.path if root and root.version else account.home)


def to_remove(account: Account, place: Place, force: bool) -> Probe[Removal]:
    """All of an environment. If any of it stays, all must."""
    if place.name == "base" or not place.conda:
        raise TaskError(f"{place.name} is not an environment that we remove")
    paths, busy = yield from gather(prefixes_of(place), is_busy(account))
    items = yield from each(judge_prefix(account, place, path, None, force) for path in paths)
    return Removal([replace(item, stays=item.stays or (BUSY if busy else "")) for item in items], with_current=True)


def free_space(host: Host, removal: Removal, *, removes: bool) -> Removal:
    """The removal with its sizes. Runs on_host/free_space.py."""
    order: dict[str, Any] = {"removes": removes, "in_use": IN_USE, "beside": removal.beside}
    order["folders"] = [item.path for item in removal.going if item.kind == "folder"]
    order["caches"] = [
        {"kind": item.kind, "folder": item.path} for item in removal.going if item.kind in ("conda", "uv")
    ]
    order["prefixes"] = [
        {"path": item.path, "link": item.link, "with_link": removal.with_current}
        for item in removal.going
        if item.kind == "prefix"
    ]
    argv = [host.account.python, "-I", "-c", source_of(__package__, "free_space")]
    done = host.run(argv, cwd="/", environment={JOB_VARIABLE: "1"}, stdin=json.dumps(order))
    sizes = json.loads(done.checked("can't remove").stdout)
    items = [replace(item, size=sizes.get(item.path, 0)) for item in removal.items]
    return replace(removal, items=[item for item in items if item.size or item.kind not in ("conda", "uv")])

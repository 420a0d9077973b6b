"""Removing an environment, and pruning what is no longer needed. Each first says what it would free."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from provisioner.api.environment_hosts import EnvironmentHost, on_each_host
from provisioner.api.sources import Sources
from provisioner.environments import entries
from provisioner.environments.pruning import Item, Removal, free_space, sparing_lenders, to_prune, to_remove
from provisioner.errors import TaskError
from provisioner.events import Listener, Summary
from provisioner.probes.conda import find_root
from provisioner.probes.environment import Place
from provisioner.probes.storage import identity_of
from provisioner.remote.probe import each
from provisioner.remote.reads import ReadText

Confirm = Callable[[Mapping[str, list[Item]]], bool]


@dataclass(frozen=True)
class Freed:
    """The result of `remove_environment` and `prune_environments`."""

    hosts: dict[str, list[Item]]  # also those that stay, each with its reason
    is_done: bool  # or else nothing was removed, and these are what would be
    summary: Summary


def once_for_shared_files(at: EnvironmentHost, removal: Removal) -> Removal:
    """Of the hosts that see the same files, the first removes them, and only if none has a reason to keep them."""
    host = at.host
    identities = host.read(each(identity_of(host.account, item.path) for item in removal.items))
    fleet = host.peers.exchange(
        {identity: item.stays for identity, item in zip(identities, removal.items, strict=True)}
    )
    items = []
    for identity, item in zip(identities, removal.items, strict=True):
        views = {name: reasons[identity] for name, reasons in fleet.items() if identity in reasons}
        if next(iter(views)) == host.peers.name:
            theirs = (f"on {name}, {reason}" for name, reason in views.items() if reason)
            items.append(replace(item, stays=item.stays or next(theirs, "")))
    if removal.with_current and (reasons := [f"{item.what}: {item.stays}" for item in items if item.stays]):
        raise TaskError("\n".join(["nothing was removed.", *reasons]))
    return replace(removal, items=items)


def free(
    sources: Sources,
    what: str,
    name: str | None,
    find: Callable[[EnvironmentHost], Removal],
    confirm: Confirm,
    listener: Listener | None,
) -> Freed:
    def look(at: EnvironmentHost) -> Removal:
        return once_for_shared_files(at, find(at))

    found, summary = on_each_host(
        sources, what, name, lambda at: free_space(at.host, look(at), removes=False), listener
    )
    offered = {host: removal.items for host, removal in found.items()}
    if not any(removal.going for removal in found.values()) or not confirm(offered):
        return Freed(offered, False, summary)

    def remove(at: EnvironmentHost) -> list[Item]:
        # Judged again, since the question may have been open for long. Only what was shown can go.
        removal, shown = look(at), {item.path for item in found[at.host.peers.name].going}
        items = [item for item in removal.items if item.stays or item.path in shown]
        if removal.with_current and items != removal.items:
            raise TaskError("it has changed since it was shown, so it was not removed")
        return free_space(at.host, replace(removal, items=items), removes=True).items

    done, after = on_each_host(replace(sources, limit=",".join(found)), what, name, remove, listener)
    return Freed(done, True, Summary({**summary.hosts, **after.hosts}))


def entries_of(at: EnvironmentHost, place: Place) -> list[Item]:
    """Our kernel and module file for an environment, which would lead nowhere."""
    paths = [entries.kernel_path(at.host.account, place, at.path("jupyter_dir"))]
    paths += [entries.module_path(place, folder) for folder in filter(None, [at.path("module_dir")])]
    texts = at.host.read(each(map(ReadText, paths)))
    ours = [path for path, text in zip(paths, texts, strict=True) if text and entries.MARK in text]
    return [Item(f"the entry for {place.name}", path) for path in ours]


def remove_environment(
    sources: Sources, name: str | None, confirm: Confirm, *, force: bool = False, listener: Listener | None = None
) -> Freed:
    """Remove an environment that we made, with all its generations. `confirm` is given what would go, by host.

    `force` also takes what somebody put there by hand, but never an environment that is in use.
    """

    def find(at: EnvironmentHost) -> Removal:
        if not (wanted := name or at.variable("env_name")):
            raise TaskError("name the environment to remove")
        (place,) = at.named_places(wanted)
        removal = at.host.read(to_remove(at.host.account, place, force))
        others = [other for other in at.all_places() if other.prefix != place.prefix]
        removal = at.host.read(sparing_lenders(at.host.account, removal, others))
        return replace(removal, items=[*removal.items, *entries_of(at, place)])

    return free(sources, "env remove", name, find, confirm, listener)


def prune_environments(
    sources: Sources,
    name: str | None,
    confirm: Confirm,
    *,
    keep: int = 0,
    force: bool = False,
    listener: Listener | None = None,
) -> Freed:
    """Remove old generations, but for the newest `keep`. With no name, build trees and caches too."""

    def find(at: EnvironmentHost) -> Removal:
        account = at.host.account
        root = None if name else at.host.read(find_root(account, at.path("conda_prefix")))
        removal = at.host.read(to_prune(account, at.named_places(), root, at.path("build_dir"), keep, force))
        return at.host.read(sparing_lenders(account, removal, at.all_places()))

    return free(sources, "env prune", name, find, confirm, listener)

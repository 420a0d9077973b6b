"""What somebody put into a prefix by hand, and another generation lacks. Suits Python 3.5."""

import json
import os
from contextlib import suppress
from glob import escape, glob
from typing import Any

from provisioner.environments.on_host.loose_files import loose_files
from provisioner.probes.on_host.ledger import changed_files, entries_now, read_ledger
from provisioner.probes.on_host.pip_marker import text_of


def record_of(generation: str) -> "dict[str, Any]":
    with suppress(ValueError):
        return dict(json.loads(text_of(generation + ".json")))
    return {}


def installed_in(prefix: "str | None") -> "dict[str, dict[str, Any]]":
    return entries_now(prefix, read_ledger(prefix) or {"packages": {}}) if prefix else {}


def is_plain_release(entry: "dict[str, Any]") -> bool:
    """Whether an index or a channel has it just as it is here."""
    if entry.get("is_edited"):
        return False
    if entry["metadata"].startswith("conda-meta/"):
        return str(entry.get("url")).startswith(("http:", "https:"))
    return entry["metadata"].endswith(".dist-info") and not entry.get("origin") and "+" not in entry["version"]


def packages_only_in(prefix: str, other: "str | None") -> "tuple[list[str], list[str]]":
    """Those that would be lost with this prefix; and plain releases, of which the other has another version."""
    theirs, lost, superseded = installed_in(other), [], []  # type: dict[str, dict[str, Any]], list[str], list[str]
    for key, entry in sorted(installed_in(prefix).items()):
        there, name = theirs.get(key), "{} {}".format(key, entry["version"])
        if entry.get("is_ours") or (there and all(there[part] == entry[part] for part in ("metadata", "stamp"))):
            continue
        if there and entry.get("editable") and all(there.get(part) == entry[part] for part in ("editable", "origin")):
            continue  # all of it is in its checkout
        if not (there and is_plain_release(entry)):
            lost.append(name)
        elif there["version"] != entry["version"]:
            superseded.append(name)
    return lost, superseded


def is_copy(one: str, other: str) -> bool:
    """A copy for the next generation keeps the time, and the size too, since all their paths are of one length."""
    with suppress(OSError):
        first, second = os.lstat(one), os.lstat(other)
        return (first.st_size, first.st_mtime_ns) == (second.st_size, second.st_mtime_ns)
    return False


def branched_off(prefix: str, descendant: str) -> float:
    """When the line that leads to the descendant was copied from this generation. 0 if it never was."""
    record = record_of(descendant)
    while record.get("parent"):
        parent = "{}/{:04}".format(os.path.dirname(descendant), record["parent"])
        if parent == prefix:
            return float(record.get("made", 0))
        record = record_of(parent)
    return 0


def files_only_in(prefix: str, other: "str | None", saved: str) -> "list[str]":
    """The added and the edited ones. `saved` is the folder in which a repair keeps edited files."""
    packages = installed_in(prefix)
    edited = {path for entry in packages.values() for path in changed_files(prefix, entry)[1]}
    # Leavings are the loose files that our own installs left, such as a font cache.
    added = set(loose_files(prefix, packages)) - set(record_of(prefix).get("leavings", ()))
    copied = branched_off(prefix, other) if other else 0

    def is_elsewhere(path: str) -> bool:
        here, there = prefix + "/" + path, os.path.join(other or "", path)
        if other and os.path.islink(here):
            return os.path.islink(there) and os.readlink(here).replace(prefix, other) == os.readlink(there)
        if other and is_copy(here, there):
            return True
        if path in edited:
            names = (path, path.rpartition("/site-packages/")[2])
            return any(is_copy(here, copy) for name in names for copy in glob(escape(saved) + "/*/" + escape(name)))
        # It was carried over, and its owner has gone on with it there.
        return os.path.lexists(there) and os.lstat(here).st_mtime < min(copied, os.lstat(there).st_mtime)

    return sorted(path for path in added | edited if not is_elsewhere(path))

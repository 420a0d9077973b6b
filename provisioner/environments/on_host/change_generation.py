"""Makes a generation, gets it ready, or switches to it. Suits Python 3.5.

Each step can be killed and run again. Nothing but the last, a rename, touches what users see.
"""

import ctypes
import fcntl
import json
import os
import stat
import sys
import time
from contextlib import suppress
from typing import Any

from provisioner.environments.on_host.by_hand import installed_in, is_plain_release, record_of
from provisioner.environments.on_host.copy_prefix import Copier, walk
from provisioner.environments.on_host.linked_libraries import broken_between
from provisioner.environments.on_host.loose_files import HOOK, HOOK_CALLER, is_incidental, loose_files
from provisioner.environments.on_host.remove_tree import remove_tree
from provisioner.environments.on_host.writing import write_json, write_text
from provisioner.probes.on_host.package_files import key_of, sites_of, stamps_of
from provisioner.probes.on_host.pip_marker import text_of

ORDER = json.loads(sys.stdin.read())
LINK, NEW, OLD, IS_SHARED = ORDER["link"], ORDER["path"], ORDER["current"], ORDER["is_shared"]
AGAIN = "The current generation is as it was. Run this again."


def note(**fields: Any) -> None:
    write_json(NEW + ".json", dict(record_of(NEW), **fields), IS_SHARED)


def flush() -> None:
    """Or a power cut could leave a record, or the link, that vouches for files which were never written."""
    syncfs = getattr(ctypes.CDLL(None), "syncfs", None)
    syncfs(os.open(NEW, os.O_RDONLY)) if syncfs else os.sync()


def listing_of(entries: "list[tuple[str, os.stat_result]]") -> "dict[str, list[int]]":
    files = [(path, info) for path, info in entries if not (stat.S_ISDIR(info.st_mode) or is_incidental(path))]
    return {path: [info.st_size, info.st_mtime_ns] for path, info in files}


def size_and_time(path: str) -> "list[int] | None":
    with suppress(FileNotFoundError, NotADirectoryError):
        info = os.lstat(path)
        return [info.st_size, info.st_mtime_ns]
    return None


def refuse_unless_ours() -> None:
    record = record_of(NEW)
    if record.get("state") == "removed":
        sys.exit("generation {} was pruned while this run was making it. {}".format(int(NEW[-4:]), AGAIN))
    if record.get("request", ORDER["request"]) != ORDER["request"]:
        sys.exit("another run has taken generation {} for other packages. {}".format(int(NEW[-4:]), AGAIN))


def refuse_if_switched() -> None:
    now = os.path.join(os.path.dirname(LINK), os.readlink(LINK)) if os.path.islink(LINK) else LINK
    if os.path.exists(now) and now not in (OLD, NEW):
        sys.exit("{} has been switched or made by somebody else meanwhile. {}".format(LINK, AGAIN))


def make() -> None:
    refuse_unless_ours()
    if record_of(NEW).get("state") in ("copied", "verified"):
        return
    note(
        format=ORDER["format"], state="begun", request=ORDER["request"], parent=OLD and int(OLD[-4:]), made=time.time()
    )
    remove_tree(NEW)
    os.mkdir(NEW)
    if OLD:
        stamps, entries = stamps_of(OLD), [("", os.stat(OLD)), *walk(OLD)]
        Copier(OLD, NEW).copy(entries)
        write_json(NEW + ".source", {"stamps": stamps, "files": listing_of(entries)}, IS_SHARED)
        flush()
    note(state="copied")


def catch_up() -> None:
    """Brings over what users have put into the current generation since it was copied, which may be hours ago."""
    source, stamps = json.loads(text_of(NEW + ".source")), stamps_of(OLD)
    changed = sorted({key_of(path) for path, _ in set(stamps.items()) ^ set(source["stamps"].items())})
    if changed:
        note(request="")  # so that the next run starts from a new copy
        sys.exit("{} changed in the current generation meanwhile. {}".format(", ".join(changed), AGAIN))
    entries, then = list(walk(OLD)), source["files"]
    now = listing_of(entries)
    packages = installed_in(OLD)
    owned = {path for entry in packages.values() for path in entry["files"]}
    touched = {path for path in {*now, *then} if now.get(path) != then.get(path)}
    # An edit through a hard link has reached both, unless the package was replaced.
    edited = sorted(path for path in touched & owned if now.get(path) != size_and_time(NEW + "/" + path))
    if edited:
        note(request="")
        sys.exit("{} changed in the current generation meanwhile. {}".format(", ".join(edited[:5]), AGAIN))
    copier = Copier(OLD, NEW)
    for path in sorted(touched - owned):
        with suppress(FileNotFoundError):
            own = os.lstat(NEW + "/" + path)
            is_copy = [own.st_size, own.st_mtime_ns] in (then.get(path), now.get(path)) or stat.S_ISLNK(own.st_mode)
            if not is_copy and own.st_nlink == 1:
                note(request="")
                sys.exit("{} changed in both generations meanwhile. {}".format(path, AGAIN))
            os.unlink(NEW + "/" + path)
        if path in now:
            os.makedirs(os.path.dirname(NEW + "/" + path), exist_ok=True)
            copier.copy([(path, os.lstat(OLD + "/" + path))])


def broken_by_switch(packages: "dict[str, dict[str, Any]]") -> "list[dict[str, Any]]":
    """No solver knows what a hand-made program, or a package from an sdist, is linked to."""
    releases = [entry for entry in packages.values() if is_plain_release(entry)]
    found = []
    for path, lost in sorted(broken_between(OLD, NEW, LINK).items()):
        release = next(([entry["name"], entry["version"]] for entry in releases if path in entry["files"]), None)
        found.append({"path": os.path.join(NEW, path), "lost": lost, "release": release})
    return found


def prepare() -> None:
    """Prints what the switch would break, if anything."""
    refuse_unless_ours()
    refuse_if_switched()
    if record_of(NEW)["state"] == "verified":
        return
    if OLD:
        catch_up()
    for site in sites_of(NEW):
        write_text("{}/{}/{}.py".format(NEW, site, HOOK), ORDER["hook"], IS_SHARED)
        write_text("{}/{}/{}".format(NEW, site, HOOK_CALLER), "import {}\n".format(HOOK), IS_SHARED)
    write_text(NEW + "/" + ORDER["in_use"], "", IS_SHARED)
    packages = installed_in(NEW)
    if not record_of(NEW).get("is_shown"):
        # A loose file is a user's unless our own installs made it, now or for an earlier generation.
        earlier, loose = record_of(OLD).get("leavings", ()) if OLD else (), loose_files(NEW, packages)
        note(leavings=[path for path in loose if path in earlier or not (OLD and os.path.lexists(OLD + "/" + path))])
    broken = broken_by_switch(packages) if OLD else []
    if broken:
        note(is_shown=True)
        print(json.dumps(broken))
    flush()


def point_link() -> None:
    refuse_if_switched()
    part = os.path.join(os.path.dirname(NEW), "link")
    with suppress(FileNotFoundError):
        os.unlink(part)
    os.symlink(os.path.relpath(NEW, os.path.dirname(LINK)), part)
    os.rename(part, LINK)
    os.fsync(os.open(os.path.dirname(LINK), os.O_RDONLY))


def switch() -> None:
    refuse_unless_ours()
    # A switch removes that file last, so another run has been all through this one.
    if OLD and not os.path.exists(NEW + ".source") and os.path.realpath(LINK) != os.path.realpath(NEW):
        sys.exit("{} has been switched to this generation, and rolled back, meanwhile. It stays so.".format(LINK))
    note(state="verified")
    point_link()
    with suppress(FileNotFoundError):
        os.unlink(NEW + ".source")


def go_back() -> None:
    if record_of(NEW).get("state", "verified") != "verified" or not os.path.exists(NEW + "/bin/python"):
        sys.exit("generation {} is no longer whole".format(int(NEW[-4:])))
    point_link()


if IS_SHARED:
    os.umask(os.umask(0) & 0o022)
try:
    os.makedirs(os.path.dirname(NEW), exist_ok=True)
    with open(os.path.join(os.path.dirname(NEW), "lock"), "a") as lock:
        with suppress(OSError):  # Lustre may have no locks
            fcntl.flock(lock, fcntl.LOCK_EX)
        {"make": make, "prepare": prepare, "switch": switch, "go back": go_back}[ORDER["verb"]]()
except OSError as error:
    sys.exit("{}. {}".format(error, AGAIN))

"""Where the loader finds the libraries of what was compiled for a prefix, outside conda. Suits Python 3.5."""

import os
import re
import sys
from subprocess import DEVNULL, PIPE, run
from urllib.parse import unquote

from provisioner.environments.on_host.copy_prefix import walk
from provisioner.environments.on_host.run_paths import files_of_conda, is_elf, manylinux_files, may_be_binary
from provisioner.probes.on_host.distributions import direct_url, metadata_in
from provisioner.probes.on_host.libraries import RUNTIME, libraries_in_checkout
from provisioner.probes.on_host.package_files import sites_of
from provisioner.probes.on_host.pip_marker import text_of

FOUND = re.compile(r"^\t(\S+) => (/.*) \(0x", re.MULTILINE)
NOT_FOUND = re.compile(r"^\t(\S+) => not found", re.MULTILINE)
VERSION_NOT_FOUND = re.compile(r"version `(\S+)' not found")
NEEDED_BY = re.compile(r"file=(\S+) \[\d+\];  needed by (.*) \[\d+\]$", re.MULTILINE)


def checkouts_of(prefix: str) -> "set[str]":
    """The folders of its editable installs. `setup.py develop` names its own in an egg-link."""
    found = set()
    for site in (prefix + "/" + site for site in sites_of(prefix)):
        for record in map(direct_url, metadata_in(site)):
            if record.get("dir_info", {}).get("editable"):
                found.add(unquote(record["url"].replace("file://", "", 1)))
        found.update(text_of(site, name).partition("\n")[0] for name in os.listdir(site) if name.endswith(".egg-link"))
    return found - {""}


def binaries_of(prefix: str) -> "list[str]":
    """Those inside it by their relative paths, and those of its editable installs."""
    if sys.platform != "linux":
        return []
    elsewhere = files_of_conda(prefix) | manylinux_files(prefix)
    paths = [path for path, info in walk(prefix) if path not in elsewhere and may_be_binary(path, info)]
    paths += [path for folder in checkouts_of(prefix) for path in libraries_in_checkout(folder)]
    return sorted(path for path in paths if is_elf(os.path.join(prefix, path)))


def ldd(path: str) -> str:
    """It runs none of the file's code. The login's LD_LIBRARY_PATH is left out, since other accounts lack it."""
    variables = {"PATH": os.defpath, "LD_DEBUG": "files"}  # which adds who needs each
    done = run(["ldd", path], env=variables, stdin=DEVNULL, stdout=PIPE, stderr=PIPE)
    return os.fsdecode(done.stdout + done.stderr)


def borrowed_by(prefix: str, lenders: "list[str]") -> "dict[str, list[tuple[str, str]]]":
    """For each of those other prefixes, this one's binaries that load a library from it, and that library."""
    loads = [
        (binary, name, os.path.realpath(path))
        for binary in binaries_of(prefix)
        for name, path in FOUND.findall(ldd(os.path.join(prefix, binary)))
        if not RUNTIME.match(name)
    ]
    folders = {lender: os.path.realpath(lender) + "/" for lender in lenders}
    return {
        lender: [(binary, name) for binary, name, path in loads if path.startswith(folder)]
        for lender, folder in folders.items()
    }


def through(link: str, generation: str, path: str) -> str:
    """Where a path will lead once the link is switched. After activation, $CONDA_PREFIX is the link."""
    folder, name = os.path.split(link)
    for spelling in (link + "/", os.path.join(os.path.realpath(folder), name, "")):
        if path.startswith(spelling):
            return os.path.join(generation, path[len(spelling) :].lstrip("/"))
    return path


def needs_of(prefix: str, binary: str, link: str) -> "tuple[set[str], set[str]]":
    """If the link led to this generation: the libraries that a binary gets from the environment, and lacking versions.

    Only those that it names itself. What they need is conda's to see to.
    """
    path = os.path.join(prefix, binary)
    said, store = ldd(path), os.path.realpath(os.path.dirname(prefix)) + "/"
    # conda's Python has its lib folder searched for any module.
    places = {name: prefix + "/lib/" + name for name in NOT_FOUND.findall(said)}
    places.update((name, through(link, prefix, found)) for name, found in FOUND.findall(said))
    named = {name for name, user in NEEDED_BY.findall(said) if user == path and name in places}
    served = {
        name for name in named if os.path.exists(places[name]) and os.path.realpath(places[name]).startswith(store)
    }
    return served, set(VERSION_NOT_FOUND.findall(said))


def is_carried_over(binary: str, old: str, new: str) -> bool:
    """A copy keeps the time."""
    before, after = os.path.join(old, binary), os.path.join(new, binary)
    return os.path.exists(before) and os.stat(before).st_mtime_ns == os.stat(after).st_mtime_ns


def broken_between(old: str, new: str, link: str) -> "dict[str, list[str]]":
    """Each binary that is the same in both, with the libraries that only the old one gives it.

    The system's copy of one is no substitute: it may be years older than the headers that the binary was compiled with.
    """
    broken = {}
    for binary in (binary for binary in binaries_of(new) if is_carried_over(binary, old, new)):
        (had, lacked), (has, lacks) = needs_of(old, binary, link), needs_of(new, binary, link)
        broken[binary] = sorted((had - has) | (lacks - lacked))
    return {binary: lost for binary, lost in broken.items() if lost}

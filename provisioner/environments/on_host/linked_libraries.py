"""Where the loader finds the libraries of what was compiled for a prefix, outside conda. Suits Python 3.5."""

import os
import re
import sys
from subprocess import DEVNULL, PIPE, STDOUT, run
from urllib.parse import unquote

from provisioner.environments.on_host.copy_prefix import walk
from provisioner.environments.on_host.run_paths import files_of_conda, is_elf, manylinux_files, may_be_binary
from provisioner.probes.on_host.distributions import direct_url, metadata_in
from provisioner.probes.on_host.libraries import RUNTIME, libraries_in_checkout
from provisioner.probes.on_host.package_files import sites_of
from provisioner.probes.on_host.pip_marker import text_of

FOUND = re.compile(r"^\t(\S+) => (/.*) \(0x", re.MULTILINE)
NOT_FOUND = re.compile(r"^\t(\S+) => not found|version `(\S+)' not found", re.MULTILINE)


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
    done = run(["ldd", path], env={"PATH": os.defpath}, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT)
    return os.fsdecode(done.stdout)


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


def lacking(prefix: str, binary: str) -> "set[str]":
    """Libraries, and versions of them. conda's Python has the prefix's lib folder searched for any module."""
    names = map("".join, NOT_FOUND.findall(ldd(os.path.join(prefix, binary))))
    return {name for name in names if not os.path.exists(prefix + "/lib/" + name)}


def is_carried_over(binary: str, old: str, new: str) -> bool:
    """A copy keeps the time."""
    before, after = os.path.join(old, binary), os.path.join(new, binary)
    return os.path.exists(before) and os.stat(before).st_mtime_ns == os.stat(after).st_mtime_ns


def broken_between(old: str, new: str) -> "list[tuple[str, str]]":
    """Each binary that is the same in both, with a library that it finds only in the old one."""
    broken = []
    for binary in binaries_of(new):
        lost = lacking(new, binary) if is_carried_over(binary, old, new) else None
        if lost:
            broken += [(binary, name) for name in sorted(lost - lacking(old, binary))]
    return broken

"""Runs pip commands that replace some packages, and puts all of those back as they were if any command fails.

pip undoes only the package that it was at, and needs free space to do so. Here each old file is kept by a hard link
and comes back by a rename, which a full disk allows.
"""

import sys

if "" in sys.path:  # no file in the working folder may pass for a module
    sys.path.remove("")

import csv
import json
import os
import re
import shutil
import site
import subprocess
import sysconfig
import tempfile
import zipfile
from contextlib import suppress
from glob import escape, glob

KEPT = ".provision-kept"


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def destination() -> str:
    """The folder that pip installs into."""
    own = sysconfig.get_path("platlib")
    return own if os.access(own, os.W_OK) or not site.ENABLE_USER_SITE else site.getusersitepackages()


def installed_files(folder: str, names: "list[str]") -> "set[str]":
    found = set()  # type: set[str]
    for record in glob(escape(folder) + "/*.dist-info/RECORD"):
        if canonical(os.path.basename(os.path.dirname(record)).partition("-")[0]) in map(canonical, names):
            with open(record, encoding="utf-8", errors="surrogateescape") as file:
                found.update(os.path.normpath(os.path.join(folder, row[0])) for row in csv.reader(file) if row)
    return set(filter(os.path.isfile, found))


def keep(paths: "set[str]", store: str) -> "dict[str, str]":
    """Returns where each is kept."""
    os.makedirs(store, exist_ok=True)
    # A killed job's links go only at the end: removing one changes its file's ctime, by which run_pip.py mends.
    own = tempfile.mkdtemp(dir=store)
    kept = {path: os.path.join(own, str(index)) for index, path in enumerate(paths)}
    for path, copy in kept.items():
        try:
            os.link(path, copy)
        except OSError:  # some file systems have no hard links
            shutil.copy2(path, copy)
    return kept


def put_back(kept: "dict[str, str]", added: "set[str]") -> None:
    for path in added:
        with suppress(OSError):
            os.unlink(path)
    for path, copy in kept.items():
        os.makedirs(os.path.dirname(path), exist_ok=True)
        os.replace(copy, path)
    # An empty folder would pass for a package, or for its metadata.
    for folder in sorted({os.path.dirname(path) for path in added}, reverse=True):
        with suppress(OSError):
            os.removedirs(folder)


def main() -> int:
    order, folder = json.loads(sys.argv[1]), destination()
    store = os.path.join(folder, KEPT)
    with zipfile.ZipFile(order["wheel"]) as wheel:
        unpacked = {os.path.join(folder, name) for name in wheel.namelist()}
    new = {path for path in unpacked if not os.path.lexists(path)}
    try:
        kept = keep(installed_files(folder, order["names"]), store)
        for argv in order["commands"]:
            # close_fds would drop the job's lock, which must last as long as any of its work.
            status = subprocess.call(argv, close_fds=False)
            if status:
                put_back(kept, (new | installed_files(folder, order["names"])) - set(kept))
                print("The packages that were installed before are back in place.")
                return 128 - status if status < 0 else status
    finally:
        shutil.rmtree(store, ignore_errors=True)
    return 0


sys.exit(main())

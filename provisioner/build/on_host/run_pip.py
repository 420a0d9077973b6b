"""`python -m pip`, after clearing what an interrupted pip left. With no arguments, only that. Suits Python 3.5.

pip renames what it removes to ~name, and unpacks a wheel's metadata among its other files. It takes neither half-done
state for what it is, so a package that lacks files would pass for installed.
"""

import os
import runpy
import shutil
import site
import sys
import sysconfig
from contextlib import suppress
from glob import escape, glob
from typing import Any

from provisioner.probes.on_host.pip_marker import JOURNAL, Marker, find_marker, recorded_files

MARKER = sys.argv.pop(1)


class JournalledMkdir:
    """Stands in for os.mkdir, and first notes each dist-info and ~backup, to tell them from other tools' later on."""

    def __init__(self, folders: "list[str]") -> None:
        self.mkdir, self.folders = os.mkdir, folders

    def __call__(self, path: Any, *arguments: Any, **options: Any) -> None:
        name = os.path.basename(os.fsdecode(path))
        if name.startswith("~") or name.endswith(".dist-info"):
            for folder in self.folders:
                with open(os.path.join(folder, MARKER + JOURNAL), "ab") as journal:
                    journal.write(os.fsencode(name) + b"\n")
        self.mkdir(path, *arguments, **options)


def remove_backups(folder: str, marker: Marker) -> None:
    for path in filter(marker.made, glob(os.path.join(escape(folder), "~*"))):
        shutil.rmtree(path, ignore_errors=True)


def finish_removal(info: str, marker: Marker) -> None:
    """A file that was written since pip began belongs to whatever took the package's place."""
    paths = recorded_files(info)
    for path in paths:
        with suppress(OSError):
            if os.lstat(path).st_ctime < marker.since:
                os.unlink(path)
    for folder in sorted({os.path.dirname(path) for path in paths} - {os.path.dirname(info)}, reverse=True):
        remove_backups(folder, marker)
        with suppress(OSError):
            os.removedirs(folder)


def unmark(folder: str) -> None:
    for name in (MARKER + JOURNAL, MARKER):
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, name))


def mend(folder: str) -> None:
    marker = find_marker(folder, MARKER)
    if not marker:
        return
    for info in filter(marker.left_half_installed, glob(os.path.join(escape(folder), "[!~]*.dist-info"))):
        shutil.rmtree(info)
    for info in filter(marker.made, glob(os.path.join(escape(folder), "~*.dist-info"))):
        finish_removal(info, marker)
    remove_backups(folder, marker)
    unmark(folder)


def destinations() -> "list[str]":
    """The folders that pip may change."""
    folders = {os.path.realpath(sysconfig.get_path(kind)) for kind in ("purelib", "platlib")}
    if site.ENABLE_USER_SITE and site.USER_SITE:
        if "--user" in sys.argv or not any(os.access(folder, os.W_OK) for folder in folders):
            with suppress(OSError):
                os.makedirs(site.USER_SITE)
        folders.add(os.path.realpath(site.USER_SITE))
    return [folder for folder in folders if os.access(folder, os.W_OK)]


def run_pip(folders: "list[str]") -> None:
    for folder in folders:
        for name in (MARKER, MARKER + JOURNAL):
            open(os.path.join(folder, name), "w").close()
    os.mkdir = JournalledMkdir(folders)
    try:
        runpy.run_module("pip", run_name="__main__", alter_sys=True)
    except SystemExit as end:
        for folder in folders:
            if end.code:  # on a full disk, say, it leaves the new package half unpacked
                mend(folder)
            unmark(folder)
        raise


def main() -> None:
    folders = destinations()
    for folder in folders:
        mend(folder)
    if sys.argv[1:]:
        run_pip(folders)


main()

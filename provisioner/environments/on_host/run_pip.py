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

from provisioner.environments.on_host.pip_backups import Backups
from provisioner.environments.on_host.swap import finish_earlier
from provisioner.probes.on_host.distributions import destination
from provisioner.probes.on_host.pip_marker import JOURNAL, Marker, find_marker, recorded_files

MARKER = sys.argv.pop(1)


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
    """The folders that pip may change, and first the one that it installs into."""
    folders = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    if site.ENABLE_USER_SITE and site.USER_SITE:
        if "--user" in sys.argv or not any(os.access(folder, os.W_OK) for folder in folders):
            with suppress(OSError):
                os.makedirs(site.USER_SITE)
            folders.insert(0, site.USER_SITE)
        else:
            folders.append(site.USER_SITE)
    writable = [os.path.realpath(folder) for folder in folders if os.access(folder, os.W_OK)]
    return sorted(set(writable), key=writable.index)


def run_pip(folders: "list[str]") -> None:
    markers = [os.path.join(folder, MARKER) for folder in folders]
    for marker in markers:
        for path in (marker, marker + JOURNAL):
            open(path, "w").close()
    backups = Backups([marker + JOURNAL for marker in markers], folders[0] if folders else None)
    backups.watch()
    try:
        runpy.run_module("pip", run_name="__main__", alter_sys=True)
    except SystemExit as end:
        if end.code:  # on a full disk, say, it leaves the new package half unpacked
            backups.put_back()
            for folder in folders:
                mend(folder)
        for folder in folders:
            unmark(folder)
        raise


def main() -> None:
    finish_earlier(destination())
    folders = destinations()
    for folder in folders:
        mend(folder)
    if sys.argv[1:]:
        run_pip(folders)


main()

"""`python -m pip`, after clearing what an interrupted pip left. Suits Python 3.5.

pip renames what it removes to ~name, and unpacks a wheel's metadata among its other files. It takes neither half-done
state for what it is, so a package that lacks files would pass for installed.
"""

import sys

if "" in sys.path:  # no file in the working folder may pass for a module
    sys.path.remove("")

import csv
import os
import runpy
import shutil
import site
import sysconfig
from contextlib import suppress
from glob import escape, glob

MARKER = sys.argv.pop(1)


def text_of(*parts: str) -> str:
    with suppress(OSError), open(os.path.join(*parts), encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""


def is_half_installed(path: str, since: float) -> bool:
    """pip's last step is to list its own INSTALLER file in the record. describe_python.py judges alike."""
    is_pips = text_of(path, "INSTALLER").strip() in ("", "pip")
    return os.path.getmtime(path) >= since and is_pips and "/INSTALLER," not in text_of(path, "RECORD")


def remove_renamed(folder: str, since: float) -> None:
    for path in glob(os.path.join(escape(folder), "~*")):
        if os.lstat(path).st_ctime >= since:
            shutil.rmtree(path, ignore_errors=True)


def finish_removal(info: str, since: float) -> None:
    """A file that was written since then belongs to whatever took the package's place."""
    rows = csv.reader(text_of(info, "RECORD").splitlines())
    paths = [os.path.normpath(os.path.join(os.path.dirname(info), row[0])) for row in rows if row]
    for path in paths:
        with suppress(OSError):
            if os.lstat(path).st_ctime < since:
                os.unlink(path)
    for folder in sorted({os.path.dirname(path) for path in paths} - {os.path.dirname(info)}, reverse=True):
        remove_renamed(folder, since)
        with suppress(OSError):
            os.removedirs(folder)


def mend(folder: str) -> None:
    marker = os.path.join(folder, MARKER)
    if not os.path.exists(marker):
        return
    since = os.path.getmtime(marker)
    for info in glob(os.path.join(escape(folder), "[!~]*.dist-info")):
        if is_half_installed(info, since):
            shutil.rmtree(info)
    for info in glob(os.path.join(escape(folder), "~*.dist-info")):
        if os.lstat(info).st_ctime >= since:
            finish_removal(info, since)
    remove_renamed(folder, since)
    os.unlink(marker)


def destinations() -> "list[str]":
    """The folders that pip may change."""
    folders = {os.path.realpath(sysconfig.get_path(kind)) for kind in ("purelib", "platlib")}
    if site.ENABLE_USER_SITE and site.USER_SITE:
        if "--user" in sys.argv or not any(os.access(folder, os.W_OK) for folder in folders):
            with suppress(OSError):
                os.makedirs(site.USER_SITE)
        folders.add(os.path.realpath(site.USER_SITE))
    return [folder for folder in folders if os.access(folder, os.W_OK)]


def main(folders: "list[str]") -> None:
    for folder in folders:
        mend(folder)
        open(os.path.join(folder, MARKER), "w").close()
    try:
        runpy.run_module("pip", run_name="__main__", alter_sys=True)
    except SystemExit as end:
        for folder in folders:
            if end.code:  # on a full disk, say, it leaves the new package half unpacked
                mend(folder)
            with suppress(FileNotFoundError):
                os.unlink(os.path.join(folder, MARKER))
        raise


main(destinations())

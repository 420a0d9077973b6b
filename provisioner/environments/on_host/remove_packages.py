"""Removes Python packages by their dist-info's path, where `pip uninstall` can't be told which. Suits Python 3.5."""

import os
import shutil
import sys
from contextlib import suppress
from glob import escape, glob

from provisioner.probes.on_host.pip_marker import recorded_files


def files_of(info: str, top: str) -> "list[str]":
    """A package's files under `top`."""
    paths = recorded_files(info)
    if os.path.dirname(info) == top:  # pip records the programs of a --target as if they were two folders up
        above = os.path.dirname(os.path.dirname(top)).rstrip("/")
        paths = [path if path.startswith(top + "/") else top + path[len(above) :] for path in paths]
    return [path for path in paths if path.startswith(top.rstrip("/") + "/")]


def remove_package(info: str, top: str) -> None:
    """Its RECORD goes last, so that a removal that is cut short can be done again."""
    paths = [path for path in files_of(info, top) if not path.startswith(info + "/")]
    for path in paths:
        folder, name = os.path.split(path)
        compiled = glob(escape(os.path.join(folder, "__pycache__", name[:-2])) + "*.pyc") if name[-3:] == ".py" else []
        for file in [path, *compiled]:
            with suppress(FileNotFoundError):
                os.unlink(file)
    for folder in sorted(set(map(os.path.dirname, paths)), reverse=True):
        with suppress(OSError):
            os.rmdir(folder + "/__pycache__")
        with suppress(OSError):
            os.removedirs(folder)  # it stops at the folder that holds the dist-info
    if os.path.isdir(info):
        shutil.rmtree(info)


if __name__ == "__main__":
    for given in sys.argv[2:]:
        remove_package(os.path.realpath(given), os.path.realpath(sys.argv[1]))

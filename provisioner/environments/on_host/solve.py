"""Runs a solver against stand-ins for what is installed, so that solving touches no environment. Suits Python 3.5.

For uv, each installed package is a wheel that holds only its metadata. For conda, a prefix holds only the records.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from typing import Any

FOLDER = "{folder}"


def write_stand_in(folder: str, name: str, version: str, requires: "list[str]") -> None:
    stem = "{}-{}".format(name.replace("-", "_"), version)
    fields = ["Metadata-Version: 2.1", "Name: " + name, "Version: " + version]
    fields += ["Requires-Dist: " + requirement for requirement in requires]
    with zipfile.ZipFile(os.path.join(folder, stem + "-py3-none-any.whl"), "w") as wheel:
        wheel.writestr(stem + ".dist-info/METADATA", "\n".join(fields) + "\n")
        wheel.writestr(stem + ".dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(stem + ".dist-info/RECORD", "")


def make_prefix(folder: str, original: str, left_out: "list[str]") -> None:
    for name in ("conda-meta", "bin"):
        os.makedirs(os.path.join(folder, name))
    # micromamba asks the environment's pip what it has installed, and wants a Python for that.
    os.symlink(str(shutil.which("true")), os.path.join(folder, "bin", "python"))
    records = os.path.join(original, "conda-meta")
    names = ["conda-meta/" + name for name in os.listdir(records)] if os.path.isdir(records) else []
    for name in [*names, ".condarc"]:
        path = os.path.join(original, name)
        if os.path.isfile(path) and path not in left_out and not name.endswith("/history"):
            os.symlink(path, os.path.join(folder, name))
    # A copy, since a solver may write to it.
    with open(os.path.join(folder, "conda-meta", "history"), "wb") as copy:
        if "conda-meta/history" in names:
            with open(os.path.join(records, "history"), "rb") as history:
                shutil.copyfileobj(history, copy)


def solve(order: "dict[str, Any]", folder: str) -> int:
    for name, text in order.get("files", {}).items():
        with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
            file.write(text)
    os.mkdir(os.path.join(folder, "installed"))
    for package in order.get("installed", ()):
        write_stand_in(os.path.join(folder, "installed"), *package)
    if "prefix" in order:
        make_prefix(os.path.join(folder, "prefix"), order["prefix"], order["left_out"])
    return subprocess.call([word.replace(FOLDER, folder) for word in order["argv"]], cwd=folder)


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="provision-solve-") as folder:
        return solve(json.loads(sys.stdin.read()), folder)


sys.exit(main())

"""Checks that a wheel holds what was asked for, and adds its receipt.

The receipt is a file of the wheel, so pip removes it with the rest: it can never describe another install.
"""

import base64
import hashlib
import json
import os
import sys
import zipfile
from typing import Any


def compiled_modules(wheel: zipfile.ZipFile) -> "list[str]":
    """A library that only registers operators has no PyInit, and can't be imported."""
    libraries = {name.partition(".")[0].replace("/", "."): name for name in wheel.namelist() if name.endswith(".so")}
    return sorted(
        module for module, name in libraries.items() if b"PyInit_" + module.split(".")[-1].encode() in wheel.read(name)
    )


def check(wheel: zipfile.ZipFile, order: "dict[str, Any]") -> None:
    held = {name.partition(".")[0].replace("/", ".") for name in wheel.namelist() if name.endswith(".so")}
    missing = [module for module in order["modules"] if module not in held]
    if missing or (order["compiles"] and not held):
        lacks, has = ", ".join(missing) or "any compiled module", ", ".join(sorted(held)) or "none"
        sys.exit("error: the build ended well, but did not make {} (it made: {})".format(lacks, has))


def record_line(name: str, content: bytes) -> bytes:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return "{},sha256={},{}\n".format(name, digest, len(content)).encode()


def seal(path: str, order: "dict[str, Any]") -> None:
    os.makedirs(order["wheel_folder"], exist_ok=True)
    sealed = os.path.join(order["wheel_folder"], os.path.basename(path))
    with zipfile.ZipFile(path) as wheel:
        check(wheel, order)
        (record,) = [name for name in wheel.namelist() if name.endswith(".dist-info/RECORD") and name.count("/") == 1]
        packages = [name.split("/")[0] for name in wheel.namelist() if name.split("/")[1:] == ["__init__.py"]]
        receipt = json.dumps(dict(order["receipt"], modules=compiled_modules(wheel), packages=packages)).encode()
        receipt_name = record.replace("RECORD", "provision.json")
        # The fastest compression: the cores are idle while this runs.
        options = {"compresslevel": 1} if sys.version_info >= (3, 7) else {}  # type: dict[str, Any]
        with zipfile.ZipFile(sealed + ".part", "w") as copy:
            for entry in wheel.infolist():
                extra = record_line(receipt_name, receipt) if entry.filename == record else b""
                copy.writestr(entry, extra + wheel.read(entry), **options)
            copy.writestr(receipt_name, receipt)
    os.rename(sealed + ".part", sealed)

"""Checks that a wheel holds what was asked for, and adds its receipt.

The receipt is a file of the wheel, so pip removes it with the rest: it can never describe another install.
"""

import base64
import glob
import hashlib
import json
import mmap
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any


def is_module(name: str, path: str) -> bool:
    """A library that only registers operators has no PyInit, and can't be imported."""
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return content.find(b"PyInit_" + name.split(".")[-1].encode()) >= 0


def check_modules(libraries: "dict[str, str]", order: "dict[str, Any]") -> None:
    missing = [module for module in order["modules"] if module not in libraries]
    if missing or (order["compiles"] and not libraries):
        lacks, has = ", ".join(missing) or "any compiled module", ", ".join(sorted(libraries)) or "none"
        sys.exit("error: the build ended well, but did not make {} (it made: {})".format(lacks, has))


def find_cuobjdump() -> "str | None":
    """A small toolkit may lack it; triton, which torch's wheels bring, has one."""
    copies = glob.glob(glob.escape(sysconfig.get_path("platlib")) + "/triton/*/*/bin/cuobjdump")
    return shutil.which("cuobjdump") or next(iter(copies), None)


def device_code(cuobjdump: str, path: str) -> "set[tuple[int, str]]":
    """Pairs such as (90, "cubin")."""
    listing = subprocess.run(
        [cuobjdump, "--list-elf", "--list-ptx", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    return {
        (int(number), kind) for number, kind in re.findall(r"sm_(\d+)\w?\.(cubin|ptx)", os.fsdecode(listing.stdout))
    }


def serves(code: "set[tuple[int, str]]", architecture: str) -> bool:
    wanted = int(re.sub(r"\D", "", architecture))
    return any(number <= wanted and (kind == "ptx" or number // 10 == wanted // 10) for number, kind in code)


def check_architectures(libraries: "dict[str, str]", order: "dict[str, Any]") -> "list[str] | None":
    """What the wheel has code for. Some projects fix the architectures of a module that nobody asked for by name."""
    cuobjdump = find_cuobjdump()
    if not (order["architectures"] and cuobjdump):
        return None
    with ThreadPoolExecutor(order["jobs"]) as pool:
        found = dict(zip(libraries, pool.map(partial(device_code, cuobjdump), libraries.values())))  # noqa: B905
    everything = {code for codes in found.values() for code in codes}
    for name, code in [("the wheel", everything), *sorted(found.items())]:
        lacking = " or ".join(wanted for wanted in order["architectures"] if code and not serves(code, wanted))
        if lacking and name in ("the wheel", "torch.lib.libtorch_cuda", *order["modules"]):
            sys.exit("error: {} holds no code for architecture {}".format(name, lacking))
        elif lacking:
            print("WARNING: {} can't run on architecture {}".format(name, lacking))
    return [
        "{}.{}{}".format(number // 10, number % 10, "+PTX" if kind == "ptx" else "")
        for number, kind in sorted(everything)
    ]


def examine(wheel: zipfile.ZipFile, order: "dict[str, Any]") -> "dict[str, Any]":
    with tempfile.TemporaryDirectory(dir=os.path.dirname(str(wheel.filename))) as folder:
        files = [entry.filename for entry in wheel.infolist() if entry.filename.endswith(".so") and entry.file_size]
        libraries = {name.partition(".")[0].replace("/", "."): wheel.extract(name, folder) for name in files}
        check_modules(libraries, order)
        return {
            "modules": sorted(name for name, path in libraries.items() if is_module(name, path)),
            "packages": [name.split("/")[0] for name in wheel.namelist() if name.split("/")[1:] == ["__init__.py"]],
            "architectures": check_architectures(libraries, order),
        }


def record_line(name: str, content: bytes) -> bytes:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return "{},sha256={},{}\n".format(name, digest, len(content)).encode()


def copy_with_receipt(path: str, destination: str, order: "dict[str, Any]") -> None:
    with zipfile.ZipFile(path) as wheel:
        (record,) = [name for name in wheel.namelist() if name.endswith(".dist-info/RECORD") and name.count("/") == 1]
        receipt = json.dumps(dict(order["receipt"], **examine(wheel, order))).encode()
        receipt_name = record.replace("RECORD", "provision.json")
        # The fastest compression: the cores are idle while this runs.
        options = {"compresslevel": 1} if sys.version_info >= (3, 7) else {}  # type: dict[str, Any]
        with zipfile.ZipFile(destination, "w") as copy:
            for entry in wheel.infolist():
                extra = record_line(receipt_name, receipt) if entry.filename == record else b""
                copy.writestr(entry, extra + wheel.read(entry), zipfile.ZIP_DEFLATED, **options)
            copy.writestr(receipt_name, receipt)


def seal(path: str, order: "dict[str, Any]") -> None:
    os.makedirs(order["wheel_folder"], exist_ok=True)
    sealed = os.path.join(order["wheel_folder"], os.path.basename(path))
    try:
        copy_with_receipt(path, sealed + ".part", order)
        os.rename(sealed + ".part", sealed)
    except OSError as error:
        with suppress(FileNotFoundError):  # on a full disk, this makes room for the error in the log
            os.unlink(sealed + ".part")
        sys.exit("error: can't write {}: {}".format(sealed, error))

"""Programs and libraries that name a generation, as those that were compiled in one do. Suits Python 3.5.

conda's Python, and CMake, give the linker the prefix's lib folder as a run path, in which the loader then looks first.
"""

import json
import mmap
import os
import re
import stat
from contextlib import suppress
from glob import escape, glob

from provisioner.probes.on_host.package_files import sites_of
from provisioner.probes.on_host.pip_marker import text_of

ELF = b"\x7fELF"


def spellings(path: str) -> "list[bytes]":
    """A program may have been given the path with or without the links above it resolved."""
    return [os.fsencode(path), os.fsencode(os.path.realpath(path))]


def files_of_conda(prefix: str) -> "set[str]":
    found = set()  # type: set[str]
    for record in glob(escape(prefix) + "/conda-meta/*.json"):
        with suppress(ValueError):
            found.update(json.loads(text_of(record)).get("files", ()))
    return found


def manylinux_files(prefix: str) -> "set[str]":
    """These are most of an environment's bytes, and were compiled elsewhere."""
    return {
        os.path.normpath(site + "/" + row.partition(",")[0])
        for site in sites_of(prefix)
        for info in glob(escape(prefix + "/" + site) + "/*.dist-info")
        if "-manylinux" in text_of(info, "WHEEL")
        for row in text_of(info, "RECORD").splitlines()
    }


def is_elf(path: str) -> bool:
    with suppress(FileNotFoundError, PermissionError), open(path, "rb") as file:
        return file.read(len(ELF)) == ELF
    return False


def is_binary_naming(path: str, folder: str) -> bool:
    if not is_elf(path):
        return False
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return any(content.find(name) >= 0 for name in set(spellings(folder)))


def may_be_binary(path: str, info: os.stat_result) -> bool:
    return stat.S_ISREG(info.st_mode) and bool(info.st_mode & 0o111 or re.search(r"\.so[\d.]*$", path))


def led_to(generation: str, content: bytes) -> bytes:
    """Whichever generation it names, since a cached wheel may have been built in any. Their paths are of one length."""
    number = os.fsencode(os.path.basename(generation))
    for store in spellings(os.path.dirname(generation)):
        content = re.sub(re.escape(store) + rb"/\d{4}(?!\d)", lambda found: found.group()[:-4] + number, content)
    return content

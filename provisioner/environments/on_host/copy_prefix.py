"""Copies a prefix to another path of the same length, by hard links. Suits Python 3.5.

A file that names the old path is written anew with the new one. Of binary files only conda's are, which are made for
that, and the programs and libraries that were compiled here: a user's own data stays as it is, byte for byte.
"""

import os
import shutil
import stat
from contextlib import suppress
from typing import Iterator

from provisioner.environments.on_host.run_paths import (
    files_of_conda,
    is_binary_naming,
    led_to,
    manylinux_files,
    may_be_binary,
    spellings,
)

LARGEST_TEXT = 1 << 20
# Installers and editors write into these, and must not reach the other generation.
WRITTEN_IN_PLACE = ("conda-meta/", "etc/", ".condarc", "pip.conf")


def walk(prefix: str, folder: str = "") -> "Iterator[tuple[str, os.stat_result]]":
    """Everything below a prefix. A folder's files come before its folders, so a source comes before its bytecode."""
    found = []
    for name in os.listdir(os.path.join(prefix, folder)):
        with suppress(FileNotFoundError):  # a running job's temporary file
            found.append((folder + name, os.lstat(prefix + "/" + folder + name)))
    yield from found
    for path, info in found:
        if stat.S_ISDIR(info.st_mode):
            yield from walk(prefix, path + "/")


def source_of_bytecode(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(os.path.dirname(folder), name.partition(".")[0] + ".py")


class Copier:
    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.condas = files_of_conda(old)
        self.rewritten = set()  # type: set[str]
        self.compiled_elsewhere = self.condas | manylinux_files(old)
        self.names = dict(zip(spellings(old), spellings(new)))

    def has_run_path(self, path: str, info: os.stat_result) -> bool:
        is_candidate = path not in self.compiled_elsewhere and may_be_binary(path, info)
        return is_candidate and is_binary_naming(self.old + "/" + path, os.path.dirname(self.old))

    def new_content(self, path: str, info: os.stat_result) -> "bytes | None":
        """None if it can stay as it is."""
        if self.has_run_path(path, info):
            with open(self.old + "/" + path, "rb") as file:
                return led_to(self.new, file.read())
        if path.endswith(".pyc"):
            is_relocatable = source_of_bytecode(path) in self.rewritten
            if not is_relocatable:
                return None
        else:
            # A large file that is shared came from a package cache, or an earlier copy found it clean.
            is_relocatable = path in self.condas and (info.st_nlink == 1 or info.st_size <= LARGEST_TEXT)
        if info.st_size > LARGEST_TEXT and not is_relocatable:
            return None
        with open(self.old + "/" + path, "rb") as file:
            content = file.read()
        if not any(name in content for name in self.names) or (b"\0" in content and not is_relocatable):
            return None
        for old, new in self.names.items():
            content = content.replace(old, new)
        return content

    def copy_file(self, path: str, info: os.stat_result) -> None:
        source, target = self.old + "/" + path, self.new + "/" + path
        content = self.new_content(path, info)
        if content is not None:
            self.rewritten.add(path)
            with open(target, "xb") as file:
                file.write(content)
        else:
            if not (path.startswith(WRITTEN_IN_PLACE) or path.endswith(".pth")):
                with suppress(OSError):  # another account's file, or a file system without links
                    return os.link(source, target)
            shutil.copyfile(source, target)
        return self.copy_attributes(path, info)

    def copy_attributes(self, path: str, info: os.stat_result) -> None:
        """The time too: bytecode and the ledger go by it."""
        with suppress(PermissionError):
            os.chown(self.new + "/" + path, info.st_uid if os.geteuid() == 0 else -1, info.st_gid)
        shutil.copystat(self.old + "/" + path, self.new + "/" + path)

    def copy(self, entries: "list[tuple[str, os.stat_result]]") -> None:
        """A socket or a FIFO is its own process's, and is left out."""
        for path, info in entries:
            with suppress(FileNotFoundError):
                if stat.S_ISDIR(info.st_mode):
                    os.makedirs(self.new + "/" + path, exist_ok=True)
                elif stat.S_ISLNK(info.st_mode):
                    target = os.readlink(self.old + "/" + path)
                    os.symlink(target.replace(self.old + "/", self.new + "/", 1), self.new + "/" + path)
                elif stat.S_ISREG(info.st_mode):
                    self.copy_file(path, info)
        # Last, since a folder may be read-only.
        for path, info in reversed(entries):
            if stat.S_ISDIR(info.st_mode):
                with suppress(FileNotFoundError):
                    self.copy_attributes(path, info)

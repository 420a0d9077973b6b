"""Primitives that only read files. A path that does not exist gives None."""

import glob as globbing
import hashlib
import json
import os
import shutil
from contextlib import suppress
from stat import S_ISREG
from typing import Any

from . import account

ABSENT = (FileNotFoundError, NotADirectoryError)


def stat(path: str, follow: bool) -> "dict[str, Any] | None":
    try:
        found = os.stat(path, follow_symlinks=follow)
    except ABSENT:
        return None
    numbers = ("mode", "size", "uid", "gid", "ino", "dev", "nlink", "atime", "mtime", "ctime")
    return dict(
        {name: getattr(found, "st_" + name) for name in numbers},
        path=path,
        real_path=os.path.realpath(path),
        target=os.readlink(path) if not follow and os.path.islink(path) else None,
        owner=account.user_name(found.st_uid),
        group=account.group_name(found.st_gid),
        readable=os.access(path, os.R_OK),
        writable=os.access(path, os.W_OK),
        executable=os.access(path, os.X_OK),
    )


def read(path: str, offset: int, limit: int) -> "bytes | None":
    with suppress(*ABSENT), open(path, "rb") as file:
        if offset:
            file.seek(offset)
        return file.read(limit)
    return None


def digest(path: str, algorithm: str) -> "str | None":
    result = hashlib.new(algorithm)
    with suppress(*ABSENT), open(path, "rb") as file:
        for block in iter(lambda: file.read(1 << 20), b""):
            result.update(block)
        return result.hexdigest()
    return None


def survey_file(path: str, follow: bool, head: int) -> "dict[str, Any]":
    found = stat(path, follow)
    if not (found and S_ISREG(found["mode"])):
        return {"file": found, "head": b"", "sha256": None}
    content = read(path, 0, head) or b""
    # An edit's digest must be of the very bytes that it edits.
    sha256 = hashlib.sha256(content).hexdigest() if len(content) != head else digest(path, "sha256")
    return {"file": found, "head": content, "sha256": sha256}


def glob(pattern: str) -> "list[str]":
    return sorted(path for path in globbing.glob(pattern) if os.path.exists(path))


def read_json(pattern: str, keys: "list[str]") -> "dict[str, Any]":
    """Some keys of each matching file, which may be megabytes long. One that can't be parsed gives None."""
    found = dict.fromkeys(glob(pattern))  # type: dict[str, Any]
    for path in found:
        with suppress(OSError, ValueError, TypeError), open(path, "rb") as file:
            whole = json.loads(os.fsdecode(file.read()))
            found[path] = {key: whole[key] for key in keys if key in whole}
    return found


def walk(path: str, depth: "int | None") -> "list[dict[str, Any]]":
    """What is under a folder, parents first. Links are listed, never entered."""
    found = []
    with suppress(*ABSENT):
        for name in sorted(os.listdir(path)):
            child = os.path.join(path, name)
            entry = stat(child, False)
            found += [entry] if entry else []
            if depth != 1 and os.path.isdir(child) and not os.path.islink(child):
                with suppress(PermissionError):
                    found += walk(child, depth and depth - 1)
    return found


def nearest_existing(path: str) -> str:
    path = os.path.abspath(path)
    while not os.path.exists(path):
        path = os.path.dirname(path)
    return path


def free_space(path: str) -> int:
    return shutil.disk_usage(nearest_existing(path)).free


def which(name: str) -> "str | None":
    return shutil.which(name)


PRIMITIVES = (stat, read, digest, survey_file, glob, read_json, walk, free_space, which)

"""Primitives that only read files. A path that does not exist gives None."""

import errno
import glob as globbing
import hashlib
import json
import os
import shutil
from contextlib import suppress
from stat import S_ISDIR, S_ISLNK, S_ISREG
from typing import Any, BinaryIO

from . import account

ABSENT = (FileNotFoundError, NotADirectoryError)


def stat(path: str, follow: bool, real_folder: "str | None" = None) -> "dict[str, Any] | None":
    """A path's attributes. Pass `real_folder`, the real path of its folder, if known: it is slow to find."""
    try:
        found = os.stat(path, follow_symlinks=follow)
    except ABSENT:
        return None
    is_link = S_ISLNK(found.st_mode)
    if real_folder and not is_link:
        real_path = os.path.join(real_folder, os.path.basename(path))
    else:
        real_path = os.path.realpath(path)
    numbers = ("mode", "size", "uid", "gid", "ino", "dev", "nlink", "atime", "mtime", "ctime")
    return dict(
        {name: getattr(found, "st_" + name) for name in numbers},
        path=path,
        real_path=real_path,
        target=os.readlink(path) if is_link else None,
        owner=account.user_name(found.st_uid),
        group=account.group_name(found.st_gid),
        readable=os.access(path, os.R_OK),
        writable=os.access(path, os.W_OK),
        executable=os.access(path, os.X_OK),
    )


def open_plain(path: str) -> BinaryIO:
    """Open a file to read it. A FIFO or a device may never end, and only to open a FIFO disturbs its writer."""
    mode = os.stat(path).st_mode
    if not (S_ISREG(mode) or S_ISDIR(mode) or os.path.realpath(path) == os.devnull):
        raise OSError(errno.EINVAL, "it is a FIFO, a socket or a device, not a file", path)
    return open(path, "rb")


def read(path: str, offset: int, limit: int) -> "bytes | None":
    with suppress(*ABSENT), open_plain(path) as file:
        if offset:
            file.seek(offset)
        return file.read(limit)
    return None


def digest(path: str, algorithm: str) -> "str | None":
    result = hashlib.new(algorithm)
    with suppress(*ABSENT), open_plain(path) as file:
        for block in iter(lambda: file.read(1 << 20), b""):
            result.update(block)
        return result.hexdigest()
    return None


def read_head_and_digest(path: str, head: int) -> "tuple[bytes, str | None]":
    content = read(path, 0, head) or b""
    # An edit's digest must be of the very bytes that it edits.
    return content, hashlib.sha256(content).hexdigest() if len(content) != head else digest(path, "sha256")


def survey_file(path: str, follow: bool, head: int, tries: int = 10) -> "dict[str, Any]":
    try:
        found = stat(path, follow)
        content, sha256 = read_head_and_digest(path, head) if found and S_ISREG(found["mode"]) else (b"", None)
    except OSError as error:
        if error.errno != errno.ESTALE or not tries:
            raise
        return survey_file(path, follow, head, tries - 1)  # another NFS client has just replaced it
    return {"file": found, "head": content, "sha256": sha256}


def summarize(path: str, follow: bool) -> "list[Any] | None":
    try:
        found = os.stat(path, follow_symlinks=follow)
    except ABSENT:
        return None
    return [found.st_mode, found.st_uid, found.st_gid, digest(path, "sha256") if S_ISREG(found.st_mode) else None]


def summarize_files(paths: "list[str]", follow: bool) -> "list[list[Any] | None]":
    """Each path's mode, owner, group and SHA-256, and no more, since a tree may have very many."""
    return [summarize(path, follow) for path in paths]


def glob(pattern: str) -> "list[str]":
    return sorted(path for path in globbing.glob(pattern) if os.path.exists(path))


def read_json(pattern: str, keys: "list[str]") -> "dict[str, Any]":
    """Some keys of each matching file, which may be megabytes long. One that can't be parsed gives None."""
    found = dict.fromkeys(glob(pattern))  # type: dict[str, Any]
    for path in found:
        with suppress(OSError, ValueError, TypeError), open_plain(path) as file:
            whole = json.loads(os.fsdecode(file.read()))
            found[path] = {key: whole[key] for key in keys if key in whole}
    return found


def walk(path: str, depth: "int | None") -> "list[dict[str, Any]]":
    """What is under a folder, parents first. Links are listed, never entered."""
    found, real_folder = [], os.path.realpath(path)
    with suppress(*ABSENT):
        for name in sorted(os.listdir(path)):
            child = os.path.join(path, name)
            entry = stat(child, False, real_folder)
            if entry:
                found.append(entry)
            if depth != 1 and entry and S_ISDIR(entry["mode"]):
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


def first_unwritable(path: str) -> "str | None":
    """The folder that stands in the way of making `path`, or of making something in it."""
    existing = nearest_existing(path)
    return None if os.access(existing, os.W_OK) else existing


def which(name: str) -> "str | None":
    return shutil.which(name)


PRIMITIVES = (
    stat,
    read,
    digest,
    survey_file,
    summarize_files,
    glob,
    read_json,
    walk,
    free_space,
    first_unwritable,
    which,
)

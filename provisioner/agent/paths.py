"""Reaching a path safely as root or as another account.

A path is walked one folder descriptor at a time, so a link can't be swapped in between the check and the change.
"""

import errno
import os
import stat
from contextlib import contextmanager, suppress
from typing import Iterator

from . import account

MAX_LINKS = 40
FOLDER_FLAGS = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW


def refuse_planted(folder: int, name: str, link: os.stat_result, path: str) -> None:
    """Under root or sudo, refuse to follow another user's link, unless it leads to something of theirs."""
    if link.st_uid in (0, os.geteuid()) or not (os.geteuid() == 0 or "SUDO_USER" in os.environ):
        return
    with suppress(FileNotFoundError):
        if os.stat(name, dir_fd=folder).st_uid == link.st_uid:
            return
    reason = "'{}' is a link made by {} to something that is not theirs; it is not followed"
    raise OSError(errno.EPERM, reason.format(name, account.user_name(link.st_uid)), path)


def link_target(folder: int, name: str, path: str) -> "str | None":
    with suppress(FileNotFoundError):
        found = os.lstat(name, dir_fd=folder)
        if stat.S_ISLNK(found.st_mode):
            refuse_planted(folder, name, found, path)
            return os.readlink(name, dir_fd=folder)
    return None


def parts_of(path: str) -> "list[str]":
    parts = [part for part in path.split("/") if part not in ("", ".")]
    return ["/", *parts] if path.startswith("/") else parts


@contextmanager
def located(path: str, follow: bool) -> "Iterator[tuple[int, str]]":
    """The descriptor of the folder that holds `path`, and the name in it. Errors name the whole path."""
    folder = os.open("/", FOLDER_FLAGS)
    try:
        parts, links = parts_of(path if os.path.isabs(path) else os.path.join(os.getcwd(), path)), 0
        while True:
            name = parts.pop(0)
            target = link_target(folder, name, path) if parts or follow else None
            if target is not None:
                parts, links = (parts_of(target) + parts) or ["."], links + 1
                if links > MAX_LINKS:
                    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
            elif parts:
                parent, folder = folder, os.open(name, FOLDER_FLAGS, dir_fd=folder)
                os.close(parent)
            else:
                break
        yield folder, name
    except OSError as error:
        error.filename = path
        raise
    finally:
        os.close(folder)

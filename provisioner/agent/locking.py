"""A lock on one name in a folder, which holds between accounts, and between the hosts that share a file system.

It is a file made with O_EXCL, which the server itself decides. flock would not do: NFS mounted with `nolock` keeps it
to one host without a word, and Lustre may refuse it. Making the file also shows an NFS client that the folder has
changed, so the holder then reads the current file and not a cached one.
"""

import hashlib
import os
import time
from contextlib import contextmanager, suppress
from typing import Iterator

# A lock is held for one digest and one rename. One that stays this long was left by an agent that was killed.
STALE_SECONDS = 15
POLL_SECONDS = 0.005


def identity(folder: int, lock: str) -> "tuple[int, int] | None":
    """The lock file's inode and ctime, which tell one holder from the next. None if nobody holds it."""
    with suppress(FileNotFoundError):
        found = os.lstat(lock, dir_fd=folder)
        return found.st_ino, found.st_ctime_ns
    return None


def break_stale(folder: int, lock: str, stale: "tuple[int, int]") -> None:
    # Under a lock of its own, or a second waiter might remove the lock that the first has just taken.
    with locked(folder, lock):
        if identity(folder, lock) == stale:
            os.unlink(lock, dir_fd=folder)


def acquire(folder: int, lock: str) -> None:
    # By our own clock, since a file server's may be far from it.
    holder, since = None, time.monotonic()
    while True:
        with suppress(FileExistsError):
            os.close(os.open(lock, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600, dir_fd=folder))
            return
        current = identity(folder, lock)
        if current != holder:
            holder, since = current, time.monotonic()
        elif holder and time.monotonic() - since > STALE_SECONDS:
            break_stale(folder, lock, holder)
        time.sleep(POLL_SECONDS)


@contextmanager
def locked(folder: int, name: str) -> "Iterator[None]":
    """Hold the lock on `name` in the folder that has this descriptor."""
    lock = ".provision-lock-" + hashlib.sha256(os.fsencode(name)).hexdigest()[:12]
    acquire(folder, lock)
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            os.unlink(lock, dir_fd=folder)

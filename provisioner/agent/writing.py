"""Writing a file without ever leaving it half written: stage the content beside it, then commit."""

import atexit
import errno
import os
import shutil
import stat
from contextlib import suppress
from typing import BinaryIO

from . import changes, files, locking, paths


class Staged:
    """A private temporary file on the file system of `path`."""

    def __init__(self, path: str, follow: bool) -> None:
        self.name = ".provision-" + os.urandom(6).hex()
        parent = files.nearest_existing(os.path.dirname(os.path.realpath(path) if follow else path) or ".")
        self.path = os.path.join(parent, self.name)
        try:
            with paths.located(self.path, follow=False) as (folder, name):
                # What a new file gets from the umask or the folder's default ACL is learnt from an empty one.
                flags = os.O_RDWR | os.O_CREAT | os.O_EXCL
                empty = os.open(name, flags, 0o666, dir_fd=folder)
                self.default_mode = stat.S_IMODE(os.fstat(empty).st_mode)
                os.close(empty)
                os.unlink(name, dir_fd=folder)
                self.file = os.fdopen(os.open(name, flags, 0o600, dir_fd=folder), "r+b")
                self.folder = os.dup(folder)
        except OSError as error:
            error.filename = path
            raise

    def write(self, data: bytes) -> None:
        start = self.file.tell()
        self.file.write(data)
        if data and hasattr(os, "posix_fadvise"):
            # On Linux this starts the writing to disk, which the commit's fsync would otherwise wait for in full.
            os.posix_fadvise(self.file.fileno(), start, len(data), os.POSIX_FADV_DONTNEED)

    def discard(self) -> None:
        with suppress(FileNotFoundError):
            os.unlink(self.name, dir_fd=self.folder)
        with suppress(OSError):  # closing flushes, which fails again on a full disk
            self.file.close()
        os.close(self.folder)


# By writer and path. Hosts that delegate to this one share its agent, and may stage the same path at once.
staged = {}  # type: dict[tuple[int, str], Staged]


def stage(writer: int, path: str, follow: bool, data: bytes, source: "str | None" = None) -> str:
    """Add bytes, or a file of this host, to what is staged for `path`. Returns the temporary file's path."""
    if (writer, path) not in staged:
        staged[writer, path] = Staged(path, follow)
    new = staged[writer, path]
    try:
        new.write(data)
        if source:
            with paths.located(source, follow=True) as (folder, name), open_in(folder, name, "rb") as file:
                shutil.copyfileobj(file, new.file)
        new.file.flush()
    except OSError as error:
        discard(writer, path)
        error.filename = error.filename or path
        raise
    return new.path


def discard(writer: int, path: str) -> None:
    if (writer, path) in staged:
        staged.pop((writer, path)).discard()


@atexit.register
def discard_all() -> None:
    for writer, path in list(staged):
        discard(writer, path)


def open_in(folder: int, name: str, mode: str) -> BinaryIO:
    flags = (os.O_RDONLY if mode == "rb" else os.O_RDWR) | os.O_NOFOLLOW
    return os.fdopen(os.open(name, flags, dir_fd=folder), mode)  # type: ignore[return-value]


def inherit(new: int, old: os.stat_result, folder: int, name: str) -> None:
    """Give the new file the old one's owner and extended attributes, which hold its ACL."""
    if os.geteuid() in (0, old.st_uid):
        os.fchown(new, old.st_uid, old.st_gid)
    elif old.st_gid in os.getgroups():  # only root can give a file away
        os.fchown(new, -1, old.st_gid)
    if hasattr(os, "listxattr"):
        with suppress(OSError), open_in(folder, name, "rb") as file:
            for key in os.listxattr(file.fileno()):
                with suppress(OSError):
                    os.setxattr(new, key, os.getxattr(file.fileno(), key))


def overwrite(content: BinaryIO, folder: int, name: str, mode: int, uid: int, gid: int) -> None:
    """Write in place. The space is claimed first, so a full disk leaves the file whole."""
    size = os.fstat(content.fileno()).st_size
    with open_in(folder, name, "r+b") as file:
        old = os.fstat(file.fileno())
        if size > old.st_size and hasattr(os, "posix_fallocate"):
            try:
                os.posix_fallocate(file.fileno(), 0, size)
            except OSError:
                file.truncate(old.st_size)
                raise
        content.seek(0)
        shutil.copyfileobj(content, file)
        file.truncate()
        if (uid, gid) != (-1, -1):
            os.fchown(file.fileno(), uid, gid)
        if mode != stat.S_IMODE(os.fstat(file.fileno()).st_mode):
            os.fchmod(file.fileno(), mode)


def replace(new: Staged, folder: int, name: str, mode: "int | None", uid: int, gid: int, keep_links: bool) -> None:
    old = None
    with suppress(FileNotFoundError):
        found = os.lstat(name, dir_fd=folder)
        old = found if stat.S_ISREG(found.st_mode) else None
    if mode is None:
        mode = stat.S_IMODE(old.st_mode) if old else new.default_mode
    is_theirs = bool(old and os.geteuid() not in (0, old.st_uid))
    # A rename cuts a file off from its other hard links, and takes it from an owner that we can't give it back to.
    if old and (keep_links if old.st_nlink > 1 else is_theirs):
        return overwrite(new.file, folder, name, mode, uid, gid)
    if is_theirs:
        open_in(folder, name, "r+b").close()  # only to be refused if we may not write it
    if old:
        inherit(new.file.fileno(), old, folder, name)
    os.fchown(new.file.fileno(), uid, gid)
    os.fchmod(new.file.fileno(), mode)
    try:
        os.rename(new.name, name, src_dir_fd=new.folder, dst_dir_fd=folder)
    except OSError as error:
        if error.errno not in (errno.EBUSY, errno.EXDEV):
            raise
        overwrite(new.file, folder, name, mode, uid, gid)  # a bind-mounted file, such as a container's /etc/hosts
    return None


def refuse_if_changed(path: str, expect: "str | None") -> None:
    if expect is not None and (files.digest(path, "sha256") or "") != expect:
        raise OSError(errno.ESTALE, "it changed while it was being edited, and was left as it is now", path)


def commit(
    writer: int,
    path: str,
    follow: bool,
    mode: "int | None",
    uid: int,
    gid: int,
    expect: "str | None" = None,
    parents: bool = False,
    parent_mode: "int | None" = None,
    data: "bytes | None" = None,
    keep_links: bool = False,
) -> None:
    """Put what is staged in place, or `data`.

    `expect` is the SHA-256 that the file must still have, or "" for none. With `keep_links`, its other hard links get
    the new content too.
    """
    try:
        if data is not None:
            stage(writer, path, follow, data)
        os.fsync(staged[writer, path].file.fileno())  # before the lock, since it may take long
        if parents:
            each_gets = {"mode": parent_mode, "uid": -1, "gid": -1} if parent_mode else None
            changes.make_folder(os.path.dirname(os.path.abspath(path)), each_gets=each_gets)
        with paths.located(path, follow) as (folder, name), locking.locked(folder, name):
            refuse_if_changed(path, expect)
            replace(staged[writer, path], folder, name, mode, uid, gid, keep_links)
    finally:
        discard(writer, path)


def remove_if_unchanged(path: str, expect: str) -> None:
    """Remove a file if it still has the SHA-256 `expect`, for an edit that leaves nothing in it."""
    with paths.located(path, follow=False) as (folder, name), locking.locked(folder, name):
        refuse_if_changed(path, expect)
        os.unlink(name, dir_fd=folder)


PRIMITIVES = (stage, discard, commit, remove_if_unchanged)

"""Writing a file without ever leaving it half written: stage the content beside it, then commit."""

import atexit
import binascii
import errno
import os
import shutil
import stat
from contextlib import suppress
from typing import BinaryIO

from . import changes, files, paths


class Staged:
    """A private temporary file on the file system of `path`."""

    def __init__(self, path: str, follow: bool) -> None:
        self.name = ".provision-" + binascii.hexlify(os.urandom(6)).decode()
        parent = files.nearest_existing(os.path.dirname(os.path.realpath(path) if follow else path) or ".")
        self.path = os.path.join(parent, self.name)
        try:
            with paths.located(self.path, follow=False) as (folder, name):
                # What a new file gets from the umask or the folder's default ACL is learnt from an empty one.
                flags = os.O_RDWR | os.O_CREAT | os.O_EXCL
                trial = os.open(name, flags, 0o666, dir_fd=folder)
                self.default_mode = stat.S_IMODE(os.fstat(trial).st_mode)
                os.close(trial)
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


staged = {}  # type: dict[str, Staged]


def stage(path: str, follow: bool, data: bytes, source: "str | None" = None) -> str:
    """Add bytes, or a file of this host, to what is staged for `path`. Returns the temporary file's path."""
    if path not in staged:
        staged[path] = Staged(path, follow)
    try:
        staged[path].write(data)
        if source:
            with paths.located(source, follow=True) as (folder, name), open_in(folder, name, "rb") as file:
                shutil.copyfileobj(file, staged[path].file)
        staged[path].file.flush()
    except OSError as error:
        discard(path)
        error.filename = error.filename or path
        raise
    return staged[path].path


def discard(path: str) -> None:
    if path in staged:
        staged.pop(path).discard()


@atexit.register
def discard_all() -> None:
    for path in list(staged):
        discard(path)


def open_in(folder: int, name: str, mode: str) -> BinaryIO:
    flags = (os.O_RDONLY if mode == "rb" else os.O_RDWR) | os.O_NOFOLLOW
    return os.fdopen(os.open(name, flags, dir_fd=folder), mode)  # type: ignore[return-value]


def inherit(new: int, old: os.stat_result, folder: int, name: str) -> None:
    """Give the new file the old one's owner and extended attributes, which hold its ACL."""
    os.fchown(new, old.st_uid, old.st_gid)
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


def replace(new: Staged, folder: int, name: str, mode: "int | None", uid: int, gid: int) -> None:
    old = None
    with suppress(FileNotFoundError):
        found = os.lstat(name, dir_fd=folder)
        old = found if stat.S_ISREG(found.st_mode) else None
    if mode is None:
        mode = stat.S_IMODE(old.st_mode) if old else new.default_mode
    # A rename would cut the file off from its other hard links, or take it from an owner we can't give it back to.
    if old and (old.st_nlink > 1 or os.geteuid() not in (0, old.st_uid)):
        return overwrite(new.file, folder, name, mode, uid, gid)
    if old:
        inherit(new.file.fileno(), old, folder, name)
    os.fchown(new.file.fileno(), uid, gid)
    os.fchmod(new.file.fileno(), mode)
    os.fsync(new.file.fileno())
    try:
        os.rename(new.name, name, src_dir_fd=new.folder, dst_dir_fd=folder)
    except OSError as error:
        if error.errno not in (errno.EBUSY, errno.EXDEV):
            raise
        overwrite(new.file, folder, name, mode, uid, gid)  # a bind-mounted file, such as a container's /etc/hosts
    return None


def commit(
    path: str,
    follow: bool,
    mode: "int | None",
    uid: int,
    gid: int,
    expect: "str | None" = None,
    parents: bool = False,
    parent_mode: "int | None" = None,
    data: "bytes | None" = None,
) -> None:
    """Put what is staged in place, or `data`. `expect` is the SHA-256 that the file must still have, or "" for none."""
    try:
        if data is not None:
            stage(path, follow, data)
        if expect is not None and (files.digest(path, "sha256") or "") != expect:
            raise OSError(errno.ESTALE, "it changed while it was being edited, and was left as it is now", path)
        if parents:
            each_gets = {"mode": parent_mode, "uid": -1, "gid": -1} if parent_mode else None
            changes.make_folder(os.path.dirname(os.path.abspath(path)), each_gets=each_gets)
        with paths.located(path, follow) as (folder, name):
            replace(staged[path], folder, name, mode, uid, gid)
    finally:
        discard(path)


PRIMITIVES = (stage, discard, commit)

"""Unpacks an archive into a staging folder, and only then renames its files into place. Suits Python 3.5.

So a full disk leaves what was there, no file is ever seen half written, and a file that is replaced keeps its content
under its other hard links. The staging folder is inside a marker, which tells the next run if this one is cut short.
"""

import errno
import fcntl
import json
import os
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from typing import Any, Iterator

# What a new file takes from its folder, besides the group.
INHERITED_ATTRIBUTES = ("security.selinux", "system.posix_acl_default")
NEARLY_FULL = 1 << 20


def lock(marker: str) -> int:
    """Makes the marker, and waits for whoever else is at work in it."""
    while True:
        with suppress(FileNotFoundError):  # its last holder has just removed it
            with suppress(FileExistsError):
                os.makedirs(marker, 0o700)
            if os.path.islink(marker):
                raise OSError("{} is a link, where a folder of ours should be".format(marker))
            descriptor = os.open(marker + "/lock", os.O_RDWR | os.O_CREAT, 0o600)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            if os.path.samestat(os.fstat(descriptor), os.stat(marker + "/lock")):
                return descriptor


def is_real_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def open_up(folder: str) -> None:
    """Give the owner full access to a folder. An archive may hold folders that their owner can't write in."""
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        os.chmod(folder, os.stat(folder).st_mode | stat.S_IRWXU)


def walk(top: str, below: str = "") -> "Iterator[tuple[str, os.stat_result]]":
    """Each name under `top`, parents first, with its attributes as they were unpacked."""
    path = os.path.join(top, below) if below else top
    found = os.lstat(path)
    yield below, found
    if stat.S_ISDIR(found.st_mode):
        open_up(path)
        for name in sorted(os.listdir(path)):
            yield from walk(top, os.path.join(below, name))


def clear(staging: str) -> None:
    if os.path.lexists(staging):
        list(walk(staging))  # which opens each folder up
        shutil.rmtree(staging)


def inheritance(folder: str) -> "list[object]":
    """The device, group, label and ACL that a file gets from being made in this folder, but not from a rename."""
    found = os.stat(folder)
    traits = [found.st_dev, found.st_gid if found.st_mode & stat.S_ISGID else None]  # type: list[object]
    for name in INHERITED_ATTRIBUTES:
        with suppress(OSError, AttributeError):  # a Mac's Python has no getxattr
            traits.append(os.getxattr(folder, name))
    return traits


def take_attributes(path: str, staged: os.stat_result) -> None:
    """Give a path the staged file's mode and times. As with tar, only root also sets the owner."""
    mode = stat.S_IMODE(staged.st_mode)
    if os.geteuid() == 0:
        os.chown(path, staged.st_uid, staged.st_gid, follow_symlinks=False)
    elif stat.S_ISDIR(staged.st_mode):
        mode |= os.stat(path).st_mode & stat.S_ISGID
    if not stat.S_ISLNK(staged.st_mode):
        os.chmod(path, mode)
        os.utime(path, ns=(staged.st_atime_ns, staged.st_mtime_ns))


class Unpacking:
    def __init__(self, order: "dict[str, Any]") -> None:
        self.marker, self.dest, self.command = order["marker"], order["dest"], order["command"]
        self.listed_folders, self.is_tar = set(order["folders"]), order["kind"] == "tar"
        self.staging = self.marker + "/staging"
        self.has_moved_files = self.marker + "/moving"

    def extract(self, held_lock: int) -> None:
        clear(self.staging)
        os.mkdir(self.staging)
        self.staged_inheritance = inheritance(self.staging)
        status = subprocess.call([*self.command, self.staging], stdin=subprocess.DEVNULL, pass_fds=[held_lock])
        # tar may say no more than how many bytes it wrote.
        if status and shutil.disk_usage(self.staging).free < NEARLY_FULL:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), self.dest)
        if status:
            raise OSError("{} ended with status {}".format(self.command[0], status))

    def replaces(self, name: str) -> bool:
        """Whether a file or a link gives way to this folder. As with tar, it does if the archive lists the folder."""
        return self.is_tar and name in self.listed_folders and name != ""

    def check_way(self, entries: "list[tuple[str, os.stat_result]]") -> None:
        """Raise OSError if something in dest is in the way, before anything is moved."""
        replaced = ()  # type: tuple[str, ...]
        for name, staged in entries:
            path = os.path.join(self.dest, name)
            if name.startswith(replaced) or not os.path.lexists(path):
                continue
            if not stat.S_ISDIR(staged.st_mode):
                if is_real_folder(path) and os.listdir(path):
                    raise OSError("{} is a folder with files in it, but the archive has a file there".format(path))
            elif self.replaces(name) and not is_real_folder(path):
                replaced += (name + "/",)
            elif not os.path.isdir(path):
                raise OSError("{} is not a folder, but the archive has files under it".format(path))

    def place_folder(self, name: str) -> bool:
        """Make a folder in dest, and return whether it is to get the archive's attributes."""
        path = os.path.join(self.dest, name)
        if self.replaces(name) and os.path.lexists(path) and not is_real_folder(path):
            os.unlink(path)
        if not os.path.isdir(path):
            os.mkdir(path, 0o700 if name in self.listed_folders else 0o777)
            return name in self.listed_folders
        is_ours = os.geteuid() in (0, os.stat(path).st_uid)
        takes_attributes = is_ours and self.is_tar and name in self.listed_folders
        if takes_attributes:
            open_up(path)
        return takes_attributes

    def place_file(self, name: str, staged: os.stat_result) -> None:
        source, path = os.path.join(self.staging, name), os.path.join(self.dest, name)
        if is_real_folder(path):
            os.rmdir(path)
        can_be_copied = stat.S_ISREG(staged.st_mode) or stat.S_ISLNK(staged.st_mode)
        if not can_be_copied or inheritance(os.path.dirname(path)) == self.staged_inheritance:
            try:
                return os.rename(source, path)
            except OSError as error:
                if error.errno != errno.EXDEV or not can_be_copied:  # a bind mount has its source's device number
                    raise
        copy = os.path.join(os.path.dirname(path), os.path.basename(self.marker) + ".part")
        with suppress(FileNotFoundError):
            os.unlink(copy)
        try:
            shutil.copyfile(source, copy, follow_symlinks=False)
            take_attributes(copy, staged)
            os.rename(copy, path)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(copy)
        return os.unlink(source)

    def move_into_place(self) -> None:
        entries = list(walk(self.staging))
        self.check_way(entries)
        os.makedirs(self.has_moved_files, exist_ok=True)
        folders = []
        for name, staged in entries:
            if not stat.S_ISDIR(staged.st_mode):
                self.place_file(name, staged)
            elif self.place_folder(name):
                folders.append((name, staged))
        for name, staged in reversed(folders):
            take_attributes(os.path.join(self.dest, name), staged)

    def run(self) -> None:
        held_lock = lock(self.marker)
        try:
            self.extract(held_lock)
            self.move_into_place()
        finally:
            clear(self.staging)
            if not os.path.exists(self.has_moved_files):
                remove_marker(self.marker)


def remove_marker(marker: str) -> None:
    clear(marker + "/staging")
    with suppress(FileNotFoundError):
        os.rmdir(marker + "/moving")
    # Moved out first: on NFS an open file that is removed stays in its folder until it is closed.
    os.rename(marker + "/lock", marker + ".lock")
    with suppress(FileNotFoundError):
        os.unlink(marker + ".lock")
    with suppress(OSError):  # whoever waited for the lock may be at work in it already
        os.rmdir(marker)


def main() -> None:
    # The names are those of bytes in UTF-8, whatever this host's locale is.
    order = json.loads(os.fsdecode(sys.stdin.buffer.read()))
    try:
        if "command" in order:
            Unpacking(order).run()
        else:
            lock(order["marker"])
            remove_marker(order["marker"])
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

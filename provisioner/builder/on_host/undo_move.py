"""Puts back the files of a checkout whose move was cut short, and keeps everybody's edits. Suits Python 3.5.

HEAD moves last, so until then the files that git has written look like edits. They are told apart by their content.
"""

import os
import subprocess
from contextlib import suppress
from typing import Iterator

from provisioner.builder.on_host.repository import ABSENT, Entry, GitFailed, Repository, is_file

# A write that a kill cuts short ends with a whole page, which an edit hardly ever does.
PAGE = 4096


def content_of(path: str) -> bytes:
    if os.path.islink(path):
        return os.fsencode(os.readlink(path))
    with open(path, "rb") as file:
        return file.read()


def forms_of(repository: Repository, blobs: "subprocess.Popen[bytes]", name: str, entry: Entry) -> "Iterator[bytes]":
    """A file as it is stored, and then as it is checked out, with its line ends and filters."""
    if not is_file(entry):
        return
    assert blobs.stdin and blobs.stdout
    blobs.stdin.write(entry.hash.encode() + b"\n")
    blobs.stdin.flush()
    size = blobs.stdout.readline().split()[-1]
    if size.isdigit():
        yield blobs.stdout.read(int(size) + 1)[:-1]
    with suppress(GitFailed):
        yield repository.run("cat-file", "--filters", "--path=" + name, entry.hash)


def written_by_git(repository: Repository, changes: "dict[str, tuple[Entry, Entry]]", unit: int) -> "list[str]":
    """The files that are as the move wanted them, or that hold the first whole `unit`s of either version."""
    found = []
    argv, pipe = [*repository.argv, "cat-file", "--batch"], subprocess.PIPE
    with subprocess.Popen(argv, stdin=pipe, stdout=pipe, env=repository.environment) as blobs:
        for name, (old, new) in changes.items():
            path = repository.path(name)
            if not (os.path.islink(path) or os.path.isfile(path)) or repository.blocking_parent(name):
                continue
            content = content_of(path)
            if len(content) % unit:
                is_gits = content in forms_of(repository, blobs, name, new)
            else:
                is_gits = any(form.startswith(content) for form in forms_of(repository, blobs, name, new)) or any(
                    form.startswith(content) and form != content for form in forms_of(repository, blobs, name, old)
                )
            if is_gits:
                found.append(name)
    return found


def restore(repository: Repository, names: "list[str]") -> None:
    """Writes files that are missing. If the disk is still full, none of them is left cut short."""
    try:
        repository.run("checkout-index", "--index", "-z", "--stdin", stdin="".join(name + "\0" for name in names))
    except GitFailed:
        for name in names:
            with suppress(OSError):
                os.unlink(repository.path(name))
        raise


def undo_move(repository: Repository, target: str, unit: int = PAGE) -> None:
    """With a `unit` of 1, a file may be cut anywhere: that is for a move that has only just failed."""
    changes = repository.changes(repository.checked_out(), target)
    for name in written_by_git(repository, changes, unit):
        os.unlink(repository.path(name))
    for folder in sorted({os.path.dirname(name) for name in changes} - {""}, reverse=True):
        with suppress(OSError):
            os.removedirs(repository.path(folder))
    index = repository.index()
    moved = [
        "{} {}\t{}\0".format(old.mode, old.hash, name)
        for name, (old, new) in changes.items()
        if index.get(name, Entry(ABSENT, "0" * len(new.hash))) == new
    ]
    if moved:
        # Sorted, the removals come first, and make way for a folder that was a file.
        repository.run("update-index", "--replace", "-z", "--index-info", stdin="".join(sorted(moved)))
    tracked = {line[2:] for line in repository.names("ls-files", "-t") if line.startswith("H ")}
    missing = [
        name
        for name, (old, _) in changes.items()
        if is_file(old) and name in tracked and not os.path.lexists(repository.path(name))
    ]
    if missing:
        restore(repository, [name for name in missing if not repository.blocking_parent(name)])

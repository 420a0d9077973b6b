"""A source that is a folder on the controller, git or not."""

import os
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from provisioner.digests import file_digest
from provisioner.errors import TaskError
from provisioner.store import short_hash

# What earlier builds leave at the top of a project.
LEFTOVERS = ("build", "dist", ".eggs", ".venv")


def git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    argv = ["git", "-C", str(folder), "-c", "protocol.file.allow=always", *arguments]
    try:
        return subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="surrogateescape")
    except FileNotFoundError:
        raise TaskError(f"{folder} is a git repository, but git is not on this machine's PATH") from None


def git_output(folder: Path, *arguments: str) -> str:
    done = git(folder, *arguments)
    if done.returncode:
        raise TaskError(f"git {arguments[0]} failed in {folder}: {done.stderr.strip()}")
    return done.stdout


def is_bare(folder: Path) -> bool:
    return (folder / "HEAD").is_file() and (folder / "objects").is_dir()


def is_repository(folder: Path) -> bool:
    return (folder / ".git").exists() or is_bare(folder)


def commit_of(folder: Path, ref: str) -> str | None:
    names = (ref, f"origin/{ref}") if is_repository(folder) else ()
    found = (git(folder, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}").stdout.strip() for name in names)
    return next(filter(None, found), None)


def has_edits(folder: Path) -> bool:
    return (folder / ".git").exists() and bool(
        git_output(folder, "--no-optional-locks", "status", "--porcelain", "-uno")
    )


def files_in(folder: Path) -> Iterator[Path]:
    if (folder / ".git").exists():
        names = git_output(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
        paths = [folder / name for name in sorted(set(filter(None, names)))]
    else:
        paths = sorted(folder.iterdir())
    for path in paths:
        if path.is_symlink() or path.is_file():
            yield path
        elif path.is_dir():
            yield from files_in(path)


def source_files(folder: Path) -> list[Path]:
    def is_source(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        made = any(part == "__pycache__" or part.endswith(".egg-info") for part in parts)
        return not made and not (len(parts) > 1 and parts[0] in LEFTOVERS)

    return list(filter(is_source, files_in(folder)))


def content_hash(folder: Path) -> str:
    def digest(path: Path) -> str:
        return os.readlink(path) if path.is_symlink() else file_digest(path)

    return short_hash([(str(path.relative_to(folder)), digest(path)) for path in source_files(folder)])


@contextmanager
def archive(folder: Path, commit: str | None, submodules: bool) -> Iterator[IO[bytes]]:
    """A tar file of a commit, or of the folder as it is."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as file:
        if commit:
            folder = clone_at(folder, commit, submodules, Path(scratch))
        with tarfile.open(fileobj=file, mode="w:gz", compresslevel=1) as tar:
            for path in source_files(folder):
                tar.add(path, str(path.relative_to(folder)))
        file.seek(0)
        yield file


def clone_at(folder: Path, commit: str, submodules: bool, clone: Path) -> Path:
    git_output(clone, "clone", "--quiet", "--shared", "--no-checkout", str(folder), ".")
    git_output(clone, "checkout", "--quiet", "--detach", commit)
    if submodules:
        git_output(clone, "submodule", "update", "--init", "--recursive")
    return clone

"""What a host's checkout holds besides its commit and the edits to its own tracked files."""

from provisioner.builder.folder import LEFTOVERS
from provisioner.probes.git import Git
from provisioner.remote.probe import Probe, each, gather
from provisioner.remote.reads import Digest, Stat

LEFT_OUT = [f"--exclude={name}" for name in (*(f"/{top}/" for top in LEFTOVERS), "__pycache__/", "*.egg-info/")]


def read_local_changes(git: Git, folder: str) -> Probe[dict[str, object]]:
    """By path: each untracked file, and each submodule that has edits. A clean checkout takes one round trip."""
    untracked, status, has_submodules = yield from gather(
        git.read(folder, "--git-dir=.git", "ls-files", "-z", "--others", "--exclude-standard", *LEFT_OUT),
        git.read(folder, "--git-dir=.git", "status", "--porcelain", "-z", "-unormal", "--ignore-submodules=none"),
        Stat(f"{folder}/.gitmodules"),
    )
    names = list(filter(None, untracked.stdout.split("\0")))
    contents = yield from each(read_entry(git, f"{folder}/{name}") for name in names)
    found = dict(zip(names, contents, strict=True))
    if has_submodules:
        edited = [line[3:] for line in status.stdout.split("\0") if line[1:3] == "M "]
        repositories = yield from each(Stat(f"{folder}/{name}/.git") for name in edited)
        submodules = [name for name, dot_git in zip(edited, repositories, strict=True) if dot_git]
        contents = yield from each(read_entry(git, f"{folder}/{name}") for name in submodules)
        found |= dict(zip(submodules, contents, strict=True))
    return found


def read_entry(git: Git, path: str) -> Probe[object]:
    """What tells one state of a file, a link or a nested repository from another."""
    found = yield from Stat(path, follow=False)
    if not found or found.kind in ("link", "special file"):
        return found and found.target
    if found.kind == "file":
        return [(yield from Digest(path)), bool(found.mode & 0o100)]
    commit, edits, inner = yield from gather(
        git.read(path, "rev-parse", "HEAD"),
        git.read(path, "diff-index", "--patch", "--binary", "--ignore-submodules=all", "HEAD"),
        read_local_changes(git, path.rstrip("/")),
    )
    return [commit.stdout, edits.stdout, inner]

"""Moves a checkout and its submodules to a commit, unless somebody's work is in the way. Suits Python 3.5.

`git checkout` moves HEAD and exits with 0 even if it could not write the files. So `git read-tree`, which does fail,
writes them, and HEAD follows only once they are whole.
"""

import json
import os
import sys
from contextlib import suppress
from typing import Iterator

from provisioner.builder.on_host.repository import ABSENT, SUBMODULE, GitFailed, Repository
from provisioner.builder.on_host.undo_move import undo_move

# The exit status that says: the move was refused, and there is nothing to mend. The reasons follow REFUSAL in the log.
REFUSED = 75
REFUSAL = "provision: refused\n"
# By the file in .git that says so.
IN_PROGRESS = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
}
MOST_NAMED = 10


class Refused(Exception):
    """Nothing was changed. Its text says why."""


def untracked_at(repository: Repository, name: str, tracked: "set[str]") -> "Iterator[str]":
    """The untracked files, ignored ones too, that would have to go for a file at `name`."""
    parent, path = repository.blocking_parent(name), repository.path(name)
    if parent:
        found = [parent]
    elif os.path.isdir(path) and not os.path.islink(path):
        found = []
        for folder, folders, files in os.walk(path):
            links = [child for child in folders if os.path.islink(os.path.join(folder, child))]
            found += [os.path.relpath(os.path.join(folder, child), repository.folder) for child in files + links]
    else:
        found = [name] if os.path.lexists(path) else []
    return (file for file in found if file not in tracked)


def work_in_the_way(repository: Repository, old: str, new: str) -> "list[str]":
    """The edited and the untracked files that the move would overwrite or remove."""
    changes, tracked = repository.changes(old, new), set(repository.index())
    edited = set(changes) & tracked
    for commit in (old, new):
        edited &= set(repository.names("diff-index", "--name-only", "--ignore-submodules=all", commit))
    found = {name for name in edited if os.path.lexists(repository.path(name))}
    for name, (_, entry) in changes.items():
        keeps_folder = entry.mode == SUBMODULE and os.path.isdir(repository.path(name))
        if entry.mode != ABSENT and not keeps_folder:
            found.update(untracked_at(repository, name, tracked))
    return sorted(found)


def check_move(repository: Repository, old: str, new: str) -> None:
    """Raises Refused unless the move would lose nothing."""
    store = repository.path(repository.text("rev-parse", "--git-dir"))
    for name, operation in IN_PROGRESS.items():
        if os.path.exists(os.path.join(store, name)):
            raise Refused("a {} is in progress".format(operation))
    repository.run("update-index", "--ignore-submodules", "--unmerged", "--refresh", accept=(0, 1))
    names = work_in_the_way(repository, old, new)
    if names:
        more = " and {} more".format(len(names) - MOST_NAMED) if len(names) > MOST_NAMED else ""
        raise Refused("it would overwrite what is not committed in " + ", ".join(names[:MOST_NAMED]) + more)
    try:
        repository.run("read-tree", "--dry-run", "-m", "-u", old, new)
    except GitFailed as objection:
        raise Refused(str(objection)) from None


def has_own_commits(submodule: Repository, target: str) -> bool:
    """Whether its HEAD is a commit that was made here, and that nothing would name after the move."""
    if not submodule.text("rev-list", "-1", "HEAD", "--not", target, "--branches", "--remotes", "--tags", "--"):
        return False
    # One that was fetched by its hash is on no branch either, but it first appears in the reflog as a checkout.
    head = submodule.commit_named("HEAD")
    arrivals = [line for line in submodule.text("reflog", "--format=%H %gs").splitlines() if line.startswith(head)]
    return not (arrivals and arrivals[-1].startswith((head + " checkout: ", head + " clone: ")))


class Move:
    def __init__(self, marker: str, force: bool) -> None:
        self.marker, self.force = marker, force
        self.refusals = []  # type: list[str]

    def to(self, repository: Repository, commit: str, branch: "str | None" = None, is_top: bool = False) -> None:
        """A move that is refused is noted in `refusals`."""
        try:
            # If git failed on it, our marker would stay, and the next run would remove the lock as ours.
            if repository.has_own_file("index.lock"):
                raise Refused("another git is at work in it, or has left its index.lock behind")
            old = repository.checked_out()
            if not self.force:
                if not is_top and old == repository.commit_named("HEAD") and has_own_commits(repository, commit):
                    raise Refused("it has commits that are on no branch")
                check_move(repository, old, commit)
        except Refused as reason:
            words = "can't move {} to {}, so it was left as it is: {}"
            self.refusals.append(words.format(repository.folder, commit[:10], reason))
            return
        # A submodule's target needs no note: it is in its parent's index.
        note = os.path.join(self.marker, commit) if is_top else self.marker
        os.makedirs(note, exist_ok=True)
        self.write_files(repository, old, commit)
        self.move_head(repository, commit, branch)
        if is_top:
            os.rmdir(note)

    def write_files(self, repository: Repository, old: str, new: str) -> None:
        try:
            repository.run("read-tree", "-u", *(["--reset", new] if self.force else ["-m", old, new]))
        except GitFailed:
            with suppress(GitFailed, OSError):  # the marker stays, so the next run finishes this
                undo_move(repository, new, unit=1)
            raise

    def move_head(self, repository: Repository, commit: str, branch: "str | None") -> None:
        leaving = repository.ask("symbolic-ref", "--short", "HEAD") or repository.commit_named("HEAD")
        # In git's own words, which `git checkout -` reads.
        entry = "checkout: moving from {} to {}".format(leaving, commit)
        repository.run("update-ref", "--no-deref", "-m", entry, "HEAD", commit)
        # It has no file left to write, but it takes the branch and runs the user's hook.
        how = ["-B", branch] if branch else ["--detach"]
        repository.run("checkout", "--quiet", *(["--force"] if self.force else []), *how, commit, "--")

    def submodules_of(self, parent: Repository) -> None:
        if not os.path.exists(parent.path(".gitmodules")):  # `git submodule` is slow to find that there is none
            return
        parent.run("submodule", "init")
        parent.run("submodule", "sync")
        commits, names = parent.submodule_commits(), submodules_to_check_out(parent)
        # Given a command to update them with, git only clones and fetches them.
        options = [word for name in names.values() for word in ("-c", "submodule.{}.update=!true".format(name))]
        parent.run_aloud(*options, "submodule", "update")
        for path, commit in commits.items():
            submodule, refused_before = parent.submodule(path), len(self.refusals)
            if not os.path.exists(submodule.path(".git")):
                continue
            if path in names and (self.force or submodule.checked_out() != commit):
                self.to(submodule, commit)
            if len(self.refusals) == refused_before:
                self.submodules_of(submodule)


def submodules_to_check_out(parent: Repository) -> "dict[str, str]":
    """Their names, by path. One that the user has set to merge, to rebase or to stay is left to git."""
    listed = parent.ask("config", "-z", "--file", ".gitmodules", "--get-regexp", r"^submodule\..*\.path$")
    settings = parent.ask("config", "-z", "--get-regexp", r"^submodule\..*\.update$")
    modes = dict(setting.partition("\n")[::2] for setting in settings.split("\0"))
    found = {}
    for key, _, path in (setting.partition("\n") for setting in listed.split("\0") if setting):
        name = key[len("submodule.") : -len(".path")]
        if modes.get("submodule.{}.update".format(name), "checkout") == "checkout":
            found[path] = name
    return found


def say(text: str) -> None:
    """As bytes, since a file's name need not suit the locale."""
    os.write(2, os.fsencode(text + "\n"))


def main() -> int:
    order = json.loads(sys.argv[1])
    top, move = Repository(order["git"], os.path.realpath(order["folder"])), Move(order["marker"], order["force"])
    try:
        move.to(top, order["commit"], order["branch"], is_top=True)
        if not move.refusals:
            for arguments in order["then"]:
                top.run(*arguments)
            if order["submodules"]:
                move.submodules_of(top)
    except GitFailed as failure:
        say(str(failure))
        return 1
    if move.refusals:
        say(REFUSAL + "\n".join(move.refusals))
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main())

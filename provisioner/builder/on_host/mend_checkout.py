"""Clears what an interrupted git left in a checkout, so that the work can begin again. Suits Python 3.5."""

import json
import os
import shutil
import sys
from contextlib import suppress

from provisioner.builder.on_host.repository import GitFailed, Repository
from provisioner.builder.on_host.undo_move import content_of, undo_move


def mend_submodule(submodule: Repository, commit: str, store: str) -> None:
    """git takes a submodule that was cloned, but never checked out, to be in step. Without its link it starts over."""
    link = submodule.path(".git")
    named = os.fsdecode(content_of(link)).partition("gitdir: ")[2].rstrip("\n")
    if not named:
        os.unlink(link)
        return
    own_store = os.path.realpath(submodule.path(named))
    is_unfilled = own_store.startswith(store + "/") and not os.path.exists(os.path.join(own_store, "index"))
    is_cloned = bool(submodule.commit_named("HEAD"))
    if is_cloned and submodule.has_files_of(commit):
        undo_move(submodule, commit)
    if is_unfilled:
        if not is_cloned:
            shutil.rmtree(own_store, ignore_errors=True)
        os.unlink(link)
    elif is_cloned:
        mend_submodules(submodule, store)


def mend_submodules(parent: Repository, store: str) -> None:
    for name, commit in parent.submodule_commits().items():
        if os.path.isfile(parent.path(name + "/.git")):
            mend_submodule(parent.submodule(name), commit, store)


def remove_temporary_files(store: str) -> None:
    for folder, _, names in os.walk(store):
        for name in names:
            is_half_fetched = name.startswith(("tmp_pack_", "tmp_idx_")) and folder.endswith("/objects/pack")
            if name.endswith(".lock") or name == "packed-refs.new" or is_half_fetched:
                os.unlink(os.path.join(folder, name))


def mend(top: Repository, marker: str, likely_targets: "list[str]") -> None:
    store = os.path.realpath(top.path(top.ask("rev-parse", "--git-common-dir") or ".git"))
    remove_temporary_files(store)
    targets = os.listdir(marker)
    if not top.commit_named("HEAD"):
        top.run("init", "--quiet")
        # The marker of an older version's clone names no commit.
        targets = targets or sorted(set(filter(None, map(top.commit_named, likely_targets))))
    for target in targets:
        if top.has_files_of(target):
            undo_move(top, target)
        with suppress(FileNotFoundError):
            os.rmdir(os.path.join(marker, target))
    mend_submodules(top, store)


def main() -> None:
    order = json.loads(sys.argv[1])
    # The job that made the marker may have been running still, and have ended well while we waited our turn.
    if os.path.isdir(order["marker"]):
        try:
            mend(Repository(order["git"], os.path.realpath(order["folder"])), order["marker"], order["likely_targets"])
        except GitFailed as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()

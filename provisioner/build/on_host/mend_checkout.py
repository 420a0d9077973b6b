"""Clears what an interrupted git left in a checkout, so that the work can begin again. Suits Python 3.5."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

GIT, TOP, MARKER = sys.argv[1:]
SUBMODULE = "160000"
# A write that is cut short ends with a whole page, which an edit hardly ever does.
PAGE = 4096


def git(folder: str, *arguments: str, stdin: str = "") -> bytes:
    """Empty if it fails, as many questions do in a half-made repository."""
    environment = dict(os.environ, GIT_CEILING_DIRECTORIES=os.path.dirname(folder))
    argv, sent = [GIT, "-C", folder, *arguments], os.fsencode(stdin)
    done = subprocess.run(argv, input=sent, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment)
    return b"" if done.returncode else done.stdout


def answer(folder: str, *arguments: str) -> str:
    return os.fsdecode(git(folder, *arguments)).rstrip("\n")


def content_of(path: str) -> bytes:
    if os.path.islink(path):
        return os.fsencode(os.readlink(path))
    with open(path, "rb") as file:
        return file.read()


def is_gits_work(folder: str, path: str, old: str, new: str) -> bool:
    """The file as the move wanted it, or the first pages of either version."""
    is_file = os.path.islink(path) or os.path.isfile(path)
    if not is_file or os.path.realpath(os.path.dirname(path)) != os.path.dirname(path):
        return False
    content = content_of(path)
    versions = {blob: git(folder, "cat-file", "blob", blob) for blob in (old, new) if blob.strip("0")}
    is_cut_short = len(content) % PAGE == 0 and any(whole.startswith(content) for whole in versions.values())
    return is_cut_short or content == versions.get(new)


def undo_move(folder: str, target: str) -> None:
    """git moves HEAD last, so until then the files that it has written look like somebody's edits."""
    fields = answer(folder, "diff-tree", "-r", "-z", "HEAD", target).split("\0")
    changes = {name: header.split() for header, name in zip(fields[::2], fields[1::2])}  # noqa: B905
    for name, (_, _, old, new, _) in changes.items():
        path = os.path.join(folder, name)
        if is_gits_work(folder, path, old, new):
            os.unlink(path)
        with suppress(OSError):
            os.removedirs(os.path.dirname(path))
    git(folder, "read-tree", "-m", "-i", target, "HEAD")
    # Without --force, this writes only the files that are missing.
    restored = "".join(name + "\0" for name, change in changes.items() if change[-1] != "A")
    git(folder, "checkout-index", "--index", "--quiet", "-z", "--stdin", stdin=restored)


def has_commit(folder: str) -> bool:
    return bool(git(folder, "rev-parse", "--verify", "HEAD^{commit}"))


def forget_if_never_filled(folder: str, store: str) -> None:
    """git takes a submodule that was cloned, but never checked out, to be in step. Without its link it starts over."""
    link = os.path.join(folder, ".git")
    named = os.fsdecode(content_of(link)).partition("gitdir: ")[2].rstrip("\n")
    repository = os.path.realpath(os.path.join(folder, named))
    if not named:
        os.unlink(link)
    elif repository.startswith(store + "/") and not os.path.exists(os.path.join(repository, "index")):
        if not has_commit(folder):
            shutil.rmtree(repository, ignore_errors=True)
        os.unlink(link)


def mend_submodules(parent: str, store: str) -> None:
    for entry in answer(parent, "ls-files", "--stage", "-z").split("\0"):
        header, _, name = entry.partition("\t")
        folder = os.path.join(parent, name)
        if header.startswith(SUBMODULE) and os.path.isfile(os.path.join(folder, ".git")):
            forget_if_never_filled(folder, store)
            if has_commit(folder):
                undo_move(folder, header.split()[1])
                mend_submodules(folder, store)


def remove_locks(store: str) -> None:
    for folder, _, names in os.walk(store):
        for name in names:
            if name.endswith(".lock") or name == "packed-refs.new":
                os.unlink(os.path.join(folder, name))


def main(top: str) -> None:
    store = os.path.realpath(os.path.join(top, answer(top, "rev-parse", "--git-common-dir") or ".git"))
    remove_locks(store)
    if not has_commit(top):
        subprocess.run([GIT, "-C", top, "init", "--quiet"], check=True)
        return
    for target in os.listdir(MARKER):
        undo_move(top, target)
        os.rmdir(os.path.join(MARKER, target))
    mend_submodules(top, store)


# The job that made the marker may have been running still, and have ended well while we waited our turn.
if os.path.isdir(MARKER):
    main(os.path.realpath(TOP))

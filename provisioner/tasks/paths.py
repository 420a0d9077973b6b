"""Comparing paths on a host by their text, for `Task.may_create`."""

from pathlib import PurePosixPath
from posixpath import normpath


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies below it. A relative one may be anywhere."""
    if not (path.startswith("/") and folder.startswith("/")):
        return True
    return PurePosixPath(normpath(path)).is_relative_to(normpath(folder))


def is_on_branch(path: str, top: str) -> bool:
    """Whether making a tree at `top` may make `path`: as a parent, as the top itself, or below it."""
    return is_within(top, path) or is_within(path, top)

"""Keeps track of the backups that a pip in this process makes of what it replaces. Suits Python 3.5.

pip has no hook for that, so three functions of the standard library are wrapped.
"""

import os
import tempfile
from contextlib import suppress
from typing import Any

STASH_PREFIX = "pip-uninstall-"


class Backups:
    def __init__(self, journals: "list[str]", site: "str | None") -> None:
        self.journals, self.site = journals, site
        self.moves = []  # type: list[tuple[str, str]]
        self.real_mkdir, self.real_rename, self.real_mkdtemp = os.mkdir, os.rename, tempfile.mkdtemp

    def watch(self) -> None:
        vars(os).update(mkdir=self.mkdir, rename=self.rename)
        vars(tempfile).update(mkdtemp=self.mkdtemp)

    def mkdir(self, path: Any, *arguments: Any, **options: Any) -> None:
        """First notes each ~backup and each dist-info, so that a later run can tell them from other tools'."""
        name = os.path.basename(os.fsdecode(path))
        if name.startswith("~") or name.endswith(".dist-info"):
            self.journals = [journal for journal in self.journals if append(journal, name)]
        self.real_mkdir(path, *arguments, **options)

    def mkdtemp(self, suffix: Any = None, prefix: Any = None, dir: Any = None) -> Any:
        """pip would keep single files in /tmp, from where a full disk has no room to take them back."""
        if prefix == STASH_PREFIX:
            with suppress(OSError):
                return self.real_mkdtemp(suffix, "~" + prefix, self.site)
        return self.real_mkdtemp(suffix, prefix, dir)

    def rename(self, source: Any, path: Any, **options: Any) -> None:
        self.real_rename(source, path, **options)
        if "/~" in os.fsdecode(path):
            self.moves.append((os.fsdecode(source).rstrip("/"), os.fsdecode(path)))

    def put_back(self) -> None:
        """pip does so itself if an install fails, but not if the removal before it does."""
        for source, backup in reversed(self.moves):
            if os.path.lexists(backup) and not os.path.lexists(source):
                with suppress(OSError):
                    os.makedirs(os.path.dirname(source), exist_ok=True)
                    self.real_rename(backup, source)


def append(journal: str, line: str) -> bool:
    """Whether it could. If not, the journal goes and pip goes on: it may be removing something to make room."""
    try:
        with open(journal, "ab") as file:
            file.write(os.fsencode(line) + b"\n")
    except OSError:
        os.unlink(journal)
        return False
    return True

"""The marker that lies in site-packages while a pip of ours runs, and stays if it is killed. Suits Python 3.5."""

import csv
import os
from contextlib import suppress

# Added to the marker's name, it names the list of the folders that this pip has made.
JOURNAL = "-folders"


def text_of(*parts: str) -> str:
    with suppress(OSError), open(os.path.join(*parts), encoding="utf-8", errors="replace") as file:
        return file.read()
    return ""


def recorded_files(info: str) -> "list[str]":
    """The paths in a dist-info's RECORD."""
    rows = csv.reader(text_of(info, "RECORD").splitlines())
    return [os.path.normpath(os.path.join(os.path.dirname(info), row[0])) for row in rows if row]


def has_all_its_files(info: str) -> bool:
    """Each at its recorded size, and its programs too, which are made last."""
    rows = [row for row in csv.reader(text_of(info, "RECORD").splitlines()) if len(row) == 3]
    for name, _, size in rows:
        path = os.path.join(os.path.dirname(info), name)
        if not name.endswith(".pyc") and (not os.path.exists(path) or size not in ("", str(os.path.getsize(path)))):
            return False
    has_programs = any(name.startswith("../") for name, _, _ in rows)
    return bool(rows) and (has_programs or "_scripts]" not in text_of(info, "entry_points.txt"))


class Marker:
    """One that is there. Its time is when pip began."""

    def __init__(self, path: str) -> None:
        self.since = os.path.getmtime(path)
        # Older versions kept no journal, so with their markers only the time tells.
        self.journal = text_of(path + JOURNAL).splitlines() if os.path.exists(path + JOURNAL) else None

    def made(self, folder: str) -> bool:
        """Whether that pip made this folder, a dist-info or a ~backup."""
        is_listed = self.journal is None or os.path.basename(folder) in self.journal
        return is_listed and os.lstat(folder).st_ctime >= self.since

    def left_half_installed(self, info: str) -> bool:
        """pip's last step is to list its own INSTALLER file in the record."""
        if not (info.endswith(".dist-info") and self.made(info) and os.path.getmtime(info) >= self.since):
            return False
        installer = text_of(info, "INSTALLER").strip()
        if installer not in ("", "pip") or "/INSTALLER," in text_of(info, "RECORD"):
            return False
        # With no journal to say whose it is, a whole package that names no installer is taken for another tool's.
        return bool(installer) or self.journal is not None or not has_all_its_files(info)


def find_marker(folder: str, name: str) -> "Marker | None":
    with suppress(OSError):
        return Marker(os.path.join(folder, name))
    return None

"""Kills a job just after one of its changes to files, chosen by count and not by the clock."""

import contextlib
import os
import re
import shutil

from support.preload import preload


def moments(changes, traps):
    """The first and the last change that each trap matches."""
    matches = [[at for at, text in enumerate(changes, 1) if re.search(trap, text)] for trap in traps]
    return sorted({at for found in matches for at in found[:1] + found[-1:]})


def save(folder):
    """Returns what puts it back, so that each run makes the same changes."""
    saved = shutil.copytree(folder, folder.with_name("saved"), symlinks=True)

    def restore():
        shutil.rmtree(folder)
        shutil.copytree(saved, folder, symlinks=True)

    return restore


class PowerCut:
    def __init__(self, folder):
        self.folder = folder
        self.environment = preload("power_cut", folder)

    @property
    def changes(self):
        return [" ".join(line.split()) for line in (self.folder / "changes").read_text().splitlines()]

    @contextlib.contextmanager
    def after(self, count):
        """With 0 the changes are only listed."""
        (self.folder / "changes").write_text("")
        (self.folder / "chosen").symlink_to(str(count))
        try:
            yield
        finally:
            (self.folder / "chosen").unlink()

    def assert_repaired(self, run, folder, state, traps, says="was killed"):
        """Wherever it is killed, the next run ends where an undisturbed one does."""
        restore = save(folder)
        with self.after(0):
            run().succeeded()
        wanted, changes = state(folder), self.changes
        counts = range(1, len(changes) + 1) if os.environ.get("KILL_EVERYWHERE") else moments(changes, traps)
        assert len(counts) >= len(traps), changes
        for count in counts:
            restore()
            print("killed after", count, changes[count - 1])
            with self.after(count):
                said = run().failed().err
            assert re.search(says, said), said
            run().succeeded()
            assert state(folder) == wanted

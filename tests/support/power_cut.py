"""Kills a job just after one of its changes to files, chosen by count and not by the clock."""

import contextlib
import subprocess
from pathlib import Path

from support.lab import TOOLS


class PowerCut:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        library, source = folder / "power_cut.so", Path(__file__).with_suffix(".c")
        compiler = [TOOLS / "gcc", "-std=gnu11", "-shared", "-fPIC", f'-DFOLDER="{folder}"']
        subprocess.run([*compiler, source, "-o", library, "-ldl"], check=True)
        self.environment = {"LD_PRELOAD": str(library)}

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

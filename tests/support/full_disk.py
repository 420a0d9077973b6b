"""A disk that is full for the files that a test chooses. It needs no root."""

import contextlib
import subprocess
from pathlib import Path

from support.lab import TOOLS


class FullDisk:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        library, source = folder / "full_disk.so", Path(__file__).with_suffix(".c")
        compiler = [TOOLS / "gcc", "-std=gnu11", "-shared", "-fPIC", f'-DFOLDER="{folder}"']
        subprocess.run([*compiler, source, "-o", library, "-ldl"], check=True)
        self.environment = {"LD_PRELOAD": str(library)}

    @contextlib.contextmanager
    def at(self, size, part_of_path):
        """A file whose path holds that part can't grow past `size`."""
        (self.folder / "full").symlink_to(f"{size} {part_of_path}")
        try:
            yield
        finally:
            (self.folder / "full").unlink()

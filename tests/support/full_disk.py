"""A disk that is full for the files that a test chooses. It needs no root."""

import contextlib

from support.preload import preload


class FullDisk:
    def __init__(self, folder):
        self.folder = folder
        self.environment = preload("full_disk", folder)

    @contextlib.contextmanager
    def at(self, size, part_of_path):
        """A file whose path holds that part can't grow past `size`."""
        (self.folder / "full").symlink_to(f"{size} {part_of_path}")
        try:
            yield
        finally:
            (self.folder / "full").unlink()

"""Digests of the controller's files. Every host asks for the same ones, and a large file takes seconds."""

import functools
import hashlib
import threading
from contextlib import suppress
from pathlib import Path

# lru_cache alone lets two threads that come at once each make their own.
asking = threading.Lock()


class SharedDigest:
    """One file's digest. The first thread to ask computes it, and the others wait."""

    __slots__ = ("algorithm", "found", "path", "turn")

    def __init__(self, path: Path, algorithm: str) -> None:
        self.path, self.algorithm = path, algorithm
        self.turn, self.found = threading.Lock(), ""

    def result(self) -> str:
        with self.turn:
            self.found = self.found or self.compute()
        return self.found

    def compute(self) -> str:
        digest = hashlib.new(self.algorithm)
        with self.path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
        return digest.hexdigest()


@functools.lru_cache(maxsize=100_000)
def shared_digest(path: Path, algorithm: str, _version: tuple[int, int, int]) -> SharedDigest:
    return SharedDigest(path, algorithm)


def file_digest(path: Path, algorithm: str = "sha256") -> str:
    """A file's digest in hex, cached while the file is unchanged."""
    found = path.stat()
    with asking:
        shared = shared_digest(path, algorithm, (found.st_ino, found.st_size, found.st_ctime_ns))
    return shared.result()


def begin_digest(path: Path, algorithm: str) -> None:
    """Start computing a digest in the background, for a later call of `file_digest`."""

    def work() -> None:
        with suppress(OSError):  # whoever needs the answer meets the error again
            file_digest(path, algorithm)

    threading.Thread(target=work, daemon=True).start()

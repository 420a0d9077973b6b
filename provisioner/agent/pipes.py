"""The agent's stdin and stdout. sudo's log_output leaves them non-blocking."""

import fcntl
import os
import select
import threading
from contextlib import suppress
from typing import Any

from . import wire

# A read that asks for more than a pipe holds pays for memory that it never fills.
PIPE_BYTES = 1 << 16
F_SETPIPE_SZ = 1031  # fcntl names it only from Python 3.10
sending = threading.Lock()


def widen_stdin() -> None:
    """Enlarge stdin's pipe, or sshd and we take turns at every 64 KiB of a large file. Only Linux can."""
    with suppress(OSError):
        fcntl.fcntl(0, F_SETPIPE_SZ, 1 << 20)


def receive(size: int) -> bytes:
    if size > PIPE_BYTES:
        widen_stdin()
    chunks = []
    while size:
        select.select([0], [], [])
        chunks.append(os.read(0, min(size, PIPE_BYTES)))
        if not chunks[-1]:
            raise EOFError
        size -= len(chunks[-1])
    return b"".join(chunks)


def send(message: Any) -> None:
    # The file system's own codec carries every name and argument byte for byte, whatever the locale.
    frame = memoryview(wire.pack(message, os.fsencode))
    with sending:
        while frame:
            select.select([], [1], [])
            frame = frame[os.write(1, frame) :]

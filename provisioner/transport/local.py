"""The link for `ansible_connection: local`, which starts the agent as a child process."""

import socket
import subprocess
import threading
from typing import IO


def start_process(argv: list[str], stderr: IO[bytes] | None = None) -> socket.socket:
    """A program on the other end of a socket. It ends when the socket closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        # Its own session keeps Ctrl-C from it, as over SSH.
        end = theirs.fileno()
        process = subprocess.Popen(argv, stdin=end, stdout=end, stderr=stderr or end, start_new_session=True)
    threading.Thread(target=process.wait, daemon=True).start()
    return ours


class LocalLink:
    def start(self, argv: list[str]) -> socket.socket:
        return start_process(argv)

    def is_alive(self) -> bool:
        return True

    def close(self) -> None:
        """Do nothing, since each process ends with its own stream."""

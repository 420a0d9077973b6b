"""The controller's end of the conversation with one agent."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from provisioner.agent import wire
from provisioner.errors import Unreachable
from provisioner.transport.target import Stream

Call = tuple[str, Mapping[str, Any]]


def to_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def to_text(data: bytes) -> str:
    """Bytes that are not UTF-8 survive the way back."""
    return data.decode(errors="surrogateescape")


class Session:
    def __init__(self, launch: Callable[[], Stream]) -> None:
        self.launch = launch
        self.turn = threading.Lock()  # delegate_to brings other hosts' threads here
        self.is_closed = False
        self.start()

    def start(self) -> None:
        self.stream = self.launch()
        self.greeting: dict[str, Any] = self.answers(lambda line: None)[0]["value"]

    def restart(self) -> None:
        """With a new agent, after a lost link."""
        with self.turn:
            self.stream.close()
            self.start()

    def close(self) -> None:
        self.is_closed = True
        self.stream.close()

    def receive(self, size: int) -> bytes:
        data = bytearray()
        while len(data) < size:
            try:
                chunk = self.stream.recv(min(size - len(data), 1 << 20))
            except OSError:
                chunk = b""
            if not chunk:
                raise Unreachable("the connection was lost", fix="Builds and installs go on; run again to rejoin them.")
            data += chunk
        return bytes(data)

    def answers(self, on_line: Callable[[str], None]) -> list[dict[str, Any]]:
        while "line" in (frame := wire.unpack(self.receive, to_text)):
            on_line(to_text(frame["line"]))
        return list(frame["answers"])

    def exchange(self, calls: Sequence[Call], on_line: Callable[[str], None]) -> list[dict[str, Any]]:
        """One round trip."""
        frame = wire.pack(calls, to_bytes)
        with self.turn:
            try:
                # Paramiko copies what is left after each packet, which makes one large write ten times slower.
                for start in range(0, len(frame), 1 << 15):
                    self.stream.sendall(frame[start : start + (1 << 15)])
            except (OSError, EOFError):
                raise Unreachable("the connection was lost") from None
            return self.answers(on_line)

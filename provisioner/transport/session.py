"""The controller's end of the conversation with one agent."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from provisioner.agent import wire
from provisioner.errors import Unreachable
from provisioner.transport.target import Stream

Call = tuple[str, Mapping[str, Any]]

IN_FLIGHT = 8


def lost() -> Unreachable:
    return Unreachable("the connection was lost", fix="Builds and installs go on; run again to rejoin them.")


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
        self.deferred: list[Call] = []
        self.start()

    def start(self) -> None:
        self.stream = self.launch()
        self.greeting: dict[str, Any] = self.answers(lambda line: None)[0]["value"]
        self.is_dropped = False

    def drop(self) -> None:
        """The next exchange starts a new agent."""
        self.is_dropped = True
        with suppress(OSError, EOFError):
            self.stream.close()

    def close(self) -> None:
        self.is_closed = True
        self.drop()

    def receive(self, size: int) -> bytes:
        chunks = []
        while size:
            try:
                chunks.append(self.stream.recv(min(size, 1 << 20)))
            except OSError:
                raise lost() from None
            if not chunks[-1]:
                raise lost()
            size -= len(chunks[-1])
        return b"".join(chunks)

    def answers(self, on_line: Callable[[str], None]) -> list[dict[str, Any]]:
        while "line" in (frame := wire.unpack(self.receive, to_text)):
            on_line(to_text(frame["line"]))
        return list(frame["answers"])

    def send(self, calls: Sequence[Call]) -> None:
        try:
            self.stream.sendall(wire.pack(calls, to_bytes))
        except (OSError, EOFError):
            raise lost() from None

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self.turn:
            if self.is_dropped and not self.is_closed:
                self.start()
            yield

    def exchange(self, calls: Sequence[Call], on_line: Callable[[str], None]) -> list[dict[str, Any]]:
        """One round trip."""
        with self.alone():
            first, self.deferred = self.deferred, []
            self.send([*first, *calls])
            return self.answers(on_line)[len(first) :]

    def defer(self, call: Call) -> None:
        """For one whose answer does not matter: it goes ahead of the next exchange, if there is one."""
        with self.turn:
            self.deferred.append(call)

    def pipeline(self, calls: Iterable[Call], take: Callable[[dict[str, Any]], None]) -> None:
        """For a transfer: each call is sent while the last few are on their way. If `take` raises, no more are sent."""
        with self.alone():
            waiting = 0
            try:
                for call in calls:
                    self.send([call])
                    waiting += 1
                    if waiting > IN_FLIGHT:
                        waiting -= 1
                        take(self.answers(lambda line: None)[0])
            finally:
                rest = [self.answers(lambda line: None)[0] for _ in range(waiting)]
            for answer in rest:
                take(answer)

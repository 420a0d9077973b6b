"""The controller's end of the conversation with one agent."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from provisioner import time_limit
from provisioner.agent import wire
from provisioner.errors import TimedOut, Unreachable
from provisioner.transport.target import Stream

Call = tuple[str, Mapping[str, Any]]

IN_FLIGHT = 8
# At a task's timeout the agent stops its program, and says so. One that is silent for this much longer is frozen.
GRACE_SECONDS = 4


def lost() -> Unreachable:
    return Unreachable("the connection was lost", fix="Builds and installs go on; run again to rejoin them.")


def seconds_to_wait() -> float | None:
    limit = time_limit.CURRENT.get()
    return max(0.01, limit.deadline + GRACE_SECONDS - time.monotonic()) if limit else None


def to_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def to_text(data: bytes) -> str:
    """Decode UTF-8. Bytes that are not UTF-8 survive, so that `to_bytes` gives them back."""
    return data.decode(errors="surrogateescape")


class Session:
    """Exchanges frames with one agent, and starts a new agent after a drop."""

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
        """Close the stream. The next exchange starts a new agent."""
        self.is_dropped = True
        with suppress(OSError, EOFError):
            self.stream.close()

    def close(self) -> None:
        self.is_closed = True
        self.drop()

    @contextmanager
    def talking(self) -> Iterator[None]:
        """Surround one use of the stream: apply the task's time limit, and report a lost connection."""
        seconds = seconds_to_wait()
        try:
            self.stream.settimeout(seconds)
            yield
        except (OSError, EOFError) as error:
            if seconds and isinstance(error, TimeoutError):
                self.drop()  # its answer, if it ever comes, would be taken for the next one
                raise TimedOut("the host's agent did not answer") from None
            raise lost() from None

    def receive(self, size: int) -> bytes:
        chunks = []
        while size:
            with self.talking():
                chunks.append(self.stream.recv(min(size, 1 << 20)))
            if not chunks[-1]:
                raise lost()
            size -= len(chunks[-1])
        return b"".join(chunks)

    def answers(self, on_line: Callable[[str], None]) -> list[dict[str, Any]]:
        while "line" in (frame := wire.unpack(self.receive, to_text)):
            on_line(to_text(frame["line"]))
        return list(frame["answers"])

    def send(self, calls: Sequence[Call]) -> None:
        with self.talking():
            self.stream.sendall(wire.pack(calls, to_bytes))

    @contextmanager
    def alone(self) -> Iterator[None]:
        if not self.turn.acquire(timeout=seconds_to_wait() or -1):
            raise TimedOut("the host's agent was busy with another host's task")
        try:
            if self.is_dropped and not self.is_closed:
                self.start()
            yield
        finally:
            self.turn.release()

    def exchange(self, calls: Sequence[Call], on_line: Callable[[str], None]) -> list[dict[str, Any]]:
        """Send the calls in one round trip, and return their answers."""
        with self.alone():
            first, self.deferred = self.deferred, []
            self.send([*first, *calls])
            return self.answers(on_line)[len(first) :]

    def defer(self, call: Call) -> None:
        """Queue a call whose answer does not matter. It goes ahead of the next exchange, if there is one."""
        with self.turn:
            self.deferred.append(call)

    def pipeline(self, calls: Iterable[Call], take: Callable[[dict[str, Any]], None]) -> None:
        """Send calls without waiting for each answer, for a transfer. If `take` raises, no more are sent."""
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
                rest = [] if self.is_dropped else [self.answers(lambda line: None)[0] for _ in range(waiting)]
            for answer in rest:
                take(answer)

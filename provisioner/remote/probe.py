"""Reads are data. A probe is a generator that yields batches of requests, and returns what it made of the answers.

stat = yield from Stat(path)                            # one round trip
stat, text = yield from gather(Stat(path), Read(path))  # still one
"""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, Protocol, TypeVar, overload

from provisioner.errors import TaskError

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")


class HostError(TaskError):
    """A primitive failed on the host. `code` is the errno's name, if there was one."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


def value_of(answer: dict[str, Any]) -> Any:
    if "error" in answer:
        raise HostError(answer["error"], answer["code"])
    return answer["value"]


@dataclass(frozen=True)
class Request(Generic[T]):
    """One read. Its fields are the arguments of the agent's primitive."""

    primitive: ClassVar[str]

    def arguments(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def parse(self, answer: dict[str, Any]) -> T:
        value: T = value_of(answer)
        return value

    def __iter__(self) -> "Probe[T]":
        (answer,) = yield [self]
        return self.parse(answer)


Probe = Generator[list[Request[Any]], list[dict[str, Any]], T]


class Readable(Protocol[T_co]):
    """A request or a probe."""

    def __iter__(self) -> Generator[list[Request[Any]], list[dict[str, Any]], T_co]: ...


def known(value: T) -> Probe[T]:
    """A probe that needs no read."""
    yield from ()
    return value


def tolerate(probe: Readable[T]) -> Probe[T | None]:
    """None if the host can't answer, as for a folder that we may not read."""
    try:
        return (yield from probe)
    except HostError:
        return None


def outcome_of(probe: Readable[T]) -> Probe[T | TaskError]:
    """For one that runs beside another, whose answer says whether its failure counts."""
    try:
        return (yield from probe)
    except TaskError as error:
        return error


def each(probes: Iterable[Readable[T]]) -> Probe[list[T]]:
    """Run probes side by side, so that they share their round trips."""
    # At once: by the first read, a loop variable that a generator expression uses has moved on.
    return side_by_side(dict(enumerate(iter(probe) for probe in probes)))


def side_by_side(running: dict[int, Probe[T]]) -> Probe[list[T]]:
    results: dict[int, T] = {}
    replies: dict[int, Any] = dict.fromkeys(running)
    while True:
        batches = {}
        for index, reply in replies.items():
            try:
                batches[index] = running[index].send(reply)
            except StopIteration as stop:
                results[index] = stop.value
        if not batches:
            return [results[index] for index in running]
        answers: Iterator[Any] = iter((yield [request for batch in batches.values() for request in batch]))
        replies = {index: [next(answers) for _ in batch] for index, batch in batches.items()}


@overload
def gather(a: Readable[A], b: Readable[B], /) -> Probe[tuple[A, B]]: ...
@overload
def gather(a: Readable[A], b: Readable[B], c: Readable[C], /) -> Probe[tuple[A, B, C]]: ...
@overload
def gather(a: Readable[A], b: Readable[B], c: Readable[C], d: Readable[D], /) -> Probe[tuple[A, B, C, D]]: ...
@overload
def gather(*probes: Readable[Any]) -> Probe[tuple[Any, ...]]: ...
def gather(*probes: Readable[Any]) -> Probe[tuple[Any, ...]]:
    """`each`, for probes of different types."""
    return tuple((yield from each(probes)))

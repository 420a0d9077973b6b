"""A task's `timeout`, for code that is too far from the task to be handed it: templates, patterns and the link."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from provisioner.errors import TimedOut


@dataclass(frozen=True, eq=False)
class TimeLimit:
    deadline: float  # on the clock of time.monotonic
    resources: ExitStack = field(default_factory=ExitStack)  # closed when the limit is lifted


CURRENT: ContextVar[TimeLimit | None] = ContextVar("time limit", default=None)


def deadline_in(seconds: float | None) -> float | None:
    return time.monotonic() + seconds if seconds else None


@contextmanager
def until(deadline: float | None) -> Iterator[None]:
    """Put this thread's work under a deadline, or with None under none."""
    limit = None if deadline is None else TimeLimit(deadline)
    token = CURRENT.set(limit)
    try:
        yield
    finally:
        CURRENT.reset(token)
        if limit:
            limit.resources.close()


def seconds_until(deadline: float | None) -> float | None:
    """The seconds left, or None if there is no deadline. Raises TimedOut if it has passed."""
    left = None if deadline is None else deadline - time.monotonic()
    if left is not None and left <= 0:
        raise TimedOut
    return left


def seconds_left() -> float | None:
    """The seconds left until this thread's deadline, as `seconds_until` gives them."""
    limit = CURRENT.get()
    return seconds_until(limit.deadline) if limit else None

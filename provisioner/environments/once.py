"""Solving once for all the hosts of a batch that ask the same question."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from provisioner.environments.programs import Conflict
from provisioner.remote.host import Host
from provisioner.store import short_hash

T = TypeVar("T")


def once_for_kind(host: Host, question: Any, solve: Callable[[], T]) -> T:
    """`question` has all that the answer depends on. If one host fails for a reason of its own, the next tries."""
    batch, key = host.peers.batch, short_hash(question)
    turn = batch.solving.setdefault(key, threading.Lock())
    if not turn.acquire(blocking=False):
        host.progress("waiting for a host of the same kind, which is solving")
        with host.peers.idle():
            turn.acquire()
    try:
        if key not in batch.solutions:
            try:
                batch.solutions[key] = solve()
            except Conflict as conflict:
                batch.solutions[key] = conflict
    finally:
        turn.release()
    answer: T | Conflict = batch.solutions[key]
    if isinstance(answer, Conflict):
        raise Conflict(answer.message, fix=answer.fix, data=answer.data)
    return answer

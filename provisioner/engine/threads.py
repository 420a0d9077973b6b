"""A thread for each host, started no faster than the controller can serve them.

Among hundreds on a busy controller, each waits so long for its turn that what it read ahead must be read again.
"""

import threading
import time
from collections.abc import Callable, Mapping, Sequence

AT_ONCE = 32
SAMPLE_SECONDS = 0.02
# The CPU may be busy with something else, such as a notebook's other threads, while our hosts wait for the rest.
MAX_SAMPLES = 10
IDLE_SHARE = 0.1
MORE_WHEN_IDLE = 4


def is_cpu_idle() -> bool:
    """Sleep for one sample, and return whether this process used almost no CPU meanwhile."""
    before = time.process_time()
    time.sleep(SAMPLE_SECONDS)
    return time.process_time() - before < SAMPLE_SECONDS * IDLE_SHARE


def wait_for_room(started: Sequence[threading.Thread]) -> int:
    """Wait until more threads may start, and return how many.

    There is no limit on hosts that only wait: for a build, a timeout or each other.
    """
    for _ in range(MAX_SAMPLES):
        if (room := AT_ONCE - sum(thread.is_alive() for thread in started)) > 0:
            return room
        if is_cpu_idle():
            return MORE_WHEN_IDLE
    return 1


def in_threads(work: Mapping[str, Callable[[], None]]) -> None:
    started, room = list[threading.Thread](), 0
    for name, target in work.items():
        if not room:
            room = wait_for_room(started)
        room -= 1
        # Daemons, so that Ctrl-C need not wait for a host that does not answer.
        started.append(threading.Thread(target=target, name=name, daemon=True))
        started[-1].start()
    for thread in started:
        thread.join()

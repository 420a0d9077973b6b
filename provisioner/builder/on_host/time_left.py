"""Follows a ninja run, and says how many objects are done and how long the others will take.

ninja says nothing while a compiler works, and one object may take ten times as long as the next. So each has an
expected time, and those that are done show how much faster or slower this host is.
"""

import heapq
import os
import re
import select
import subprocess
import sys
import time

STATUS = "provision-done "
DONE = re.compile(STATUS.encode() + rb"(\d+)\r?$")
QUIET_SECONDS = 20


def ratio(pairs: "list[tuple[float, float]]") -> float:
    return sum(real for real, _ in pairs) / sum(expected for _, expected in pairs)


class Forecast:
    """ninja starts the objects in their order, so the first `jobs` of those that are not done are under way."""

    def __init__(self, expected: "dict[int, float]", jobs: int, now: float) -> None:
        self.expected, self.jobs = expected, jobs
        self.waiting = sorted(expected)
        self.started = {}  # type: dict[int, float]
        self.took = {}  # type: dict[int, float]
        self.start_more(now)

    def start_more(self, now: float) -> None:
        while self.waiting and len(self.started) < self.jobs:
            self.started[self.waiting.pop(0)] = now

    def finish(self, index: int, now: float) -> None:
        if index in self.waiting:
            self.waiting.remove(index)
        self.took[index] = now - self.started.pop(index, now)
        self.start_more(now)

    def pace(self, now: float) -> float:
        """Real seconds for each expected one. An object that is overdue counts with the time that it has had so far."""
        # A few quick objects say little of a slow one, so the longest that is left counts as taking what is expected.
        longest = max((self.expected[index] for index in [*self.started, *self.waiting]), default=1)
        times = [(longest, longest), *((real, self.expected[index]) for index, real in self.took.items() if real > 1)]
        so_far = ratio(times)
        running = [(now - start, self.expected[index]) for index, start in self.started.items()]
        return ratio(times + [(real, expected) for real, expected in running if real > expected * so_far])

    def seconds_left(self, now: float) -> float:
        pace = self.pace(now)
        # One that is overdue is taken to need a quarter more.
        free_in = [max(self.expected[i] * pace - (now - start), (now - start) / 4) for i, start in self.started.items()]
        heapq.heapify(free_in)
        for index in self.waiting:
            heapq.heappush(free_in, heapq.heappop(free_in) + self.expected[index] * pace)
        return max(free_in, default=0)


def follow(ninja: "subprocess.Popen[bytes]", names: "list[str]", forecast: Forecast) -> None:
    """Passes on what the compilers say, and after it, or after a silence, a line of progress."""
    assert ninja.stdout
    output, unfinished = ninja.stdout.fileno(), b""
    while True:
        done, now = len(names) - len(forecast.waiting) - len(forecast.started), time.monotonic()
        under_way = ", ".join(names[index] for index in sorted(forecast.started)[:3])
        if not unfinished:
            line = "[{}/{} objects, {:.0f} s left] {}\n".format(done, len(names), forecast.seconds_left(now), under_way)
            sys.stdout.buffer.write(os.fsencode(line))
        sys.stdout.buffer.flush()
        if not select.select([output], [], [], QUIET_SECONDS)[0]:
            continue
        block = os.read(output, 1 << 20)
        if not block:
            sys.stdout.buffer.write(unfinished)
            return
        *lines, unfinished = (unfinished + block).split(b"\n")
        for text in lines:
            finished = DONE.match(text)
            if finished:
                forecast.finish(int(finished.group(1)), time.monotonic())
            else:
                sys.stdout.buffer.write(text + b"\n")

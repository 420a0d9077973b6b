"""A bar and an estimate, from the `[done/total]` that ninja prints."""

import re
import time
from dataclasses import dataclass

from provisioner.events import duration

COUNTER = re.compile(r"^\s*\[(\d+)/(\d+)\] ?", re.MULTILINE)
WIDTH = 12


@dataclass
class Steps:
    """Each run of ninja counts from 1 again, so the runs that are over are added on."""

    earlier: int = 0
    done: int = 0
    total: int = 0
    first_seen: tuple[float, int] | None = None

    def note(self, done: int, total: int, now: float) -> None:
        if done < self.done:
            self.earlier += self.total
        self.done, self.total = done, total
        self.first_seen = self.first_seen or (now, self.earlier + done)

    def bar(self, now: float) -> str:
        if not (self.first_seen and self.total):
            return ""
        done, total = self.earlier + self.done, self.earlier + self.total
        seconds, steps = now - self.first_seen[0], done - self.first_seen[1]
        estimate = f", about {duration(seconds / steps * (total - done))} left" if steps > 1 and done < total else ""
        return f"[{'#' * (WIDTH * done // total):.<{WIDTH}}] {done}/{total}{estimate}: "

    def line(self, log: str) -> str:
        now = time.monotonic()
        if counters := COUNTER.findall(log):
            self.note(int(counters[-1][0]), int(counters[-1][1]), now)
        return self.bar(now) + COUNTER.sub("", (log.strip().splitlines() or [""])[-1])

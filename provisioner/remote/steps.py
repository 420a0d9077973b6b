"""A bar and an estimate, from the `[done/total]` that ninja prints, or the `[done/total bytes]` of a download."""

import re
import time
from dataclasses import dataclass

from provisioner.events import duration

COUNTER = re.compile(r"^\s*\[(\d+)/(\d+)\] ?", re.MULTILINE)
BYTES = re.compile(r"\[(\d+)/(\d+) bytes\] ")
WIDTH = 12


def size_in_words(count: int) -> str:
    return (
        f"{count / 1e9:.1f} GB"
        if count >= 1e9
        else f"{count / 1e6:.0f} MB"
        if count >= 1e7
        else f"{count / 1e6:.1f} MB"
    )


def drawn(done: int, total: int) -> str:
    return f"[{'#' * (WIDTH * done // total):.<{WIDTH}}]"


@dataclass
class Steps:
    """Each run of ninja counts from 1 again, so the runs that are over are added on."""

    earlier: int = 0
    done: int = 0
    total: int = 0
    first_seen: tuple[float, int] | None = None
    first_bytes: tuple[float, int] | None = None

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
        return f"{drawn(done, total)} {done}/{total}{estimate}: "

    def download_bar(self, done: int, total: int, now: float) -> str:
        self.first_bytes = self.first_bytes or (now, done)
        seconds, arrived = now - self.first_bytes[0], done - self.first_bytes[1]
        estimate = (
            f", about {duration(seconds / arrived * (total - done))} left" if arrived > 0 and done < total else ""
        )
        return f"{drawn(done, total)} {size_in_words(done)} of {size_in_words(total)}{estimate}: "

    def line(self, log: str) -> str:
        """What to show of a job whose log ends so."""
        now, last = time.monotonic(), (log.strip().splitlines() or [""])[-1]
        if download := BYTES.match(last):
            return self.download_bar(int(download[1]), int(download[2]), now) + last[download.end() :]
        if counters := COUNTER.findall(log):
            self.note(int(counters[-1][0]), int(counters[-1][1]), now)
        return self.bar(now) + COUNTER.sub("", last)

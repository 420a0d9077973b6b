"""Runs uv or micromamba, and logs how many bytes it has downloaded. Suits Python 3.5.

Both count bytes only for a terminal. uv gets one, and its progress bars become one line a second. micromamba 2.9 on a
terminal can stall for minutes in drawing its own, so there the files that it writes are watched.
"""

import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from glob import glob

ROWS, COLUMNS = 500, 200
COLOUR = re.compile(r"\x1b\[[\d;]*m")
CURSOR_MOVE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
SIZE = r"([\d.]+) ?([kKMG]?i?B)"
BAR = re.compile(r"(\S+) +-+ +{0} ?/ ?{0}".format(SIZE))
ANIMATION = re.compile(r"[\u2588\u2591\u2800-\u28ff]|^ *(Building|Updating) ")
UNITS = {"B": 1, "kB": 10**3, "MB": 10**6, "GB": 10**9, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}


class Meter:
    def __init__(self) -> None:
        self.bars = {}  # type: dict[str, tuple[int, int, float]]
        self.logged = time.monotonic()

    def take(self, text: str) -> bool:
        """Notes the progress bars in a piece of output, and returns whether there were any."""
        bars = BAR.findall(text) if "/" in text else []
        for name, done, unit, total, total_unit in bars:
            sizes = int(float(done) * UNITS[unit]), int(float(total) * UNITS[total_unit])
            self.bars[name] = (sizes[0], sizes[1], time.monotonic())
        return bool(bars)

    def log(self) -> None:
        now = time.monotonic()
        if now - self.logged < 1:
            return
        self.logged = now
        newest = max(seen for _, _, seen in self.bars.values())
        # A bar that is no longer drawn has reached its end.
        done = sum(total if newest - seen > 0.5 else done for done, total, seen in self.bars.values())
        total = sum(total for _, total, _ in self.bars.values())
        if total:
            print("[{}/{} bytes] downloading".format(done, total), flush=True)


def relay(terminal: int) -> None:
    meter, unfinished = Meter(), b""
    with suppress(OSError):  # Linux ends a terminal's output with an error
        for block in iter(lambda: os.read(terminal, 1 << 16), b""):
            *pieces, unfinished = re.split(b"\r\n|\n|\r(?=.)", unfinished + block)
            for piece in pieces:
                for text in CURSOR_MOVE.split(COLOUR.sub("", piece.decode("utf-8", "replace"))):
                    if meter.take(text):
                        meter.log()
                    elif text.strip() and not ANIMATION.search(text):
                        sys.stdout.buffer.write(text.rstrip().encode() + b"\n")
            sys.stdout.flush()


def call_showing_bytes(argv: "list[str]", environment: "dict[str, str]") -> int:
    """Returns its exit status."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    variables = dict(os.environ, TERM="xterm", **environment)
    # close_fds would drop the job's lock, which must last as long as any of its work.
    process = subprocess.Popen(
        argv, env=variables, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs, close_fds=False
    )
    os.close(theirs)
    relay(ours)
    os.close(ours)
    return process.wait()


def end_as(status: int) -> None:
    """Ends this script as a program ended, if that failed."""
    if status:
        sys.exit(128 - status if status < 0 else status)


def call(argv: "list[str]", environment: "dict[str, str]", shows_bytes: bool) -> None:
    if shows_bytes:
        end_as(call_showing_bytes(argv, environment))
    else:
        end_as(subprocess.call(argv, env=dict(os.environ, **environment), stdin=subprocess.DEVNULL, close_fds=False))


def call_watching_archives(argv: "list[str]", total: int) -> None:
    """For a program that downloads conda's packages, of `total` bytes if none is in its cache."""
    process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, close_fds=False)
    sizes, logged = {}, (time.monotonic(), 0)  # type: dict[str, int], tuple[float, int]
    while process.poll() is None:
        time.sleep(0.02)
        for link in glob("/proc/{}/fd/*".format(process.pid)):
            with suppress(OSError):
                sizes.setdefault(os.readlink(link), 0)
        if time.monotonic() - logged[0] < 1:
            continue
        for path in (path for path in sizes if re.search(r"\.(conda|tar\.bz2)(\.part\w*)?$", path)):
            with suppress(OSError):
                sizes[path] = os.path.getsize(path)
        done = min(sum(sizes.values()), total)
        if done > logged[1]:
            print("[{}/{} bytes] downloading".format(done, total), flush=True)
        logged = time.monotonic(), done
    end_as(process.returncode)

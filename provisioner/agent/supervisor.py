"""Runs one job's steps in a session of its own, and records how they ended.

The steps arrive on stdin, so neither they nor their environment are ever stored. Nor is a secret in their output: the
log has `***`, and where the controller needs the output as it was, that stays in our memory until it is collected.
"""

import fcntl
import json
import os
import re
import select
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any

TAIL_SIZE = 1 << 18
LONGEST_HELD_LINE = 1 << 16
KEEP_OUTPUT_SECONDS = 7 * 86400
OUTPUT_SOCKET = "output"


def write_record(path: str, record: "dict[str, Any]") -> None:
    with open(path + ".tmp", "w") as file:
        json.dump(record, file)
        file.flush()
        os.fsync(file.fileno())  # or a power cut may leave it empty
    os.rename(path + ".tmp", path)


def session_members(session: int) -> "list[int]":
    """The pids in a session. A process group would not do: ninja gives each compiler its own."""
    has_proc = os.path.exists("/proc/self")
    names = os.listdir("/proc") if has_proc else subprocess.check_output(["ps", "-Ao", "pid="]).decode().split()
    found = []
    for pid in map(int, filter(str.isdigit, names)):
        with suppress(OSError):
            if os.getsid(pid) == session:
                found.append(pid)
    return found


def watch_memory(peak: "list[int]", ended: threading.Event) -> None:
    while os.path.exists("/proc/self") and not ended.wait(1):
        pages = 0
        for pid in session_members(os.getpid()):
            with suppress(OSError, IndexError), open("/proc/{}/statm".format(pid)) as file:
                pages += int(file.read().split()[1])
        peak[0] = max(peak[0], pages * os.sysconf("SC_PAGE_SIZE"))


def wait_for_turn(path: str, job: str) -> int:
    """Take the lock that makes jobs on the same target take turns, and return its descriptor.

    flock reaches every client of an NFS server, and goes when its holder does.
    """
    lock = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print("waiting for job " + os.read(lock, 200).decode(), flush=True)
        fcntl.flock(lock, fcntl.LOCK_EX)
    os.ftruncate(lock, 0)
    os.pwrite(lock, "{} on {} (pid {})".format(job, os.uname().nodename, os.getpid()).encode(), 0)
    return lock


class Log:
    """Writes the steps' output to the log with its secrets masked, or with `no_log` not at all.

    It keeps the tail too.
    """

    def __init__(self, order: "dict[str, Any]") -> None:
        self.secrets = sorted(map(os.fsencode, order["secrets"]), key=len, reverse=True)
        self.patterns = [re.compile(pattern.encode()) for pattern in order["credentials"]]
        self.no_log = order["no_log"]
        self.held = b""  # a line is held until it is whole, since a secret may arrive in two pieces
        self.tail = b""  # as it was written
        self.was_cut = False
        self.differs = bool(self.no_log)  # the file from the tail

    def masked(self, text: bytes) -> bytes:
        def hide(match: Any) -> bytes:
            ending = b"@" if match.group("secret").endswith(b"@") else b""
            return text[match.start() : match.start("secret")] + b"***" + ending

        for secret in self.secrets:
            text = text.replace(secret, b"***")
        if b"://" in text or b"=" in text:
            for pattern in self.patterns:
                text = pattern.sub(hide, text)
        return text

    def write(self, block: bytes, flush: bool = False) -> None:
        self.was_cut = self.was_cut or len(self.tail) + len(block) > TAIL_SIZE
        self.tail = (self.tail + block)[-TAIL_SIZE:]
        if self.no_log:
            return
        text = self.held + block
        cut = len(text) if flush else 1 + max(text.rfind(b"\n"), text.rfind(b"\r"))
        lines, self.held = self.masked(text[:cut]), text[cut:]
        if len(self.held) > 2 * LONGEST_HELD_LINE:
            rest = self.masked(self.held)
            lines, self.held = lines + rest[:-LONGEST_HELD_LINE], rest[-LONGEST_HELD_LINE:]
        self.differs = self.differs or lines + self.held != text
        with suppress(OSError):  # a full disk must not stop the step from ending
            os.write(1, lines)

    @property
    def output(self) -> bytes:
        """The unmasked tail. A first line that was cut is left out, since half a secret would not be recognised."""
        return (self.tail.partition(b"\n")[2] or self.tail) if self.was_cut else self.tail


def relay(pipe: "IO[bytes]", log: Log, process: "subprocess.Popen[bytes] | None") -> None:
    """Copy a pipe to the log until it ends, or until `process` does, since a daemon may keep the pipe open."""
    last_blocks = 32  # more than a pipe holds
    while last_blocks:
        has_ended = bool(process and process.poll() is not None)
        if select.select([pipe], [], [], 0 if has_ended else 0.1)[0]:
            block = os.read(pipe.fileno(), 1 << 16)
            if not block:
                break
            log.write(block)
            if has_ended:
                last_blocks -= 1
        elif has_ended:
            break
    log.write(b"", flush=True)


def feed(pipe: "IO[bytes]", data: bytes) -> None:
    with suppress(BrokenPipeError), pipe:
        pipe.write(data)


def run_step(argv: "list[str]", order: "dict[str, Any]", locks: "list[int]", log: Log, pipes: "list[IO[bytes]]") -> int:
    # The step holds the locks too: if we are killed, nobody starts the work again while it still runs.
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}  # type: dict[str, Any]
    process = subprocess.Popen(argv, cwd=order["cwd"], env=order["environment"], pass_fds=locks, **streams)
    assert process.stdout
    threading.Thread(target=feed, args=(process.stdin, os.fsencode(order["stdin"])), daemon=True).start()
    pipes.append(process.stdout)
    relay(process.stdout, log, process)
    return process.wait()


def run_steps(order: "dict[str, Any]", locks: "list[int]", log: Log, pipes: "list[IO[bytes]]") -> int:
    try:
        if order["turn"]:
            locks.append(wait_for_turn(order["turn"], os.path.basename(order["folder"])))
        for argv in order["steps"]:
            rc = run_step(argv, order, locks, log, pipes)
            if rc:
                return rc
        return 0
    except OSError as error:
        log.write(os.fsencode(str(error)) + b"\n")
        return 127


def listen(folder: str) -> "socket.socket | None":
    with suppress(OSError):  # not every file system can hold a socket
        os.chdir(folder)  # the whole path may be too long for one
        server = socket.socket(socket.AF_UNIX)
        server.bind(OUTPUT_SOCKET)
        server.listen(8)
        return server
    return None


def hand_over(server: socket.socket, output: bytes) -> None:
    """Give the output to each who asks. Collecting the job, or starting it anew, removes the socket."""
    deadline = time.monotonic() + KEEP_OUTPUT_SECONDS
    with suppress(OSError):
        ours = os.stat(OUTPUT_SOCKET)
        while time.monotonic() < deadline and os.path.samestat(os.stat(OUTPUT_SOCKET), ours):
            if select.select([server], [], [], 1)[0]:
                with suppress(OSError), server.accept()[0] as client:
                    client.sendall(output)


def main() -> None:
    order = json.loads(sys.stdin.read())
    if os.fork():
        return
    os.setsid()
    os.umask(os.umask(0) & order["most_umask"])
    folder, started, peak = order["folder"], time.time(), [0]
    record = {"pid": os.getpid(), "started": started, "node": os.uname().nodename, "what": order["what"]}
    write_record(folder + "/job.json", dict(record, format=order["format"]))
    ended = threading.Event()
    threading.Thread(target=watch_memory, args=(peak, ended), daemon=True).start()
    locks, log, pipes = [order["lock"]], Log(order), []  # type: list[int], Log, list[IO[bytes]]
    rc = run_steps(order, locks, log, pipes)
    ended.set()
    shutil.rmtree(folder + "/tmp", ignore_errors=True)
    # Of our own installs the output is only shown, so the log will do if there is one.
    withheld = log.no_log if order["ours"] else log.differs
    server = listen(folder) if withheld else None
    times = os.times()
    used = {"seconds": time.time() - started, "cpu_seconds": times.children_user + times.children_system}
    end = dict(used, format=order["format"], rc=rc, peak_bytes=peak[0], withheld=withheld)
    write_record(folder + "/exit.json", end)
    for lock in locks:
        os.close(lock)
    if server:
        threading.Thread(target=hand_over, args=(server, log.output)).start()
    # A daemon that a user's command started would die at its next word, if nobody read it.
    if not order["ours"]:
        for pipe in pipes:
            relay(pipe, log, None)


if __name__ == "__main__":
    main()

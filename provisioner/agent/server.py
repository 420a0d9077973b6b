"""Answers batches of requests until stdin ends."""

import errno
import fcntl
import os
import select
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any

from . import processes, wire

# Each is compiled when it is first searched for a primitive, so a run that only reads needs only the first three.
MODULES = ("account", "files", "processes", "jobs", "changes", "writing", "download")
F_SETPIPE_SZ = 1031  # fcntl names it only from Python 3.10
sending = threading.Lock()


def widen_stdin() -> None:
    """Or sshd and we take turns at every 64 KiB of a large file. Only Linux can, and only for a pipe."""
    with suppress(OSError):
        fcntl.fcntl(0, F_SETPIPE_SZ, 1 << 20)


def receive(size: int) -> bytes:
    if size > processes.PIPE_BYTES:
        widen_stdin()
    chunks = []
    while size:
        select.select([0], [], [])
        chunks.append(os.read(0, min(size, processes.PIPE_BYTES)))
        if not chunks[-1]:
            raise EOFError
        size -= len(chunks[-1])
    return b"".join(chunks)


def send(message: Any) -> None:
    # The file system's own codec carries every name and argument byte for byte, whatever the locale.
    frame = memoryview(wire.pack(message, os.fsencode))
    with sending:
        while frame:
            select.select([], [1], [])
            frame = frame[os.write(1, frame) :]


def report_line(line: bytes) -> None:
    send({"line": line})


def primitive(name: str) -> Any:
    modules = (import_module("." + module, __package__) for module in MODULES)
    return next(function for module in modules for function in module.PRIMITIVES if function.__name__ == name)


def answer(name: str, arguments: "dict[str, Any]") -> "dict[str, Any]":
    if arguments.get("progress"):
        arguments["progress"] = report_line
    try:
        return {"value": primitive(name)(**arguments)}
    except OSError as error:
        message = "{}: {}".format(error.filename, error.strerror) if error.filename else error.strerror or str(error)
        return {"error": message, "code": errno.errorcode.get(error.errno or 0, "")}
    except Exception as error:
        return {"error": str(error) or type(error).__name__, "code": ""}


def answer_batch(batch: "list[Any]") -> "list[Any]":
    """Programs that only read run side by side, since nvidia-smi alone can take seconds. The rest go in order."""
    answers = [{} for _ in batch]  # type: list[dict[str, Any]]

    def work(index: int) -> None:
        answers[index] = answer(*batch[index])

    threads = []
    for index, (name, arguments) in enumerate(batch):
        if name in ("run", "reach") and not arguments.get("progress"):
            threads.append(threading.Thread(target=work, args=(index,)))
            threads[-1].start()
        else:
            work(index)
    for thread in threads:
        thread.join()
    return answers


def serve() -> None:
    # stderr shares the stream with our frames.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    with suppress(EOFError, BrokenPipeError):
        send({"answers": [answer("describe", {})]})
        while True:
            send({"answers": answer_batch(wire.unpack(receive, os.fsdecode))})

"""Noticing a link that has gone silent. Paramiko's own keepalive wants no reply, so it never does."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import paramiko

from provisioner.transport.ssh_config import Settings

# Silence is noticed after interval x (count + 1) at most, which is 24 s.
INTERVAL = 6


def patience(settings: Settings) -> tuple[int, int]:
    """The user's ServerAliveInterval if it is shorter than ours, and their ServerAliveCountMax."""
    interval = min(int(settings.get("serveraliveinterval") or 0) or INTERVAL, INTERVAL)
    return interval, int(settings.get("serveralivecountmax") or 0) or 3


def watch(transport: paramiko.Transport, settings: Settings) -> Callable[[], None]:
    """Returns what stops the watch."""
    interval, count = patience(settings)
    stopped, heard, read_message = threading.Event(), [time.monotonic()], transport.packetizer.read_message

    def read_and_note() -> object:
        message = read_message()
        heard[0] = time.monotonic()
        return message

    def ping() -> None:
        with suppress(OSError, EOFError, paramiko.SSHException):
            transport.global_request("keepalive@openssh.com")

    def listen() -> None:
        while not stopped.wait(interval) and transport.is_active():
            silence = time.monotonic() - heard[0]
            if silence > interval * count:
                transport.close()
            elif silence > interval / 2:
                # In a thread of its own, since a send blocks when the link is full.
                threading.Thread(target=ping, daemon=True).start()

    transport.packetizer.read_message = read_and_note  # type: ignore[method-assign, assignment]
    threading.Thread(target=listen, daemon=True).start()
    return stopped.set

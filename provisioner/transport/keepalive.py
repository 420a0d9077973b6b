"""Noticing a link that has gone silent. Paramiko's own keepalive wants no reply, so it never does."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import paramiko

from provisioner.transport.ssh_config import SshSettings


def watch(transport: paramiko.Transport, settings: SshSettings) -> Callable[[], None]:
    """Ping the server, and close the transport if it stays silent. Returns a function that stops the watch."""
    interval, count = settings.keepalive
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

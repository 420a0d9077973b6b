"""A link to a host that can be slow, be cut, or go silent."""

import contextlib
import queue
import socket
import threading
import time
from pathlib import Path

from provisioner.rehearsal.sshd import ThrowawayHost

Waiting = queue.Queue[tuple[float, bytes]]


class Link:
    """From entering on, `config` leads through it. `delay` is each way's, in seconds."""

    def __init__(self, host: ThrowawayHost, config: Path | None = None, delay: float = 0) -> None:
        self.host, self.delay = host, delay
        self.server = socket.create_server(("127.0.0.1", 0), backlog=1024)
        self.port = self.server.getsockname()[1]
        self.sockets, self.silenced = list[socket.socket](), set[socket.socket]()
        self.ssh_config = f"Host {host.name}\n  Port {self.port}\n  HostKeyAlias [127.0.0.1]:{host.port}\n"
        if config:
            config.write_text(f"{self.ssh_config}Host *\n{config.read_text()}")

    def __enter__(self) -> "Link":
        threading.Thread(target=self.accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.sockets.append(self.server)
        self.cut()

    def accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                near = self.server.accept()[0]
                # A cut may close it half-made. That must not end the accepting, or every later client waits for ever.
                with contextlib.suppress(OSError):
                    self.relay(near)

    def relay(self, near: socket.socket) -> None:
        far = socket.socket()
        self.sockets += [near, far]
        if far.connect_ex(("127.0.0.1", self.host.port)):
            near.close()
            return
        for source, sink in ((near, far), (far, near)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            waiting = Waiting(256)
            threading.Thread(target=self.take, args=(source, waiting), daemon=True).start()
            threading.Thread(target=self.give, args=(sink, waiting), daemon=True).start()

    def take(self, source: socket.socket, waiting: Waiting) -> None:
        with contextlib.suppress(OSError):
            while block := source.recv(1 << 16):
                waiting.put((time.monotonic() + self.delay, block))
        waiting.put((time.monotonic() + self.delay, b""))

    def give(self, sink: socket.socket, waiting: Waiting) -> None:
        with contextlib.suppress(OSError):
            while True:
                due, block = waiting.get()
                time.sleep(max(0, due - time.monotonic()))
                if sink not in self.silenced:
                    sink.sendall(block) if block else sink.shutdown(socket.SHUT_WR)
                if not block:
                    return

    def cut(self) -> None:
        while self.sockets:
            with contextlib.suppress(OSError), self.sockets.pop() as one:
                one.shutdown(socket.SHUT_RDWR)

    def silence(self) -> None:
        """The connections that are open lose every packet from now on."""
        self.silenced.update(self.sockets)

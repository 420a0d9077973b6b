"""One Fabric connection to a host, through its jump hosts if it has any."""

import logging
import shlex
import socket
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import fabric
import paramiko

from provisioner.errors import Unreachable
from provisioner.transport.host_keys import HostKeyPolicy
from provisioner.transport.keepalive import watch
from provisioner.transport.local import start_process
from provisioner.transport.login import Login
from provisioner.transport.ssh_config import Settings, resolve
from provisioner.transport.target import Target

CONNECT_SECONDS = 20
MAX_HOPS = 8
# Without a handler Paramiko prints tracebacks for failures that it also raises.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


class SshLink:
    def __init__(self, target: Target, config_file: Path | None, accept_new_keys: bool, hops: int = 0) -> None:
        self.config_file, self.accept_new_keys, self.hops = config_file, accept_new_keys, hops
        self.resources = ExitStack()
        self.proxy_errors = self.resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        try:
            self.transport = self.connect(resolve(target, config_file), target.password)
        except BaseException:
            self.close()
            raise

    def connect(self, settings: Settings, password: str | None) -> paramiko.Transport:
        seconds = int(settings.get("connecttimeout") or 0) or CONNECT_SECONDS
        policy = HostKeyPolicy(settings, self.accept_new_keys)

        def make_transport(*arguments: Any, **options: Any) -> paramiko.Transport:
            transport = paramiko.Transport(*arguments, **options)
            security = transport.get_security_options()
            security.key_types = policy.prefer_known(list(security.key_types))
            return transport

        try:
            options = {"sock": self.open_socket(settings, seconds), "transport_factory": make_transport}
            connection = fabric.Connection(
                settings.get("hostname"),
                user=settings.get("user"),
                port=int(settings.get("port")),
                config=fabric.Config(lazy=True, ssh_config=paramiko.SSHConfig()),
                connect_timeout=seconds,
                connect_kwargs=options | {"banner_timeout": seconds, "auth_strategy": Login(settings, password)},
            )
            self.resources.callback(connection.client.close)
            connection.client.set_missing_host_key_policy(policy)
            connection.open()
        except (OSError, EOFError, paramiko.SSHException) as error:
            self.proxy_errors.seek(0)
            cause = self.proxy_errors.read().decode(errors="replace").strip() or getattr(error, "strerror", "") or error
            raise Unreachable(f"can't connect to {settings.place}: {cause}") from None
        transport: paramiko.Transport = connection.transport
        self.resources.callback(watch(transport, settings))
        return transport

    def open_socket(self, settings: Settings, seconds: int) -> socket.socket | paramiko.Channel:
        address = (settings.get("hostname"), int(settings.get("port")))
        if command := settings.get("proxycommand"):
            proxy = start_process(["/bin/sh", "-c", f"exec {settings.expand(command)}"], self.proxy_errors)
            return self.resources.enter_context(proxy)
        if jumps := settings.get("proxyjump"):
            return self.jump(settings.expand(jumps)).open_channel("direct-tcpip", address, ("", 0), timeout=seconds)
        direct = self.resources.enter_context(socket.create_connection(address, seconds))
        direct.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a small frame waits 40 ms
        return direct

    def jump(self, jumps: str) -> paramiko.Transport:
        if self.hops >= MAX_HOPS:
            raise Unreachable(f"ProxyJump {jumps} leads back to itself")
        earlier, _, last = jumps.rpartition(",")
        parts = urlsplit("//" + last.removeprefix("ssh://"))
        hop = Target(parts.hostname or "", parts.port, parts.username, ssh_options=("-J", earlier) if earlier else ())
        link = SshLink(hop, self.config_file, self.accept_new_keys, self.hops + 1)
        self.resources.callback(link.close)
        return link.transport

    def start(self, argv: list[str]) -> paramiko.Channel:
        try:
            channel = self.transport.open_session(timeout=CONNECT_SECONDS)
            channel.set_combine_stderr(True)
            channel.exec_command(shlex.join(argv))
        except (OSError, EOFError, paramiko.SSHException) as error:
            raise Unreachable(f"the server would not start a session: {error}") from None
        return channel

    def is_alive(self) -> bool:
        return self.transport.is_active()

    def close(self) -> None:
        self.resources.close()

"""One Fabric connection to a host."""

import functools
import logging
import shlex
import socket
import tempfile
from contextlib import ExitStack, suppress
from typing import IO, Any

import fabric
import paramiko
from paramiko.ssh_exception import IncompatiblePeer

from provisioner.errors import Unreachable
from provisioner.transport.bursts import BurstingChannel, Bursts
from provisioner.transport.host_keys import HostKeyPolicy
from provisioner.transport.keepalive import watch
from provisioner.transport.local import start_process
from provisioner.transport.login import Login
from provisioner.transport.route import NeedsOpenSsh
from provisioner.transport.ssh_config import CONNECT_SECONDS, SshSettings
from provisioner.transport.target import Bastion, Stream
from provisioner.transport.trust import Trust

# Paramiko's names for what ssh_config can narrow.
ALGORITHMS = {"ciphers": "ciphers", "kex": "kexalgorithms", "digests": "macs", "key_types": "hostkeyalgorithms"}
# What a host may send before we answer. Paramiko's own 2 MiB holds a download to 50 MiB/s at 40 ms.
WINDOW = 16 << 20
POLL_SECONDS = 2

# Without a handler Paramiko prints tracebacks for failures that it also raises.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


def no_configuration() -> Any:
    """An empty Fabric configuration. Each connection needs its own, since Fabric rewrites it."""
    return fabric.Config(lazy=True, ssh_config=paramiko.SSHConfig())


def make_transport(settings: SshSettings, policy: HostKeyPolicy, *arguments: Any, **options: Any) -> paramiko.Transport:
    transport = paramiko.Transport(*arguments, **options)
    transport.default_window_size = WINDOW
    security = transport.get_security_options()
    for kind, name in ALGORITHMS.items():
        allowed = [algorithm for algorithm in getattr(security, kind) if algorithm in settings.get(name).split(",")]
        # With GCM there is no separate MAC to compute, which doubles the speed of a transfer.
        setattr(security, kind, sorted(allowed, key=lambda algorithm: "-gcm" not in algorithm))
    security.key_types = policy.prefer_known(list(security.key_types))
    return transport


def cause_of(error: Exception) -> str:
    if TimeoutError in (type(error), type(error.__context__)) or "No existing session" in str(error):
        return "it did not answer in time"
    if isinstance(error, EOFError) or "protocol banner" in str(error):
        return "it closed the connection, or is not an SSH server. MaxStartups or a firewall may have turned us away"
    return getattr(error, "strerror", None) or str(error)


class FabricLink:
    is_openssh = False

    def __init__(self, settings: SshSettings, password: str | None, trust: Trust, bastion: Bastion | None) -> None:
        self.settings, self.resources = settings, ExitStack()
        self.proxy_errors: IO[bytes] | None = None
        try:
            self.transport = self.connect(Login(settings, password, trust.may_prompt(settings)), trust, bastion)
        except BaseException as error:
            said = self.proxy_said()
            self.close()
            if isinstance(error, IncompatiblePeer):
                raise NeedsOpenSsh from None
            if isinstance(error, OSError | EOFError | paramiko.SSHException):
                raise Unreachable(f"can't connect to {settings.place}: {said or cause_of(error)}") from None
            raise
        self.bursts = Bursts(self.transport)

    def proxy_said(self) -> str:
        if not self.proxy_errors:
            return ""
        self.proxy_errors.seek(0)
        return self.proxy_errors.read().decode(errors="replace").strip()

    def connect(self, login: Login, trust: Trust, bastion: Bastion | None) -> paramiko.Transport:
        settings, seconds = self.settings, self.settings.connect_seconds
        policy = HostKeyPolicy(settings, trust)
        options = {"transport_factory": functools.partial(make_transport, settings, policy), "auth_strategy": login}
        connection = fabric.Connection(
            settings.get("hostname"),
            user=settings.get("user"),
            port=settings.address[1],
            config=no_configuration(),
            connect_timeout=seconds,
            connect_kwargs=options | {"sock": self.open_socket(bastion), "banner_timeout": seconds},
        )
        self.resources.callback(connection.client.close)
        connection.client.set_missing_host_key_policy(policy)
        connection.open()
        transport: paramiko.Transport = connection.transport
        self.resources.callback(watch(transport, settings))
        self.poll_seldom(transport.sock)
        return transport

    def poll_seldom(self, stream: socket.socket | paramiko.Channel) -> None:
        """Slow down Paramiko's thread, which wakes ten times a second. Hundreds of those would starve the rest."""
        stream.settimeout(POLL_SECONDS)

        @self.resources.callback
        def wake() -> None:
            with suppress(OSError, EOFError):
                stream.shutdown(socket.SHUT_RDWR)

    def open_socket(self, bastion: Bastion | None) -> Stream:
        settings = self.settings
        stream: Stream
        if bastion:
            stream = bastion.forward(settings.address, settings.connect_seconds)
        elif command := settings.get("proxycommand"):
            self.proxy_errors = self.resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            stream = start_process(["/bin/sh", "-c", f"exec {settings.expand(command)}"], self.proxy_errors)
        else:
            source = {"inet": ("0.0.0.0", 0), "inet6": ("::", 0)}.get(settings.get("addressfamily"))
            stream = direct = socket.create_connection(settings.address, settings.connect_seconds, source)
            direct.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a small frame waits 40 ms
        self.resources.callback(stream.close)
        return stream

    def forward(self, address: tuple[str, int], seconds: float) -> paramiko.Channel:
        try:
            return self.transport.open_channel("direct-tcpip", address, ("", 0), timeout=seconds)
        except (OSError, EOFError, paramiko.SSHException) as error:
            reason = getattr(error, "text", None) or cause_of(error)
            raise Unreachable(
                f"the bastion {self.settings.alias} can't reach {address[0]}:{address[1]}: {reason}"
            ) from None

    def start(self, argv: list[str]) -> Stream:
        try:
            channel = self.transport.open_session(timeout=CONNECT_SECONDS)
            channel.set_combine_stderr(True)
            channel.exec_command(shlex.join(argv))
        except (OSError, EOFError, paramiko.SSHException) as error:
            raise Unreachable(f"the server would not start a session: {error}") from None
        return BurstingChannel(channel, self.bursts)

    def is_alive(self) -> bool:
        return self.transport.is_active()

    def close(self) -> None:
        self.resources.close()

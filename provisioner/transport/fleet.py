"""All the connections of one run, and what they share: bastions, and the person who answers prompts."""

import functools
import resource
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from provisioner.errors import ProvisionError, Unreachable
from provisioner.transport.connection import Connection
from provisioner.transport.local import LocalLink
from provisioner.transport.prompts import Prompts
from provisioner.transport.route import NeedsOpenSsh, bastion_of, needs_openssh, remote_forwards, sent_variables
from provisioner.transport.ssh_config import SshSettings, resolve
from provisioner.transport.target import Bastion, Link, Target
from provisioner.transport.trust import Trust

Route = list[tuple[Target, SshSettings]]  # a host, then each bastion back to the first
OPEN_FILES = 10_240


class Fleet:
    def __init__(self, prompts: Prompts, accept_new_keys: bool, warn: Callable[[str], None]) -> None:
        self.warn = warn
        self.prompts, self.trust = prompts, Trust(prompts, accept_new_keys, self.connect_to_all)
        self.connections: dict[tuple[str, Target], Connection] = {}
        self.bastions: dict[tuple[Target, bool], Future[Bastion]] = {}
        self.resolve_bastion = functools.cache(resolve)
        self.choosing = threading.Lock()
        self.has_connected_to_all = False
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # the usual 1,024, or macOS's 256, is too few for a fleet
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard % (1 << 63))), hard))

    def connection(self, name: str, target: Target) -> Connection:
        """The one Connection for this host and target. It opens on first use."""
        if (name, target) not in self.connections:
            self.connections.setdefault((name, target), Connection(target, self.open_link))
        return self.connections[name, target]

    def connect_to_all(self) -> None:
        """Start connecting to every host, also those that -f or `serial` holds back, so one prompt has all keys."""

        def connect(connection: Connection) -> None:
            with suppress(ProvisionError):
                connection.connect()

        with self.choosing:
            waiting = [] if self.has_connected_to_all else list(self.connections.values())
            self.has_connected_to_all = True
        for connection in waiting:
            threading.Thread(target=connect, args=(connection,), daemon=True).start()

    def route_to(self, target: Target) -> Route:
        """The host, and then each bastion back to the first, with their SSH settings."""
        route = [(target, resolve(target))]
        while hop := bastion_of(*route[-1]):
            if hop in dict(route[1:]):
                raise Unreachable(f"the jumps to {target.address} lead back to {hop.address}")
            route.append((hop, self.resolve_bastion(hop)))
        return route

    def open_link(self, target: Target) -> Link:
        if target.local:
            return LocalLink()
        with self.prompts.counted():
            route = self.route_to(target)
            # As in ssh, these count for the host itself, and not for a bastion on the way.
            settings = route[0][1]
            link = self.open_ssh(route, by_openssh=bool(remote_forwards(settings) or sent_variables(settings)))
        if remote_forwards(settings):
            self.forward_ports(link, settings)
        return link

    def forward_ports(self, link: Link, settings: SshSettings) -> None:
        from provisioner.transport.system_ssh import SystemLink

        assert isinstance(link, SystemLink)
        for forward in remote_forwards(settings):
            if refusal := link.forward_remote(forward):
                message = f"RemoteForward {forward} failed on {settings.alias}: {refusal}"
                if settings.is_on("exitonforwardfailure"):
                    link.close()
                    raise Unreachable(message)
                self.warn(message)

    def open_ssh(self, route: Route, by_openssh: bool) -> Bastion:
        (target, settings), *hops = route
        if not (by_openssh or needs_openssh(settings)):
            with suppress(NeedsOpenSsh):
                return self.open_fabric(target, settings, self.bastion(hops, False) if hops else None)
        from provisioner.transport.system_ssh import SystemLink

        bastion = self.bastion(hops, True) if hops else None
        assert bastion is None or isinstance(bastion, SystemLink)
        return SystemLink(settings, target.password, self.trust, bastion)

    def open_fabric(self, target: Target, settings: SshSettings, bastion: Bastion | None) -> Bastion:
        from provisioner.transport.ssh import FabricLink  # Fabric takes a fifth of a second to import

        return FabricLink(settings, target.password, self.trust, bastion)

    def bastion(self, route: Route, by_openssh: bool) -> Bastion:
        """The link to a bastion, shared by all hosts behind it. Those that wait for it share its failure too."""
        hop = route[0][0]
        with self.choosing:
            kinds = (True,) if by_openssh else (True, False)
            usable = [found for kind in kinds if (found := self.bastions.get((hop, kind))) and is_usable(found)]
            opening = usable[0] if usable else Future[Bastion]()
            self.bastions[hop, by_openssh] = opening
        if opening in usable:
            with self.prompts.counted(-1):
                return opening.result()
        try:
            opening.set_result(link := self.open_ssh(route, by_openssh))
        except BaseException as error:
            opening.set_exception(error)
            raise
        if link.is_openssh:
            self.bastions[hop, True] = opening
        return link

    def close(self) -> None:
        for connection in list(self.connections.values()):
            connection.close()
        for opening in reversed(list(self.bastions.values())):
            if opening.done() and not opening.exception():
                opening.result().close()


def is_usable(opening: Future[Bastion]) -> bool:
    return not opening.done() or (not opening.exception() and opening.result().is_alive())

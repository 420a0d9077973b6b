"""One connection to a host, with one agent for each account."""

import threading
from functools import partial
from pathlib import Path

from provisioner.transport.launch import Become, launch
from provisioner.transport.local import LocalLink
from provisioner.transport.session import Session
from provisioner.transport.target import Link, Stream, Target


class Connection:
    """Opens on first use."""

    def __init__(self, target: Target, ssh_config: Path | None = None, accept_new_keys: bool = False) -> None:
        self.target, self.ssh_config, self.accept_new_keys = target, ssh_config, accept_new_keys
        self.link: Link | None = None
        self.sessions: dict[Become | None, Session] = {}
        self.opening = threading.RLock()

    def open_link(self) -> Link:
        if self.target.local:
            return LocalLink()
        from provisioner.transport.ssh import SshLink  # Fabric takes a fifth of a second to import

        return SshLink(self.target, self.ssh_config, self.accept_new_keys)

    def session(self, become: Become | None = None) -> Session:
        with self.opening:
            if become and become.user == self.session().greeting["user"]:
                become = None
            if become not in self.sessions:
                self.sessions[become] = Session(partial(self.launch, become))
            return self.sessions[become]

    def launch(self, become: Become | None) -> Stream:
        with self.opening:
            if self.link and not self.link.is_alive():
                self.link.close()
                self.link = None
            self.link = self.link or self.open_link()
            return launch(self.link, self.target.python, become)

    def close(self) -> None:
        for session in list(self.sessions.values()):
            session.close()
        if self.link:
            self.link.close()

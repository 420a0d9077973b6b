"""One connection to a host, with one agent for each account."""

import threading
from collections.abc import Callable
from functools import partial

from provisioner.transport.launch import Become, launch
from provisioner.transport.session import Session
from provisioner.transport.target import Link, Stream, Target
from provisioner.transport.trust import KeyRefused


class Connection:
    """One host's link and its agents. It opens on first use."""

    def __init__(self, target: Target, open_link: Callable[[Target], Link]) -> None:
        self.target, self.open_link = target, open_link
        self.link: Link | None = None
        self.sessions: dict[Become | None, Session] = {}
        self.opening = threading.RLock()
        self.refusal: KeyRefused | None = None

    def session(self, become: Become | None = None) -> Session:
        with self.opening:
            if become and become.user == self.session().greeting["user"]:
                become = None
            if become not in self.sessions:
                self.sessions[become] = Session(partial(self.launch, become))
            return self.sessions[become]

    def connect(self) -> Link:
        with self.opening:
            if self.refusal:
                raise self.refusal
            if self.link and not self.link.is_alive():
                self.disconnect()
            try:
                self.link = self.link or self.open_link(self.target)
            except KeyRefused as refusal:
                self.refusal = refusal
                raise
            return self.link

    def launch(self, become: Become | None) -> Stream:
        with self.opening:
            python = self.session().greeting["python"] if become else self.target.python
            return launch(self.connect(), python, become)

    def disconnect(self) -> None:
        """Close the link. Each session starts a new agent when it is next used, with the account as it then is."""
        for session in list(self.sessions.values()):
            session.drop()
        if self.link:
            self.link.close()
        self.link = None

    def close(self) -> None:
        for session in list(self.sessions.values()):
            session.close()
        self.disconnect()

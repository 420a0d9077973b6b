"""What only a person can answer. Each thing is asked once, however many hosts want it."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# Given a question and whether its answer is a secret. None if there is no answer.
Ask = Callable[[str, bool], str | None]
PASSWORD = re.compile(r"('s password|^(\(\S+\) )?password( for \S+)?): ?$", re.IGNORECASE)
PASSPHRASE = re.compile(r"^Enter (passphrase for key|PIN for) ")
# A host that has not shown its key by then gets a prompt of its own.
GATHER_SECONDS = 5


@dataclass
class NewKeys:
    """The new host keys that one prompt asks about."""

    shown: dict[str, str] = field(default_factory=dict)
    trusted: bool | None = None


class Prompts:
    def __init__(self, ask: Ask | None, keep_secret: Callable[[str], None]) -> None:
        self.ask, self.keep_secret = ask, keep_secret
        self.asking, self.changed = threading.Lock(), threading.Condition()
        self.answers: dict[str, str | None] = {}
        self.on_their_way = 0  # connections that may yet show a new key
        self.new_keys = NewKeys()

    def secret(self, question: str, refused: dict[str, str | None]) -> str | None:
        """Ask for a secret, or reuse an earlier answer. A password serves the fleet; a one-time code serves once.

        `refused` has the answers that this connection has tried.
        """
        kind = None
        if PASSWORD.search(question):
            kind = "password"
        elif PASSPHRASE.search(question):
            kind = question
        with self.asking:
            answer = self.answers.get(kind or "")
            if self.ask and (kind not in self.answers or (answer and answer == refused.get(kind))):
                answer = self.ask(question, True)
                self.keep_secret(answer or "")
            if kind:
                self.answers[kind] = refused[kind] = answer
            return answer

    def count(self, step: int) -> None:
        with self.changed:
            self.on_their_way += step
            self.changed.notify_all()

    @contextmanager
    def counted(self, step: int = 1) -> Iterator[None]:
        self.count(step)
        try:
            yield
        finally:
            self.count(-step)

    def trust(self, name: str, key: str) -> bool:
        """Ask whether to trust a new host key. It first waits for the other hosts' keys, so that one prompt has all."""
        with self.counted(-1), self.changed:
            group = self.new_keys
            group.shown[name] = key
            self.changed.wait_for(lambda: self.on_their_way <= 0 or group is not self.new_keys, GATHER_SECONDS)
            if group is self.new_keys:
                self.new_keys = NewKeys()
                self.changed.notify_all()
        with self.asking:
            if group.trusted is None:
                lines = "".join(f"  {host}  {shown}\n" for host, shown in sorted(group.shown.items()))
                question = f"These host keys are new:\n{lines}Trust them, and add them to known_hosts? (yes/no) "
                group.trusted = str(self.ask and self.ask(question, False)).strip().lower() in ("y", "yes")
            return group.trusted

"""Keeps the run's secrets, and hides them in whatever is shown or stored."""

import base64
import json
import re
import shlex
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import quote, quote_plus

from provisioner.errors import InputErrors, ProvisionError
from provisioner.events import Diff
from provisioner.language import urls

HIDDEN = "***"
# Hiding every "a" or "on" would make the output unreadable, and would give the secret away by its gaps.
SHORTEST = 4
WORD = re.compile(r"\w+")


def spellings(text: str) -> frozenset[str]:
    """The forms that a secret takes in JSON, a Python repr, a shell's quotes, a URL and base64."""
    raw = text.encode(errors="surrogateescape")
    in_json = (json.dumps(text)[1:-1], json.dumps(text, ensure_ascii=False)[1:-1])
    # repr escapes a ' only if there is a " beside it.
    in_python = (repr(text)[1:-1], repr(f'{text}"')[1:-2])
    in_shell = (shlex.quote(f" {text}")[2:-1], text.replace("'", r"'\''"))
    in_url = (quote(raw), quote(raw, safe=""), quote_plus(raw))
    return frozenset((text, *in_json, *in_python, *in_shell, *in_url, base64.b64encode(raw).decode().rstrip("=")))


def texts_in(value: Any) -> Iterator[str]:
    """Each string and number in a value, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield str(value)
    elif isinstance(value, bytes):
        yield value.decode(errors="surrogateescape")
    elif isinstance(value, dict):
        yield from texts_in(list(value.items()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)


def shared_start(text: str, other: str) -> int:
    pairs = enumerate(zip(text, other, strict=False))
    return next((index for index, (ours, theirs) in pairs if ours != theirs), min(len(text), len(other)))


def differing_part(text: str, other: str) -> str:
    """`text` without the start and the end that it shares with `other`."""
    start = shared_start(text, other)
    return text[start : len(text) - shared_start(text[start:][::-1], other[start:][::-1])]


def lines_in(value: Any) -> list[str]:
    return [line for text in texts_in(value) for line in text.splitlines()]


class Secrets:
    """The texts that are known to be secret."""

    def __init__(self) -> None:
        self.known: dict[str, frozenset[str]] = {}  # each spelling, the longest first, with its secret's others
        self.adding = threading.Lock()

    def add(self, value: Any) -> None:
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                self.add(item)
        elif value is not None and not isinstance(value, bool):
            # Output is also shown a line at a time.
            texts = {text.strip() for text in (str(value), *str(value).splitlines())}
            self.remember([spellings(text) for text in texts if len(text) >= SHORTEST and text not in self.known])

    def remember(self, secrets: list[frozenset[str]]) -> None:
        if secrets:
            with self.adding:
                known = {spelling: secret for secret in secrets for spelling in secret} | self.known
                self.known = dict(sorted(known.items(), key=lambda pair: -len(pair[0])))

    def add_from_urls(self, value: Any) -> None:
        """Add the passwords and tokens of the URLs in a value. A program may repeat one without its URL."""
        for text in texts_in(value):
            if "://" in text:
                self.add(urls.credentials_in(text))

    def found_in(self, value: Any) -> set[str]:
        """Every spelling of the secrets that a value holds."""
        known, found = self.known, set[str]()
        if known:
            text = "\0".join(texts_in(value))
            found.update(*(secret for spelling, secret in known.items() if spelling in text))
        return found

    def follow(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """Call a filter or a method. Whatever it makes of a secret is a secret too.

        To find that part, the call is repeated with the secrets hidden, and the two results are compared.
        """
        result = function(*arguments, **options)
        if not (self.known and isinstance(result, str | bytes | list | tuple | dict)):
            return result
        if not self.found_in([arguments, options]):
            return result
        hidden_arguments, hidden_options = self.hide(arguments), self.hide(options)
        try:
            harmless = lines_in(function(*hidden_arguments, **hidden_options))
        except Exception:  # as from_json does for `***`
            harmless = []
        lines = lines_in(self.hide(result))
        # A line that only has other quotes or spacing around a `***` gives nothing away.
        known_words = set(WORD.findall(" ".join(harmless)))
        not_new = {*harmless, *lines_in([hidden_arguments, hidden_options])}
        others = harmless if len(harmless) == len(lines) else [""] * len(lines)
        for line, other in zip(lines, others, strict=True):
            if line not in not_new and not known_words.issuperset(WORD.findall(line)):
                self.add(differing_part(line, other).split(HIDDEN))
        return result

    def hide(self, value: Any) -> Any:
        """The value with `***` in the place of each secret, at any depth."""
        if isinstance(value, str):
            for spelling in self.known:
                value = value.replace(spelling, HIDDEN)
            return urls.mask(value, HIDDEN)
        if isinstance(value, bytes):
            return self.hide(value.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        if isinstance(value, dict):
            return {self.hide(key): self.hide(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            items = [self.hide(item) for item in value]
            return tuple(items) if isinstance(value, tuple) else items
        return HIDDEN if self.known and isinstance(value, int | float) and str(value) in self.known else value

    def hide_in_excerpt(self, text: str) -> str:
        """Hide the secrets in a text that may have been cut in the middle of one, at either end."""
        text = str(self.hide(text))
        for spelling in self.known:
            if text[:SHORTEST] in spelling or text[-SHORTEST:] in spelling:
                for size in range(min(len(spelling), len(text)), SHORTEST - 1, -1):
                    if text.startswith(spelling[-size:]):
                        text = HIDDEN + text[size:]
                    if text.endswith(spelling[:size]):
                        text = text[:-size] + HIDDEN
        return text

    def hide_in_diff(self, diff: Diff) -> Diff:
        """Hide the secrets in a diff. If it adds one, the removed lines are hidden too: they may hold the old one."""
        before, new_lines = diff.before, set(diff.after.splitlines())
        if self.found_in(list(new_lines - set(before.splitlines()))):
            before = "".join(
                line if line.rstrip("\r\n") in new_lines else f"{HIDDEN}\n" for line in before.splitlines(True)
            )
        before, after = self.hide(before), self.hide(diff.after)
        if before == after and diff.before != diff.after:
            after = f"{after.rstrip()}\n(what changed is hidden)\n"
        return Diff(self.hide(diff.subject), before, after)

    def hide_in_error(self, error: ProvisionError) -> None:
        error.message, error.fix = self.hide(error.message), self.hide(error.fix)
        if error.position:
            error.position = replace(error.position, text=self.hide_in_excerpt(error.position.text))
        if isinstance(error, InputErrors):
            for inner in error.errors:
                self.hide_in_error(inner)
            error.message = InputErrors(error.errors).message
        error.args = (error.message,)

    @contextmanager
    def hidden_in_errors(self) -> Iterator[None]:
        """Hide the secrets in an error that is raised to the user, and so passes through no event."""
        try:
            yield
        except ProvisionError as error:
            self.hide_in_error(error)
            raise

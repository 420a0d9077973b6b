"""Text that must reach no screen or file."""

import json
import re
from typing import Any

HIDDEN = "***"
# Hiding every "a" or "on" would make the output unreadable, and would give the secret away by its gaps.
SHORTEST = 4
URL_CREDENTIALS = re.compile(r"(?<=://)(?!git@)[^/\s@]+@")


def without_credentials(url: str) -> str:
    return URL_CREDENTIALS.sub("", url) if re.match(r"(\w+\+)?http", url) else url


class Secrets:
    def __init__(self) -> None:
        self.known: frozenset[str] = frozenset()

    def add(self, value: Any) -> None:
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                self.add(item)
        elif value is not None and not isinstance(value, bool):
            # Output is shown a line at a time, and inside JSON or a Python repr.
            lines = [line.strip() for line in str(value).splitlines()]
            forms = {form for line in lines for form in (line, json.dumps(line)[1:-1], repr(line)[1:-1])}
            self.known |= {form for form in forms if len(form) >= SHORTEST}

    def hide(self, value: Any) -> Any:
        if isinstance(value, str):
            for secret in sorted(self.known, key=len, reverse=True):
                value = value.replace(secret, HIDDEN)
            return URL_CREDENTIALS.sub(HIDDEN + "@", value) if "@" in value else value
        if isinstance(value, dict):
            return {self.hide(key): self.hide(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.hide(item) for item in value]
        return HIDDEN if self.known and isinstance(value, int | float) and str(value) in self.known else value

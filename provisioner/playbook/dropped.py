"""For `lint`: the tasks that could not be read, so that the rest can still be tried in the same pass."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from provisioner.errors import Problems


def words_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from words_in(item)
    else:
        yield str(value)
        yield from (word.partition("=")[0] for word in str(value).split() if "=" in word)


@dataclass
class Dropped:
    problems: Problems
    # Any word of a dropped task may be a variable that it sets, or a handler's name.
    words: set[str] = field(default_factory=set)

    def add(self, entry: Any, problems: Problems) -> None:
        if problems.errors:
            self.problems.errors += problems.errors
            self.words.update(words_in(entry), ("stack", "build_toolchain"))
            problems.errors = []

    @property
    def may_set_anything(self) -> bool:
        return any("include_" in word or "import_" in word for word in self.words)

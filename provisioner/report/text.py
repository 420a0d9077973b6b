"""Text for a terminal. What a host said is shown, and never obeyed."""

import difflib
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeVar

from provisioner.events import Diff

# Control characters but tab and newline, direction overrides, and bytes that were not UTF-8.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


Key = TypeVar("Key")


def printable(text: str) -> str:
    """The text with control characters escaped, so that a host's output can't drive the terminal."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def hanging(head: str, body: str) -> str:
    """`body` after `head`, with its later lines indented."""
    first, _, rest = body.partition("\n")
    return f"{head}{first}".rstrip() + ("\n" + textwrap.indent(rest, "    ") if rest else "")


def table(rows: Sequence[Sequence[str]], gap: int = 3) -> str:
    rows = [[printable(cell).replace("\n", r"\n") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join((" " * gap).join(map(str.ljust, row, widths)).rstrip() for row in rows)


def ranges(hosts: Iterable[str]) -> list[str]:
    """Host names folded into ranges, as in an inventory: gpu01, gpu02 and gpu03 become gpu[01:03]."""

    def parts(name: str) -> tuple[str, str, int, int]:
        match = re.fullmatch(r"(.*?)(\d{1,9})(\D*)", name)
        return (match[1], match[3], len(match[2]), int(match[2])) if match else (name, "", 0, 0)

    found: list[str] = []
    ordered = enumerate(sorted(set(hosts), key=parts))
    for _, run in groupby(ordered, lambda pair: (*parts(pair[1])[:3], parts(pair[1])[3] - pair[0])):
        names = [name for _, name in run]
        (head, tail, width, first), last = parts(names[0]), parts(names[-1])[3]
        found += [f"{head}[{first:0{width}}:{last:0{width}}]{tail}"] if len(names) > 2 else names
    return found


def some_of(hosts: Iterable[str], most: int = 4) -> str:
    """Host names for one line: at most `most` ranges, or the first few and a count of the rest."""
    names = set(hosts)
    if len(shown := ranges(names)) <= most:
        return ", ".join(shown)
    counts = [int(span[2]) - int(span[1]) + 1 if (span := re.search(r"\[(\d+):(\d+)\]", one)) else 1 for one in shown]
    return f"{', '.join(shown[: most - 1])} and {sum(counts[most - 1 :])} more"


def alike(pairs: Iterable[tuple[str, Key]]) -> dict[Key, list[str]]:
    """Group hosts by their value, the commonest value first."""
    found: dict[Key, list[str]] = defaultdict(list)
    for host, value in pairs:
        found[value].append(host)
    return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))


def unified(diff: Diff) -> str:
    lines = difflib.unified_diff(diff.before.splitlines(True), diff.after.splitlines(True), diff.subject, diff.subject)
    text = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return text.rstrip("\n")

"""Text for a terminal. What a host said is shown, and never obeyed."""

import difflib
import re
import textwrap
from collections.abc import Iterable, Sequence

from provisioner.events import Diff

# Control characters but tab and newline, direction overrides, and bytes that were not UTF-8.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def hanging(head: str, body: str) -> str:
    """`body` after `head`, with its later lines indented."""
    first, _, rest = body.partition("\n")
    return f"{head}{first}".rstrip() + ("\n" + textwrap.indent(rest, "    ") if rest else "")


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def some_of(hosts: Iterable[str], most: int = 4) -> str:
    names = list(hosts)
    return (
        ", ".join(names) if len(names) <= most else f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more"
    )


def unified(diff: Diff) -> str:
    lines = difflib.unified_diff(diff.before.splitlines(True), diff.after.splitlines(True), diff.subject, diff.subject)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines).rstrip(
        "\n"
    )

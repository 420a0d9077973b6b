"""A YAML file before any value is built from it: its lines, its syntax errors and its size."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from provisioner.errors import InputError, PastLimit, Position
from provisioner.language import limits


class Lines:
    """Positions in one file. Errors show the line, so a password on it is hidden first."""

    def __init__(self, name: str, text: str, *, secret: bool = False) -> None:
        self.name = name
        self.lines = [] if secret else text.split("\n")
        self.known: dict[int, Position] = {}

    def at(self, index: int) -> Position:
        if index not in self.known:
            text = self.lines[index][:2000] if index < len(self.lines) else ""
            self.known[index] = Position(self.name, index + 1, re.sub(r"(pass(word)?\s*[:=]\s*)\S.*", r"\1***", text))
        return self.known[index]


def syntax_error(error: yaml.MarkedYAMLError, lines: Lines) -> InputError:
    position = lines.at(error.problem_mark.line if error.problem_mark else 0)
    if re.match(r"[ -]*\t", position.text):
        return InputError("there is a tab in the indentation; YAML takes only spaces", position=position)
    for near in (position, lines.at(max(0, position.line - 2))):
        if re.search("(^ *|[:-])\xa0", near.text):
            return InputError("there is a no-break space here; YAML takes only plain spaces", position=near)
    start = error.context_mark
    context = f", {error.context} that starts at line {start.line + 1}" if error.context and start else ""
    fix = "A value that starts with {{ must be in quotes." if re.search(r"[:-] +\{\{", position.text) else ""
    return InputError(f"this is not valid YAML: {error.problem}{context}", position=position, fix=fix)


@contextmanager
def yaml_errors(text: str, lines: Lines) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        raise syntax_error(error, lines) from None
    except yaml.reader.ReaderError as error:
        position = lines.at(text.encode()[: error.position].count(b"\n"))
        fix = "If the file's encoding is UTF-16, save it as UTF-8."
        raise InputError(f"this is not valid YAML: {error.reason}", position=position, fix=fix) from None


def events(text: str) -> Iterator[Any]:
    return iter(yaml.CSafeLoader(text).get_event, None)


def events_within_limits(text: str, lines: Lines) -> Iterator[Any]:
    """Yield the YAML parser's events, and raise PastLimit for a file that is too large or too deep.

    That is ten times quicker than building the values, so such a file is refused before it hurts.
    """
    sizes: dict[str, tuple[int, int]] = {}  # of each anchor: its values, and its height
    open_nodes: list[tuple[str, int, int]] = []
    count = deepest = 0
    for event in events(text):
        kind = type(event)
        if kind is yaml.ScalarEvent:
            count += 1
        elif kind is yaml.AliasEvent:
            values, height = sizes.get(event.anchor, (1, 0))
            count, deepest = count + values, max(deepest, len(open_nodes) + height)
        elif kind in (yaml.MappingStartEvent, yaml.SequenceStartEvent):
            open_nodes.append((event.anchor, count, deepest))
            count, deepest = count + 1, len(open_nodes)
        elif kind in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
            anchor, count_before, deepest_before = open_nodes.pop()
            sizes[anchor] = count - count_before, deepest - len(open_nodes)
            deepest = max(deepest, deepest_before)
        if count > limits.VALUES:
            message = f"with its aliases expanded, this file has more than the limit of {limits.VALUES} values"
            raise PastLimit(message, position=lines.at(event.start_mark.line))
        if deepest > limits.NESTING + 1:
            message = f"this is nested past the limit of {limits.NESTING} levels"
            raise PastLimit(message, position=lines.at(event.start_mark.line))
        yield event

"""YAML text to values. They are built from the parser's events, which lets us stop at a limit before it hurts."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import yaml

from provisioner.errors import InputError, Position, at
from provisioner.language import limits
from provisioner.language.values import Encrypted, FileList, FileMapping, project_text, written

CORE = "tag:yaml.org,2002:"
RESOLVER = yaml.resolver.Resolver()
CONSTRUCTOR = yaml.constructor.SafeConstructor()
NUMBERS: dict[str, Callable[[yaml.ScalarNode], int | float]] = {
    CORE + "int": CONSTRUCTOR.construct_yaml_int,
    CORE + "float": CONSTRUCTOR.construct_yaml_float,
}
MERGE = object()
COUNT_AHEAD_AT = 10_000


def implicit_tag(text: str) -> str:
    return str(RESOLVER.resolve(yaml.ScalarNode, text, (True, False)))  # type: ignore[no-untyped-call]


def number_or_text(text: str, tag: str | None = None) -> Any:
    construct = NUMBERS.get(tag or implicit_tag(text))
    try:
        return written(construct(yaml.ScalarNode("", text)), text) if construct and text == text.strip() else text
    except (ValueError, IndexError):
        return text


class Lines:
    """Positions in one file. Errors show the line, so a password on it is hidden first."""

    def __init__(self, name: str, text: str, *, secret: bool = False) -> None:
        self.name = name
        self.lines = [] if secret else text.split("\n")
        self.known: dict[int, Position] = {}

    def at(self, index: int) -> Position:
        if index not in self.known:
            text = self.lines[index][:300] if index < len(self.lines) else ""
            self.known[index] = Position(self.name, index + 1, re.sub(r"(pass(word)?\s*[:=]\s*)\S.*", r"\1***", text))
        return self.known[index]


class Builder:
    def __init__(self, text: str, lines: Lines, decrypt: Callable[[str], str]) -> None:
        self.events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        self.text, self.lines = text, lines
        self.decrypt = decrypt
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.count = 0
        self.deepest = 0

    def document(self) -> Any:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                documents.append((self.value(event, 0, False), self.where(event)))
        filled = [(value, position) for value, position in documents if value is not None]
        if len(filled) > 1:
            raise InputError("a second YAML document starts here; a file holds one", position=filled[1][1])
        return filled[0][0] if filled else None

    def where(self, event: Any) -> Position:
        return self.lines.at(event.start_mark.line)

    def spend(self, count: int, depth: int, event: Any) -> None:
        if self.count < COUNT_AHEAD_AT <= self.count + count:
            # libyaml alone counts a whole file in the time that it takes us to build a fiftieth of it.
            whole = yaml.CSafeLoader(self.text).raw_parse()
            count += whole * (whole > limits.VALUES)
        self.count += count
        self.deepest = max(self.deepest, depth)
        if self.count > limits.VALUES:
            message = f"with its aliases expanded, this file has more than the limit of {limits.VALUES} values"
            raise InputError(message, position=self.where(event))
        if depth > limits.NESTING:
            raise InputError(f"this is nested past the limit of {limits.NESTING} levels", position=self.where(event))

    def value(self, event: Any, depth: int, unsafe: bool) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(f"the alias *{event.anchor} has no finished anchor above", position=self.where(event))
            value, count, height = self.anchors[str(event.anchor)]
            self.spend(count, depth + height, event)
            return value
        count, deepest, self.deepest = self.count, self.deepest, 0
        self.spend(1, depth, event)
        value = self.node(event, depth, unsafe or event.tag == "!unsafe")
        if event.anchor:
            self.anchors[event.anchor] = (value, self.count - count, self.deepest - depth)
        self.deepest = max(deepest, self.deepest)
        return value

    def node(self, event: Any, depth: int, unsafe: bool) -> Any:
        plain_tags = (
            [CORE + kind for kind in ("str", "int", "float", "bool", "null", "map", "seq")] if event.tag else []
        )
        if event.tag not in (None, "!", "!unsafe", "!vault", *plain_tags):
            raise InputError(f"the YAML tag {event.tag} is not supported", position=self.where(event))
        if isinstance(event, yaml.ScalarEvent):
            return self.scalar(event, unsafe)
        if isinstance(event, yaml.MappingStartEvent):
            return self.mapping(event, depth + 1, unsafe)
        items = FileList(self.where(event))
        while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
            items.append(self.value(item, depth + 1, unsafe))
            items.positions.append(self.where(item))
        return items

    def scalar(self, event: Any, unsafe: bool) -> Any:
        text = event.value
        tag = event.tag or (implicit_tag(text) if event.implicit[0] else "")
        if tag == "!vault":
            return Encrypted(partial(self.open_vault, text, self.where(event)))
        if tag in NUMBERS:
            return number_or_text(text, tag)
        if tag == CORE + "bool":
            return text.lower() in ("true", "yes", "on")
        if tag in (CORE + "null", CORE + "merge"):
            return None if tag == CORE + "null" else MERGE
        return text if unsafe or "{" not in text else project_text(text, self.where(event))

    def open_vault(self, text: str, position: Position) -> str:
        with at(position):
            return self.decrypt(text)

    def mapping(self, start: Any, depth: int, unsafe: bool) -> FileMapping:
        own, merged = FileMapping(self.where(start)), FileMapping(self.where(start))
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key, position = self.value(event, depth, unsafe), self.where(event)
            value = self.value(next(self.events), depth, unsafe)
            if isinstance(key, dict | list):
                raise InputError("a value that starts with {{ must be in quotes", position=position)
            if key is MERGE:
                for other in reversed(value if isinstance(value, list) else [value]):
                    if not isinstance(other, FileMapping):
                        raise InputError("only mappings can be merged with <<", position=position)
                    merged.absorb(other)
                continue
            # 3.1 and 3.10 are equal as numbers, and two keys as versions.
            key = str(key) if isinstance(key, float) else key
            if key in own:
                raise InputError(f"the key '{key}' is here twice; the first is at {own.where(key)}", position=position)
            own.put(key, "<<" if value is MERGE else value, position)
        merged.absorb(own)
        return merged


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


def parse_yaml(text: str, lines: Lines, decrypt: Callable[[str], str]) -> Any:
    try:
        return Builder(text, lines, decrypt).document()
    except yaml.MarkedYAMLError as error:
        raise syntax_error(error, lines) from None
    except yaml.reader.ReaderError as error:
        position = lines.at(text.encode()[: error.position].count(b"\n"))
        fix = "If the file's encoding is UTF-16, save it as UTF-8."
        raise InputError(f"this is not valid YAML: {error.reason}", position=position, fix=fix) from None

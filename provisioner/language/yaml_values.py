"""YAML text to values. They are built from the parser's events, so that each knows its line and its spelling."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import yaml

from provisioner.errors import InputError, Position, at
from provisioner.language.values import Encrypted, FileList, FileMapping, ProjectText, project_text, written
from provisioner.language.yaml_text import Lines, events, events_within_limits, yaml_errors

CORE = "tag:yaml.org,2002:"
RESOLVER = yaml.resolver.Resolver()
CONSTRUCTOR = yaml.constructor.SafeConstructor()
NUMBERS: dict[str, Callable[[yaml.ScalarNode], int | float]] = {
    CORE + "int": CONSTRUCTOR.construct_yaml_int,
    CORE + "float": CONSTRUCTOR.construct_yaml_float,
}
MERGE = object()


def implicit_tag(text: str) -> str:
    return str(RESOLVER.resolve(yaml.ScalarNode, text, (True, False)))  # type: ignore[no-untyped-call]


def number_or_text(text: str, tag: str | None = None) -> Any:
    construct = NUMBERS.get(tag or implicit_tag(text))
    try:
        return written(construct(yaml.ScalarNode("", text)), text) if construct and text == text.strip() else text
    except (ValueError, IndexError):
        return text


class Builder:
    """Builds one file's values from the parser's events."""

    def __init__(self, text: str, lines: Lines, decrypt: Callable[[str], str]) -> None:
        self.events, self.lines, self.decrypt = events(text), lines, decrypt
        self.anchors: dict[str, Any] = {}

    def document(self) -> Any:
        documents = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                documents.append((self.value(event, False), self.where(event)))
        filled = [(value, position) for value, position in documents if value is not None]
        if len(filled) > 1:
            raise InputError("a second YAML document starts here; a file holds one", position=filled[1][1])
        return filled[0][0] if filled else None

    def where(self, event: Any) -> Position:
        return self.lines.at(event.start_mark.line)

    def value(self, event: Any, unsafe: bool) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(f"the alias *{event.anchor} has no finished anchor above", position=self.where(event))
            return self.anchors[str(event.anchor)]
        value = self.node(event, unsafe or event.tag == "!unsafe")
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def node(self, event: Any, unsafe: bool) -> Any:
        plain_tags = (
            [CORE + kind for kind in ("str", "int", "float", "bool", "null", "map", "seq")] if event.tag else []
        )
        if event.tag not in (None, "!", "!unsafe", "!vault", *plain_tags):
            raise InputError(f"the YAML tag {event.tag} is not supported", position=self.where(event))
        if isinstance(event, yaml.ScalarEvent):
            return self.scalar(event, unsafe)
        if isinstance(event, yaml.MappingStartEvent):
            return self.mapping(event, unsafe)
        items = FileList(self.where(event))
        while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
            items.append(self.value(item, unsafe))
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
        if unsafe:
            return text
        return project_text(text, self.where(event)) if "{" in text else ProjectText(text)

    def open_vault(self, text: str, position: Position) -> str:
        with at(position):
            return self.decrypt(text)

    def mapping(self, start: Any, unsafe: bool) -> FileMapping:
        own, merged = FileMapping(self.where(start)), FileMapping(self.where(start))
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key, position = self.value(event, unsafe), self.where(event)
            value = self.value(next(self.events), unsafe)
            if isinstance(key, dict | list):
                raise InputError("a value that starts with {{ must be in quotes", position=position)
            if key is MERGE:
                for other in reversed(value if isinstance(value, list) else [value]):
                    if not isinstance(other, FileMapping):
                        raise InputError("only mappings can be merged with <<", position=position)
                    merged.absorb(other)
                continue
            # 3.1 and 3.10 are equal as numbers, and two keys as versions.
            key = str(key) if isinstance(key, float | ProjectText) else key
            if key in own:
                raise InputError(f"the key '{key}' is here twice; the first is at {own.where(key)}", position=position)
            own.put(key, "<<" if value is MERGE else value, position)
        merged.absorb(own)
        return merged


def parse_yaml(text: str, lines: Lines, decrypt: Callable[[str], str]) -> Any:
    with yaml_errors(text, lines):
        deque(events_within_limits(text, lines), maxlen=0)
        return Builder(text, lines, decrypt).document()

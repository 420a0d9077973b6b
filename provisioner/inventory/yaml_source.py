"""An inventory in YAML."""

from collections.abc import Iterator
from typing import Any

import yaml

from provisioner.errors import InputError, Position, Problems, did_you_mean
from provisioner.inventory.builder import InventoryBuilder, too_many_hosts
from provisioner.language import limits
from provisioner.language.values import FileMapping, as_mapping
from provisioner.language.yaml_text import Lines, events_within_limits, yaml_errors

SECTIONS = ("hosts", "vars", "children")


def names_in(value: Any, what: str, position: Position | None) -> FileMapping:
    """The value of `hosts` or `children` as a mapping. A lone name becomes its only key."""
    if isinstance(value, str):
        value, name = FileMapping(position), value
        value.put(name, None, position)
    try:
        return as_mapping(value, what, position)
    except InputError as error:
        error.fix = "Write each name as a key, `name:`, with no dash before it."
        raise


def read_group(name: str, body: Any, parent: str | None, position: Position | None, builder: InventoryBuilder) -> None:
    group = builder.group(name, position, parent)
    sections, problems = as_mapping(body, f"the group '{name}'", position), Problems()
    for key, value in sections.items():
        where = sections.where(key)
        with problems.collect(where):
            if key == "vars":
                group.variables.append(as_mapping(value, "vars", where))
            elif key == "hosts":
                hosts = names_in(value, "hosts", where)
                for host, variables in hosts.items():
                    own = as_mapping(variables, f"the variables of '{host}'", hosts.where(host))
                    builder.add_hosts(str(host), name, own, hosts.where(host))
            elif key == "children":
                read_groups(names_in(value, "children", where), name, builder)
            else:
                fix = did_you_mean(key, SECTIONS) or "Hosts go under `hosts:`, and variables under `vars:`."
                raise InputError(f"the group '{name}' can have hosts, vars and children, not '{key}'", fix=fix)
    problems.raise_any()


def read_groups(groups: FileMapping, parent: str | None, builder: InventoryBuilder) -> None:
    problems = Problems()
    for name, body in groups.items():
        with problems.collect(groups.where(name)):
            read_group(str(name), body, parent, groups.where(name), builder)
    problems.raise_any()


def written_hosts(text: str, lines: Lines) -> Iterator[tuple[str, int]]:
    """Each key of a group's `hosts`, with its line, straight from the parser."""
    path: list[str] = []  # the key of each open mapping or list, after the document's own
    key = None
    for event in events_within_limits(text, lines):
        if isinstance(event, yaml.ScalarEvent) and key is None:
            key = event.value
            if path[-1:] == ["hosts"] and len(path) % 2 and set(path[2:-1:2]) <= {"children"}:
                yield key, event.start_mark.line  # type: ignore[union-attr]
            continue
        if isinstance(event, yaml.CollectionStartEvent):
            path.append(key or "")
        elif isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        key = None


def count_hosts_ahead(text: str, lines: Lines, builder: InventoryBuilder) -> None:
    """Refuses too many hosts before their variables are built, which takes seconds."""
    seen = set(builder.hosts)
    with yaml_errors(text, lines):
        for written, line in written_hosts(text, lines):
            if "[" not in written:  # a range is counted when it is expanded
                seen.add(written.partition(":")[0])
            if len(seen) > limits.HOSTS:
                raise too_many_hosts(lines.at(line))

"""An inventory in YAML."""

from typing import Any

from provisioner.errors import InputError, Position, Problems, did_you_mean
from provisioner.inventory.draft import Draft
from provisioner.language.values import FileMapping, as_mapping

SECTIONS = ("hosts", "vars", "children")


def names_in(value: Any, what: str, position: Position | None) -> FileMapping:
    """A lone name stands for a mapping with that key."""
    if isinstance(value, str):
        value, name = FileMapping(position), value
        value.put(name, None, position)
    try:
        return as_mapping(value, what, position)
    except InputError as error:
        error.fix = "Write each name as a key, `name:`, with no dash before it."
        raise


def read_group(name: str, body: Any, parent: str | None, position: Position | None, draft: Draft) -> None:
    group = draft.group(name, position, parent)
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
                    draft.add_hosts(str(host), name, own, hosts.where(host))
            elif key == "children":
                read_groups(names_in(value, "children", where), name, draft)
            else:
                fix = did_you_mean(key, SECTIONS) or "Hosts go under `hosts:`, and variables under `vars:`."
                raise InputError(f"the group '{name}' can have hosts, vars and children, not '{key}'", fix=fix)
    problems.raise_any()


def read_groups(groups: FileMapping, parent: str | None, draft: Draft) -> None:
    problems = Problems()
    for name, body in groups.items():
        with problems.collect(groups.where(name)):
            read_group(str(name), body, parent, groups.where(name), draft)
    problems.raise_any()

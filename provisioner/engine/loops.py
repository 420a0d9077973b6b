"""Expands a loop into the variables for each of its items."""

from typing import Any

from provisioner.errors import InputError, at
from provisioner.language.jinja import template_errors
from provisioner.language.scope import Scope
from provisioner.language.values import kind_of, one_or_many
from provisioner.playbook.model import Loop


def items_of(loop: Loop, scope: Scope) -> list[Any]:
    with at(loop.items.position):
        value = scope.render(loop.items.value)
        if loop.lookup:
            with template_errors(None):
                return scope.query(loop.lookup, *one_or_many(value))
        if not isinstance(value, list):
            fix = "For a mapping, add `| dict2items`." if isinstance(value, dict) else 'A variable goes in "{{ }}".'
            raise InputError(f"loop needs a list, not {kind_of(value)}", fix=fix)
        return value


def rounds(loop: Loop, scope: Scope) -> list[dict[str, Any]]:
    items, found = items_of(loop, scope), []
    for index, item in enumerate(items):
        variables = {loop.variable: item, "ansible_loop_var": loop.variable}
        if name := loop.control.get("index_var"):
            variables[name] = index
        if scope.render(loop.control.get("extended")):
            left = len(items) - index
            place = {"index": index + 1, "index0": index, "revindex": left, "revindex0": left - 1}
            variables["ansible_loop"] = place | {
                "first": not index,
                "last": left == 1,
                "length": len(items),
                "allitems": items,
            }
        found.append(variables)
    return found


def label_of(loop: Loop, scope: Scope) -> str:
    return str(scope.render(loop.control["label"]) if "label" in loop.control else scope[loop.variable])

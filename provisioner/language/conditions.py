"""Evaluates a condition: an expression, or one `{{ }}` that gives a value or another condition."""

import re
from contextlib import suppress
from typing import Any

import jinja2
from jinja2 import nodes

from provisioner.errors import InputError, Position
from provisioner.language import jinja
from provisioner.language.scope import Scope
from provisioner.language.values import ProjectText, to_bool

OPERATORS: tuple[type[nodes.Expr], ...] = (nodes.Compare, nodes.Test, nodes.Not, nodes.And, nodes.Or)
LONGEST_CONDITION = 1000


def inside_braces(condition: str) -> str | None:
    """The expression inside a condition that is one `{{ }}`, or None for any other condition."""
    lone = re.fullmatch(r"\s*\{\{((?:(?!\{\{).)*)\}\}\s*", condition, re.DOTALL)
    return lone[1] if lone else None


def condition_source(condition: str) -> str:
    """The expression to evaluate for a condition.

    Ansible tolerates a condition that is one `{{ }}`. Any other use of braces is refused, since rendered text would
    have to be parsed again.
    """
    lone = inside_braces(condition)
    if lone is None and "{{" in condition:
        raise InputError("a condition is already an expression", fix="Write the variables in it without {{ }}.")
    return str(condition) if lone is None else lone


def check_condition(condition: Any, position: Position | None) -> None:
    if isinstance(condition, str):
        with jinja.template_errors(position):
            jinja.compile_expression(condition_source(condition))


def reads_as_condition(text: str, scope: Scope) -> bool:
    """Whether a text compares or tests variables that exist. It is only parsed, never evaluated."""
    if len(text) <= LONGEST_CONDITION:
        with suppress(jinja2.TemplateSyntaxError, RecursionError):
            tree = jinja.environment().parse("{{ " + text + " }}")
            names = [node.name for node in tree.find_all(nodes.Name)]
            is_about_ours = all(name in scope for name in names) if names else isinstance(text, ProjectText)
            return is_about_ours and any(map(tree.find, OPERATORS))
    return False


def is_true(value: Any, scope: Scope, *, in_braces: bool) -> bool:
    """Whether a condition's value counts as true. Text that would mislead, such as "false", is an error."""
    if isinstance(value, list) and any(isinstance(item, str) and reads_as_condition(item, scope) for item in value):
        return all(is_true(item, scope, in_braces=in_braces) for item in value)
    if not isinstance(value, str) or not value:
        return bool(value)
    is_own_condition = in_braces and isinstance(value, ProjectText)
    if is_own_condition and to_bool(value) is True:
        return True
    if is_own_condition and value.strip().lower() not in ("no", "off", "n", "f"):
        return is_true(scope.evaluate(value), scope, in_braces=False)
    shown = scope.project.secrets.hide(value)[:200]
    if to_bool(value) is False:
        raise InputError(f"the condition gave text, '{shown}', which would count as true", fix="Add `| bool` to it.")
    if in_braces:
        fix = "Only text that is written in your project's files is evaluated. Compare it, or add `| bool`."
        raise InputError(f"the condition gave text, '{shown}', which is neither true nor false", fix=fix)
    if reads_as_condition(value, scope):
        fix = 'To evaluate a condition that a variable of your project holds, write "{{ NAME }}".'
        raise InputError(f"the condition gave text, '{shown}', which would count as true", fix=fix)
    return True


def holds(condition: Any, scope: Scope) -> bool:
    if not isinstance(condition, str):
        return bool(condition)
    value = scope.evaluate(condition_source(condition))
    return is_true(value, scope, in_braces=inside_braces(condition) is not None)

"""Converts a rendered value to the type that an argument declares."""

import functools
import re
import types
from typing import Any, Literal, Union, get_args, get_origin

from provisioner.errors import InputError, did_you_mean
from provisioner.language.values import kind_of, one_or_many, to_bool, without_origin
from provisioner.language.words import unquote


@functools.cache
def without_none(kind: Any) -> Any:
    if get_origin(kind) not in (Union, types.UnionType):
        return kind
    others = [option for option in get_args(kind) if option is not type(None)]
    return others[0] if len(others) == 1 else Any


def list_from_text(text: str) -> list[str]:
    """Split `a,b` or `[a, b]`, as typed after -e. The comma in `numpy>=1,<2` or `pkg[a,b]` does not split."""
    inner = text.strip()[1:-1] if re.fullmatch(r"\s*\[.*\]\s*", text, re.DOTALL) else text
    return [unquote(item.strip()) for item in re.split(r",(?!\s*[<>=!~])(?![^\[]*\])", inner) if item.strip()]


def to_text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise InputError(f"must be text, not {kind_of(value)}")
    return str(value)


def to_number(value: Any, kind: type[int] | type[float]) -> int | float:
    try:
        return kind(str(value))
    except ValueError:
        wanted = "a whole number" if kind is int else "a number"
        raise InputError(f"must be {wanted}, not '{value}'") from None


def to_choice(value: Any, choices: tuple[str, ...]) -> str:
    word = str(value).lower() if isinstance(value, bool) else to_text(value)
    if word not in choices:
        raise InputError(f"must be one of {', '.join(choices)}, not '{word}'", fix=did_you_mean(word, choices))
    return word


def coerce(value: Any, declared: Any) -> Any:
    kind = without_none(declared)
    if kind is Any:
        return without_origin(value)
    if get_origin(kind) is Literal:
        return to_choice(value, get_args(kind))
    if get_origin(kind) is list:
        items = list_from_text(value) if isinstance(value, str) else one_or_many(value)
        return [coerce(item, get_args(kind)[0]) for item in items]
    if get_origin(kind) is dict:
        if not isinstance(value, dict):
            raise InputError(f"must be a mapping, not {kind_of(value)}")
        return {str(key): coerce(item, get_args(kind)[1]) for key, item in value.items()}
    if kind is bool:
        if (truth := to_bool(value)) is None:
            raise InputError(f"must be true or false, not '{value}'")
        return truth
    return to_number(value, kind) if kind in (int, float) else to_text(value)


def type_name(declared: Any) -> str:
    kind = without_none(declared)
    if get_origin(kind) is Literal:
        return ", ".join(get_args(kind))
    names = {bool: "true or false", int: "number", float: "number", list: "list", dict: "mapping", Any: "any"}
    return names.get(get_origin(kind) or kind, "text" if kind is str else "path")

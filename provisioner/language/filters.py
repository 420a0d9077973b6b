"""Ansible's filters that Jinja lacks."""

import base64
import hashlib
import itertools
import json
import math
import posixpath
import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import yaml
from jinja2 import Undefined, UndefinedError

from provisioner.errors import InputError
from provisioner.language import limits, regexps
from provisioner.language.values import Written, to_bool


def plain(value: Any) -> Any:
    """The value in built-in types only, for the JSON and YAML writers. A number such as 3.10 becomes text."""
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Written):
        number = float(value) if isinstance(value, float) else int(value)  # type: ignore[call-overload]
        return number if str(number) == value.text else value.text
    return value if value is None or isinstance(value, int | float) else str(value)


def regex_flags(ignorecase: bool = False, multiline: bool = False) -> int:
    return (re.IGNORECASE if ignorecase else 0) | (re.MULTILINE if multiline else 0)


def regex_search(text: Any, pattern: str, *groups: str, **flags: bool) -> Any:
    match = regexps.call(re.search, pattern, str(text), flags=regex_flags(**flags))
    if not match:
        return None
    return [match.expand(group) for group in groups] if groups else match.group()


def regex_replace(text: Any, pattern: str = "", replacement: str = "", count: int = 0, **flags: bool) -> str:
    return regexps.call(re.sub, pattern, str(replacement), str(text), count=count, flags=regex_flags(**flags))


def regex_findall(text: Any, pattern: str, **flags: bool) -> list[Any]:
    return regexps.call(re.findall, pattern, str(text), flags=regex_flags(**flags))


LIST_MERGES: dict[str, Callable[[list[Any], list[Any]], list[Any]]] = {
    "replace": lambda old, new: new,
    "keep": lambda old, new: old,
    "append": lambda old, new: old + new,
    "prepend": lambda old, new: new + old,
    "append_rp": lambda old, new: [item for item in old if item not in new] + new,
    "prepend_rp": lambda old, new: new + [item for item in old if item not in new],
}


def combine(*mappings: Any, recursive: bool = False, list_merge: str = "replace") -> dict[Any, Any]:
    result: dict[Any, Any] = {}
    for mapping in flatten(mappings, levels=1):
        for key, new in mapping.items():
            old = result.get(key)
            if recursive and isinstance(old, dict) and isinstance(new, dict):
                new = combine(old, new, recursive=True, list_merge=list_merge)
            elif isinstance(old, list) and isinstance(new, list):
                new = LIST_MERGES[list_merge](old, new)
            result[key] = new
    return result


def flatten(items: Iterable[Any], levels: int | None = None, skip_nulls: bool = True) -> list[Any]:
    result = []
    for item in items:
        if isinstance(item, list | tuple) and levels != 0:
            result += flatten(item, levels and levels - 1, skip_nulls)
        elif item is not None or not skip_nulls:
            result.append(item)
    return result


def unique(items: Iterable[Any]) -> list[Any]:
    result: list[Any] = []
    for item in items:
        if item not in result:
            result.append(item)
    return result


def ternary(condition: Any, if_true: Any, if_false: Any, if_none: Any = None) -> Any:
    if condition is None and if_none is not None:
        return if_none
    return if_true if condition else if_false


def mandatory(value: Any, msg: str = "") -> Any:
    if isinstance(value, Undefined):
        raise UndefinedError(msg or value._undefined_message)
    return value


def dict2items(mapping: Mapping[Any, Any], key_name: str = "key", value_name: str = "value") -> list[dict[str, Any]]:
    return [{key_name: key, value_name: value} for key, value in mapping.items()]


def items2dict(items: Iterable[Any], key_name: str = "key", value_name: str = "value") -> dict[Any, Any]:
    return {item[key_name]: item[value_name] for item in items}


def to_json(value: Any, **options: Any) -> str:
    return json.dumps(plain(value), **options)


def to_yaml(value: Any, default_flow_style: bool | None = None, **options: Any) -> str:
    options |= {"default_flow_style": default_flow_style, "allow_unicode": True}
    return str(yaml.dump(plain(value), Dumper=yaml.CSafeDumper, **options))


def hash_text(text: Any, kind: str = "sha1") -> str:
    return hashlib.new(kind, str(text).encode(errors="surrogateescape")).hexdigest()


def product(*lists: Any) -> list[list[Any]]:
    factors = [list(items) for items in lists]
    if math.prod(map(len, factors)) > limits.VALUES:
        raise InputError(f"this expands past the limit of {limits.VALUES} values")
    return [list(row) for row in itertools.product(*factors)]


def path_join(parts: Any) -> str:
    return parts if isinstance(parts, str) else posixpath.join(*map(str, parts))


FILTERS: dict[str, Callable[..., Any]] = {
    "regex_search": regex_search,
    "regex_replace": regex_replace,
    "combine": combine,
    "flatten": flatten,
    "ternary": ternary,
    "mandatory": mandatory,
    "dict2items": dict2items,
    "items2dict": items2dict,
    "to_json": to_json,
    "to_yaml": to_yaml,
    "path_join": path_join,
    "bool": lambda value: to_bool(value) is True,
    "basename": lambda path: posixpath.basename(str(path)),
    "dirname": lambda path: posixpath.dirname(str(path)),
    "splitext": lambda path: list(posixpath.splitext(str(path))),
    "split": lambda text, *arguments: str(text).split(*arguments),
    "quote": lambda text: shlex.quote("" if text is None else str(text)),
    "regex_findall": regex_findall,
    "regex_escape": lambda text: re.escape(str(text)),
    "from_json": lambda text: json.loads(str(text)),
    "from_yaml": lambda text: yaml.safe_load(str(text)) if isinstance(text, str | Undefined) else text,
    "to_nice_json": lambda value, **options: to_json(value, **{"indent": 4, "sort_keys": True} | options),
    "to_nice_yaml": lambda value, **options: to_yaml(value, False, **{"indent": 4} | options),
    "b64encode": lambda text: base64.b64encode(str(text).encode(errors="surrogateescape")).decode(),
    "b64decode": lambda text: base64.b64decode(str(text)).decode(errors="surrogateescape"),
    "hash": hash_text,
    "union": lambda first, second: unique([*first, *second]),
    "intersect": lambda first, second: unique(item for item in first if item in second),
    "difference": lambda first, second: unique(item for item in first if item not in second),
    "zip": lambda *lists: [list(row) for row in zip(*lists, strict=False)],
    "product": product,
}

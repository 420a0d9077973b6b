"""Parses `-e`: `key=value`, several of those, a JSON or YAML mapping, or `@file`."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from provisioner.errors import InputError
from provisioner.language.project import Project
from provisioner.language.values import FileMapping, written
from provisioner.language.words import ASSIGNMENT, plain_value, split_words
from provisioner.language.yaml_text import Lines
from provisioner.language.yaml_values import parse_yaml


def parse_assignments(text: str, number: int) -> dict[str, Any]:
    """The variables in `KEY=VALUE` text. `a=1 b=2` sets two, and `a=one two` sets one."""
    words = [ASSIGNMENT.fullmatch(word) for word in split_words(text)]
    assignments = words if len(words) > 1 and all(words) else [ASSIGNMENT.fullmatch(text)]
    if not all(assignments):
        # The text itself is not shown, since it may be a secret.
        raise InputError(f"-e number {number} is not KEY=VALUE, a JSON mapping or @FILE")
    return {match[1]: plain_value(match[2]) for match in assignments if match}


def parse_mapping(text: str, number: int, project: Project) -> Mapping[str, Any]:
    # Not all JSON is YAML: an emoji's two escapes are not.
    with suppress(ValueError, RecursionError):
        return dict(json.loads(text, parse_float=lambda digits: written(float(digits), digits)))
    # Unsafe, since only the project's files hold templates.
    return dict(parse_yaml(f"!unsafe {text.strip()}", Lines(f"-e number {number}", ""), project.decrypt_value))


def parse_extra(given: Sequence[str] | Mapping[str, Any], project: Project) -> Mapping[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    found = FileMapping()
    for number, text in enumerate(given, 1):
        if text.startswith("@"):
            found.absorb(project.load_variables(Path(text[1:]).expanduser()))
        else:
            is_mapping = text.lstrip().startswith("{")
            variables = parse_mapping(text, number, project) if is_mapping else parse_assignments(text, number)
            for name, value in variables.items():
                found.put(name, value, None)
    return found

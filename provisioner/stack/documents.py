"""The JSON files that we write and read back: facts and locks."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from provisioner.errors import InputError, Position
from provisioner.stack.facts import Facts
from provisioner.store import FACTS_FORMAT


def read_document(path: Path, what: str, newest_format: int) -> dict[str, Any]:
    try:
        # A version that was typed as a number keeps its spelling.
        document = json.loads(path.read_bytes(), parse_float=str)
    except json.JSONDecodeError as error:
        raise InputError(f"{what} must be JSON: {error.msg}", position=Position(str(path), error.lineno)) from None
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"can't read {path}: {getattr(error, 'strerror', error)}") from None
    if not isinstance(document, dict) or not isinstance(number := document.get("format"), int):
        raise InputError(f'{path} is not {what}: it has no "format" number')
    if number > newest_format:
        raise InputError(f"{path} has format {number}, which only a newer provision reads")
    return document


@contextmanager
def shaped(path: Path, place: str) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        problem, _, inner = str(error).partition(" - at `$")
        problem = "Expected a version" if "matching regex '^" in problem and "d" in problem else problem
        raise InputError(f"{path}: {place}{inner.rstrip('`')}: {problem}") from None


def read_facts(path: Path) -> dict[str, Facts]:
    """What `facts --json` wrote."""
    document, found = read_document(path, "a facts file", FACTS_FORMAT), {}
    with shaped(path, "hosts"):
        hosts = msgspec.convert(document.get("hosts"), dict[str, Any])
    for name, host in hosts.items():
        with shaped(path, f"hosts.{name}"):
            found[name] = Facts.from_json(host)
    if not found:
        raise InputError(f"{path} lists no hosts")
    return found

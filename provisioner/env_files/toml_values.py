"""TOML text to typed tables."""

import re
import sys
from typing import TypeVar

import msgspec
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from provisioner.env_files.model import Pin
from provisioner.env_files.specifiers import specifier_text
from provisioner.env_files.text_file import TextFile
from provisioner.errors import InputError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

T = TypeVar("T")


class Table(msgspec.Struct, rename="kebab"):
    """A TOML table. Keys that it does not declare are ignored."""


def parse_toml(file: TextFile, kind: type[T]) -> T:
    try:
        return msgspec.convert(tomllib.loads(file.text), kind)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        position = file.at(int(line[1]) if line else file.text.count("\n"))
        raise InputError(f"this is not valid TOML: {error}", position=position) from None
    except msgspec.ValidationError as error:
        key = re.search(r"\.([\w-]+)(?:\[[^]]*\])*`$", str(error))
        position = file.find(rf"^[ \t]*{key[1]}\s*=") if key else file.at(1)
        raise InputError(f"this is not what the format allows: {error}", position=position) from None


def python_pin(requires_python: str, file: TextFile) -> Pin | None:
    position = file.find(r"^[ \t]*requires-python\b")
    try:
        text = specifier_text(SpecifierSet(requires_python))
    except InvalidSpecifier:
        fix = 'Write it like ">=3.10" or "==3.11.*".'
        raise InputError("requires-python is no version specifier", fix=fix, position=position) from None
    return Pin(text, str(position)) if text else None

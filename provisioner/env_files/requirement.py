"""One of pip's requirements: a name with versions, a URL, or a path."""

import os
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from packaging.markers import InvalidMarker, Marker
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from provisioner.env_files.contents import PipPackage
from provisioner.env_files.linux import holds_on_linux
from provisioner.env_files.pip_syntax import ARCHIVE, URL, is_path, split_extras
from provisioner.errors import InputError, Position
from provisioner.stack.wanted import Listed

NAME_AT = re.compile(r"([\w.-]+)\s*(\[[^]]*\])?\s*@\s*(?=[a-zA-Z][\w+]*:|[./])")
MISTAKEN_NAMES = {
    "python": "Remove the line, and set python_version.",
    "pytorch": "On PyPI its name is torch.",
    "cudatoolkit": "Remove the line. The torch that pip installs brings its own CUDA libraries.",
}


def parse_requirement(text: str, position: Position, folders: list[Path], editable: bool = False) -> PipPackage:
    """Read a requirement. A relative path in it starts at the first of `folders` that has it.

    No message quotes `text`, which may hold the value of a variable or a password.
    """
    refuse_dead_urls(text)
    named = NAME_AT.match(text)
    rest = text[named.end() :] if named else text
    is_url = bool(URL.match(rest))
    # A URL may hold a semicolon, so there the marker's has a space beside it.
    place, *markers = re.split(r"\s;|;\s" if is_url else ";", rest, maxsplit=1)
    place, extras = split_extras(place)
    if not (is_url or editable or is_path(place)):
        return from_index(text, position)

    marker = parse_marker(markers[0]) if markers else None
    egg, egg_extras = split_extras(dict(parse_qsl(place.partition("#")[2])).get("egg", ""))
    name = canonicalize_name(named[1] if named else re.split(r"[=<>]", egg)[0])
    package = PipPackage(Listed(text, str(position), editable=editable), position, name, marker=marker, is_direct=True)
    if re.search(r"\s", place) and is_url:
        raise InputError("there is a space in this URL", fix="Put one requirement on each line.")
    if (relative := relative_path(place)) and holds_on_linux(marker) is not False:
        after = (named and named[2]) or extras or egg_extras
        if marker:
            after += f"; {marker}"
        listed = replace(package.listed, text=after, local_path=str(local_project(relative, folders)))
        package = replace(package, listed=listed)
    return with_wheel_name(package, place)


def from_index(text: str, position: Position) -> PipPackage:
    try:
        requirement = Requirement(text)
    except InvalidRequirement as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"this is not a requirement that pip takes: {cause}", fix=likely_fix(text)) from None
    name = canonicalize_name(requirement.name)
    if name in MISTAKEN_NAMES:
        raise InputError(f"{name} is conda's package, and pip can't install it", fix=MISTAKEN_NAMES[name])
    if requirement.url:
        raise InputError("what follows the @ is no URL", fix="Write it like `name @ git+https://git.example/name`.")
    holds_on_linux(requirement.marker)  # so that a bad marker is told by its line
    return PipPackage(Listed(text, str(position)), position, name, requirement.specifier, requirement.marker)


def likely_fix(text: str) -> str:
    if re.match(r"(pip3?|conda|python3?) +(-m +pip +)?install\b", text):
        return "List only the packages, one on each line, without the command."
    if re.match(r"[\w.-]+\s*=[^=]", text):
        return "pip pins a version with ==, and has no build strings."
    return "Write one on each line, like `numpy==1.26.4` or `numpy>=1.24,<2`. A comment starts with a space and #."


def parse_marker(text: str) -> Marker:
    try:
        marker = Marker(text.strip())
    except InvalidMarker:
        fix = "Write it like `; sys_platform == 'linux'`."
        raise InputError("what follows the semicolon is no marker", fix=fix) from None
    holds_on_linux(marker)  # so that a bad marker is told by its line
    return marker


def refuse_dead_urls(text: str) -> None:
    if re.search(r"\bgit://github\.com[/:]", text):
        raise InputError("GitHub no longer serves the git:// protocol", fix="Write git+https://github.com/ instead.")
    if re.search(r"\bgit\+git@", text):
        raise InputError("pip no longer takes git+git@HOST:PATH", fix="Write git+ssh://git@HOST/PATH instead.")


def relative_path(place: str) -> str | None:
    """The relative path that this is, also when it is written as `file:PATH`. None for a URL or an absolute path."""
    if re.match(r"file:(//(?=\.)|(?!/))", place):
        return unquote(re.sub(r"^file:(//)?|#.*", "", place))
    return None if URL.match(place) or place.startswith("/") else place


def local_project(relative: str, folders: list[Path]) -> Path:
    """The folder, wheel or sdist on the controller that a relative path names."""
    found = [folder / relative for folder in folders if os.path.exists(folder / relative)]
    if not found:
        fix = "A relative path starts at the file's folder. For a submodule, run `git submodule update --init`."
        raise InputError("this path does not exist on the controller", fix=fix)
    for path in found:
        is_archive = path.is_file() and ARCHIVE.search(path.name)
        if is_archive or (path / "setup.py").is_file() or (path / "pyproject.toml").is_file():
            return path.resolve()
    if found[0].is_file():
        raise InputError("this file is neither a wheel nor an sdist", fix="To include a list, put -r before it.")
    fix = "If it is a submodule, run `git submodule update --init --recursive`."
    raise InputError("this folder has no setup.py or pyproject.toml", fix=fix)


def with_wheel_name(package: PipPackage, place: str) -> PipPackage:
    """The package with the name and version in its file's name, if it is a wheel."""
    file_name = unquote(re.split(r"[?#]", place)[0].rpartition("/")[2])
    if not file_name.endswith(".whl"):
        return package
    try:
        name, version, _, tags = parse_wheel_filename(file_name)
    except InvalidWheelFilename:
        raise InputError("this is not a wheel's file name", fix="Give it the name that it was built with.") from None
    if package.marker is None and all(tag.platform.startswith(("win", "macosx")) for tag in tags):
        raise InputError("this wheel is for Windows or macOS", fix="Name the wheel for Linux, or only the package.")
    return replace(package, name=name, specifier=SpecifierSet(f"=={version}"))

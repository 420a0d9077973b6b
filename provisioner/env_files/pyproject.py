"""pyproject.toml: a project's dependencies, with uv's sources, or as its uv.lock has them."""

import re
from typing import Any

from msgspec import field
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from provisioner.env_files.contents import Contents, Index
from provisioner.env_files.linux import holds_on_linux
from provisioner.env_files.pip_options import add_index
from provisioner.env_files.requirement import parse_marker, parse_requirement
from provisioner.env_files.requirements_txt import read_requirements
from provisioner.env_files.text_file import TextFile
from provisioner.env_files.toml_values import Table, parse_toml, python_pin
from provisioner.env_files.uv_lock import RELOCK, check_is_current, read_uv_lock
from provisioner.errors import InputError, Position


class Project(Table):
    name: str = ""
    requires_python: str = ""
    dependencies: tuple[str, ...] = ()
    dynamic: tuple[str, ...] = ()


class UvSource(Table):
    index: str = ""
    git: str = ""
    rev: str = ""
    tag: str = ""
    branch: str = ""
    url: str = ""
    subdirectory: str = ""
    path: str = ""
    editable: bool = False
    marker: str = ""
    extra: str = ""
    group: str = ""


class UvIndex(Table):
    url: str
    name: str = ""
    explicit: bool = False
    default: bool = False
    format: str = "simple"


class Uv(Table):
    sources: dict[str, UvSource | list[UvSource]] = field(default_factory=dict)
    index: tuple[UvIndex, ...] = ()
    index_url: str = ""
    extra_index_url: tuple[str, ...] = ()
    find_links: tuple[str, ...] = ()
    constraint_dependencies: tuple[str, ...] = ()
    override_dependencies: tuple[Any, ...] = ()
    exclude_dependencies: tuple[Any, ...] = ()


class DynamicFiles(Table):
    file: str | list[str] = field(default_factory=list)


class SetuptoolsDynamic(Table):
    dependencies: DynamicFiles = field(default_factory=DynamicFiles)


class Setuptools(Table):
    dynamic: SetuptoolsDynamic = field(default_factory=SetuptoolsDynamic)


class Tools(Table):
    setuptools: Setuptools = field(default_factory=Setuptools)
    uv: Uv = field(default_factory=Uv)
    poetry: dict[str, Any] = field(default_factory=dict)


class Pyproject(Table):
    project: Project | None = None
    tool: Tools = field(default_factory=Tools)


def read_pyproject(file: TextFile, contents: Contents) -> None:
    document = parse_toml(file, Pyproject)
    project = document.project
    if "dependencies" in document.tool.poetry and not (project and project.dependencies):
        fix = "Run `poetry export -o requirements.txt`, and name that file."
        raise InputError("the dependencies are in Poetry's own form", fix=fix, position=file.find(r"^\[tool\.poetry"))
    if project is None:
        fix = "Name a requirements file instead. One with the line `-e .` installs the project and its dependencies."
        raise InputError("this file has no [project] table", fix=fix, position=file.at(1))
    with contents.problems.collect():
        contents.requires_python = python_pin(project.requires_python, file)

    is_dynamic = "dependencies" in project.dynamic
    dependencies = parse_dependencies(project, file, contents)
    lock_path = file.path.with_name("uv.lock")
    if lock_path.exists() and file.path.name == "pyproject.toml":
        lock = TextFile.read(lock_path, lock_path.name)
        contents.problems.raise_any()
        if not is_dynamic:
            check_is_current(lock, project.name, dependencies, contents)
        with contents.problems.collect():
            read_uv_lock(lock, contents)
    elif is_dynamic and (names := document.tool.setuptools.dynamic.dependencies.file):
        for name in [names] if isinstance(names, str) else names:
            with contents.problems.collect(position_of(name, file)):
                read_requirements(TextFile.read(file.path.parent / name, name), contents)
    elif is_dynamic:
        fix = "Name the requirements file that they come from, or run `uv lock` in the project's folder."
        raise InputError("only a build can tell these dependencies", fix=fix, position=file.find(r"^[ \t]*dynamic\b"))
    else:
        if "source" in document.tool.poetry:
            position = file.find(r"^\[+tool\.poetry\.source")
            contents.warn(position, "Poetry's sources are ignored. `poetry export` writes a file that has them.")
        add_uv_settings(document.tool.uv, file, contents)
        for requirement, position in dependencies:
            with contents.problems.collect(position):
                add_dependency(requirement, position, document.tool.uv, file, contents)


def position_of(value: str, file: TextFile) -> Position:
    """The line of a string. Its marker is not searched for, since the quotes in that may be escaped."""
    quoted = rf"""^[^#\n]*["']{re.escape(value.partition(";")[0])}"""
    return file.search(rf"""^[^#\n]*["']{re.escape(value)}["']""") or file.find(quoted)


def parse_dependencies(project: Project, file: TextFile, contents: Contents) -> list[tuple[Requirement, Position]]:
    dependencies = []
    for text in project.dependencies:
        position = position_of(text, file)
        with contents.problems.collect(position):
            try:
                dependencies.append((Requirement(text), position))
            except InvalidRequirement as error:
                fix = 'Write it like "numpy>=1.24" or "name @ URL".'
                raise InputError(f"this is not a requirement: {str(error).splitlines()[0]}", fix=fix) from None
    return dependencies


def add_uv_settings(uv: Uv, file: TextFile, contents: Contents) -> None:
    if uv.override_dependencies or uv.exclude_dependencies:
        position = file.find(r"^[ \t]*(override|exclude)-dependencies")
        contents.problems.errors.append(InputError("this counts only through uv.lock", fix=RELOCK, position=position))
    indexes = [index_of(each, file) for each in uv.index if not each.explicit]
    if uv.index_url:
        indexes.append(Index("index-url", uv.index_url, position_of(uv.index_url, file)))
    indexes += [Index("extra-index-url", url, position_of(url, file)) for url in uv.extra_index_url]
    indexes += [Index("find-links", url, position_of(url, file)) for url in uv.find_links]
    for index in indexes:
        with contents.problems.collect(index.position):
            add_index(index, contents)
    for text in uv.constraint_dependencies:
        position = position_of(text, file)
        with contents.problems.collect(position):
            contents.constraints.append(parse_requirement(text, position, [contents.folder]))


def index_of(index: UvIndex, file: TextFile) -> Index:
    position = position_of(index.url, file)
    if index.format == "flat":
        return Index("find-links", index.url, position)
    return Index("index-url" if index.default else "extra-index-url", index.url, position)


def sources_for_linux(name: str, uv: Uv) -> list[UvSource]:
    """A package's entries in [tool.uv.sources], but for those of extras, groups and other systems."""
    sources: list[UvSource] = []
    for key, value in uv.sources.items():
        if canonicalize_name(key) == canonicalize_name(name):
            sources += value if isinstance(value, list) else [value]
    return [each for each in sources if not each.extra and not each.group and applies(each) is not False]


def applies(source: UvSource) -> bool | None:
    return holds_on_linux(parse_marker(source.marker)) if source.marker else True


def add_dependency(requirement: Requirement, position: Position, uv: Uv, file: TextFile, contents: Contents) -> None:
    text, editable = str(requirement), False
    for source in sources_for_linux(requirement.name, uv):
        if source.index:
            named = [index for index in uv.index if index.name == source.index]
            if not named:
                raise InputError(f"there is no index '{source.index}'", fix="Add a [[tool.uv.index]] with that name.")
            add_index(index_of(named[0], file), contents)
        elif applies(source) and (source.git or source.url or source.path):
            extras = f"[{','.join(sorted(requirement.extras))}]" if requirement.extras else ""
            marker = f" ; {requirement.marker}" if requirement.marker else ""
            text, editable = f"{requirement.name}{extras} @ {location_of(source)}{marker}", source.editable
        else:
            raise InputError(f"the source of {requirement.name} counts only through uv.lock", fix=RELOCK)
    contents.pip.append(parse_requirement(text, position, [contents.folder], editable))


def location_of(source: UvSource) -> str:
    """A source's place, as it follows the @ of a requirement."""
    if source.path:
        return f"file://{source.path}" if source.path.startswith("/") else f"./{source.path}"
    url = source.url or f"git+{source.git.removeprefix('git+')}"
    if ref := source.rev or source.tag or source.branch:
        url += f"@{ref}"
    return f"{url}#subdirectory={source.subdirectory}" if source.subdirectory else url

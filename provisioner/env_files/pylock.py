"""pylock.toml, Python's standard lock file: https://packaging.python.org/specifications/pylock-toml/"""

import re
from dataclasses import replace

from provisioner.env_files.contents import Contents, Index
from provisioner.env_files.linux import holds_on_linux
from provisioner.env_files.pip_options import add_index
from provisioner.env_files.requirement import parse_marker, parse_requirement
from provisioner.env_files.text_file import TextFile
from provisioner.env_files.toml_values import Table, parse_toml, python_pin
from provisioner.errors import InputError, Position

PYPI = re.compile(r"https://pypi\.(python\.)?org/simple/?")
GROUP_TEST = re.compile(r"""["']([\w.-]+)["']\s+(not\s+)?in\s+(extras|dependency_groups)\b""")


class Source(Table):
    """A package's wheel, sdist, archive, directory or repository."""

    url: str = ""
    path: str = ""
    hashes: dict[str, str] | None = None
    subdirectory: str = ""
    editable: bool = False
    type: str = "git"
    commit_id: str = ""


class Package(Table):
    name: str
    version: str = ""
    marker: str = ""
    index: str = ""
    wheels: tuple[Source, ...] = ()
    sdist: Source | None = None
    archive: Source | None = None
    directory: Source | None = None
    vcs: Source | None = None

    @property
    def files(self) -> list[Source]:
        return [file for file in (*self.wheels, self.sdist, self.archive) if file]


class Lock(Table):
    lock_version: str
    packages: tuple[Package, ...] = ()
    requires_python: str = ""
    environments: tuple[str, ...] = ()
    default_groups: tuple[str, ...] = ()


def read_pylock(file: TextFile, contents: Contents) -> None:
    lock = parse_toml(file, Lock)
    if lock.lock_version.partition(".")[0] != "1":
        message = f"lock-version {lock.lock_version} is not supported"
        raise InputError(message, fix="Export the lock as version 1.", position=file.find("^lock-version"))
    with contents.problems.collect():
        contents.requires_python = python_pin(lock.requires_python, file)
    add_locked(lock, file, contents)


def add_locked(lock: Lock, file: TextFile, contents: Contents) -> None:
    """Add a lock's packages, each with the line that it has in `file`."""
    with contents.problems.collect(file.find("^(environments|supported-markers)")):
        if lock.environments and all(holds_on_linux(parse_marker(each)) is False for each in lock.environments):
            raise InputError("this lock is not for Linux", fix="Make it again, for Linux.")
    for package in lock.packages:
        name = rf"""^name\s*=\s*["']{re.escape(package.name)}["']"""
        position = file.search(rf'{name}\s+version = "{re.escape(package.version)}"') or file.find(name)
        with contents.problems.collect(position):
            add_package(package, without_groups(package.marker, lock.default_groups), position, contents)


def without_groups(marker: str, default_groups: tuple[str, ...]) -> str:
    """The marker for no extras and the default groups. Only a lock may test those, so each test becomes a constant."""

    def constant(test: re.Match[str]) -> str:
        is_in = test[3] == "dependency_groups" and test[1] in default_groups
        holds = not is_in if test[2] else is_in
        return "python_version >= '0'" if holds else "python_version < '0'"

    return GROUP_TEST.sub(constant, marker)


def add_package(package: Package, marker: str, position: Position, contents: Contents) -> None:
    if marker and holds_on_linux(parse_marker(marker)) is False:
        return
    text = requirement_of(package)
    if marker:
        text += f" ; {marker}"
    editable = bool(package.directory and package.directory.editable)
    found = parse_requirement(text, position, [contents.folder], editable)
    contents.pip.append(replace(found, listed=replace(found.listed, hashes=hashes_of(package))))
    if package.index and not PYPI.fullmatch(package.index):
        add_index(Index("extra-index-url", package.index, position), contents)


def requirement_of(package: Package) -> str:
    """The package as a requirements file would name it."""
    source = package.vcs or package.directory or package.archive
    if not source and len(package.files) == 1 and not (package.version and package.files[0].url):
        source = package.files[0]
    if not source:
        if not package.version:
            raise InputError(f"{package.name} has neither a version nor a source", fix="Make the lock again.")
        return f"{package.name}=={package.version}"
    if package.vcs and not source.url:
        raise InputError(f"{package.name} is from a repository with no URL", fix="Lock it by its URL or as a folder.")
    if source.url:
        url = f"{source.type}+{source.url}@{source.commit_id}" if package.vcs else source.url
        fragment = f"#subdirectory={source.subdirectory}" if source.subdirectory else ""
        return f"{package.name} @ {url}{fragment}"
    path = f"{source.path}/{source.subdirectory}" if package.directory and source.subdirectory else source.path
    return f"{package.name} @ file://{path}" if path.startswith("/") else f"{package.name} @ ./{path}"


def hashes_of(package: Package) -> tuple[str, ...]:
    """A hash for each of its files. If one file has none there are none, or that file could not be installed."""
    hashes = []
    for file in package.files:
        known = {name: digest for name, digest in (file.hashes or {}).items() if name in ("sha256", "sha384", "sha512")}
        if not known:
            return ()
        hashes += [f"{name}:{digest}" for name, digest in known.items()]
    return tuple(hashes)

"""The tables in data/. Each file's header says what its columns mean."""

import functools
import re
from dataclasses import dataclass, field, replace
from importlib import resources
from typing import Any, TypeVar

import yaml

from provisioner.errors import InputError, Position
from provisioner.stack.versions import numbers, older, series

Row = TypeVar("Row")


@dataclass(frozen=True)
class Cuda:
    version: str
    driver: str
    floor: str
    gcc: list[str]
    capability: list[str]
    channel: str | None = None
    conda_gcc: str | None = None
    runfile: str | None = None


@dataclass(frozen=True)
class Torch:
    version: str
    releases: dict[str, str]
    python: list[str]
    cuda: list[str]
    pypi: str
    conda_forge: list[str] = field(default_factory=list)
    glibc: str = "2.17"
    glibc_for: dict[str, str] = field(default_factory=dict)
    gcc: str = "4.9"
    oldest_gpu: dict[str, str] = field(default_factory=dict)
    needs: list[str] = field(default_factory=list)
    unproven: bool = False

    @property
    def in_pytorch_channel(self) -> bool:
        return older(self.version, "2.6")


@dataclass(frozen=True)
class Architecture:
    capability: str
    since: str
    names: list[str]


@dataclass(frozen=True)
class ApexRef:
    ref: str
    torch: str
    also: list[str] = field(default_factory=list)
    tested_from: str | None = None
    last_torch: str | None = None
    last_cuda_ext: str | None = None
    last_cuda: str | None = None
    python: str | None = None
    amp: bool = False


@dataclass(frozen=True)
class ApexExtension:
    name: str
    modules: list[str] = field(default_factory=list)
    submodules: bool = False
    requires: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Installer:
    source: str
    platform: str
    url: str
    sha256: str | None = None


FILES: dict[type, str] = {Cuda: "cuda", Torch: "torch", Architecture: "gpus", ApexRef: "apex", Installer: "installers"}
FILES[ApexExtension] = "apex_extensions"


@functools.cache
def load(kind: type) -> list[Any]:
    path, line = resources.files("provisioner.stack") / "data" / f"{FILES[kind]}.yaml", 0
    try:
        # The base loader keeps every value as text, so that 2.10 stays 2.10.
        loader, found = yaml.CBaseLoader(path.read_text()), []
        for node in loader.get_single_node().value:  # type: ignore[union-attr]
            line = node.start_mark.line
            cells = loader.construct_object(node, deep=True)
            found.append(
                kind(**{name: {"true": True, "false": False}.get(str(cell), cell) for name, cell in cells.items()})
            )
    except (yaml.MarkedYAMLError, TypeError, AttributeError) as error:
        line = error.problem_mark.line if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark else line
        raise InputError(f"this table can't be read: {error}", position=Position(str(path), line + 1)) from None
    return found


def rows(kind: type[Row]) -> list[Row]:
    return load(kind)  # type: ignore[arg-type]


def is_newer(kind: type[Cuda] | type[Torch], version: str) -> bool:
    table: type = kind
    return older(load(table)[-1].version, version)


@functools.cache
def nearest(kind: type, version: str) -> Any:
    """The row for a version, or else the closest one below it."""
    below = [row for row in load(kind) if numbers(row.version) <= numbers(series(version))]
    return below[-1] if below else load(kind)[0]


@functools.cache
def cuda_row(version: str) -> Cuda:
    row: Cuda = nearest(Cuda, version)
    if row.version == series(version):
        return row
    # A toolkit newer than the table is taken to follow the last one; one that falls in a gap does not exist.
    return row if is_newer(Cuda, version) else replace(row, channel=None, runfile=None)


def torch_row(version: str) -> Torch:
    row: Torch = nearest(Torch, version)
    return row


@functools.cache
def apex_row(ref: str) -> ApexRef | None:
    def names(row: ApexRef) -> bool:
        return any(
            ref == name or (len(name) == 40 and len(ref) >= 7 and name.startswith(ref)) for name in (row.ref, *row.also)
        )

    return next(filter(names, rows(ApexRef)), None)


def apex_extension(name: str) -> ApexExtension:
    """A flag newer than the table is passed on; the checkout says whether it exists."""
    return next((row for row in rows(ApexExtension) if row.name == name), ApexExtension(name))


@functools.cache
def capability_of(gpu_name: str) -> str | None:
    for row in reversed(rows(Architecture)):
        if any(re.search(rf"(?<!\w){pattern}(?!\w)", gpu_name, re.IGNORECASE) for pattern in row.names):
            return row.capability
    return None

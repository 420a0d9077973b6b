"""An interpreter and its packages."""

import json
import posixpath
from dataclasses import field
from typing import Any

from packaging.utils import canonicalize_name

from provisioner.errors import TaskError
from provisioner.frozen import frozen
from provisioner.probes.scripts import ask, source_of
from provisioner.remote.probe import Probe, gather, outcome_of
from provisioner.remote.reads import Stat
from provisioner.stack.recipes import package_recipes
from provisioner.stack.versions import CPU, series
from provisioner.store import UNFINISHED


@frozen
class Distribution:
    name: str
    version: str
    installer: str
    origin: str
    commit: str  # if pip took it from version control
    receipt: dict[str, Any] | None  # if we built it
    whole: bool  # no file of one that we built is gone, nor the folder of any other
    metadata: str = ""  # the path of its dist-info or egg-info
    requires: list[str] = field(default_factory=list)
    sha256: str = ""  # of the file at its origin, if pip recorded that
    subdirectory: str = ""  # of its origin
    editable: bool = False

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.metadata)


@frozen
class InstalledTorch:
    version: str
    cuda: str  # major.minor, or CPU
    folder: str
    cxx11_abi: bool | None


@frozen
class Python:
    path: str
    version: str
    prefix: str
    is_venv: bool
    site: str
    abi: str
    distributions: dict[str, Distribution]
    torch: InstalledTorch | None
    strays: dict[str, str]
    marker_values: dict[str, str] = field(default_factory=dict)  # such as sys_platform
    has_pip: bool = True  # the module, whatever the metadata says
    has_unfinished_install: bool = False  # one of ours is running, or was killed
    folders_first: list[str] = field(default_factory=list)  # on sys.path, before the one that is installed into
    is_externally_managed: bool = False  # PEP 668

    @property
    def bin(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def built(self) -> list[Distribution]:
        return [found for found in self.distributions.values() if found.receipt]

    def receipt_of(self, name: str) -> dict[str, Any]:
        found = self.distributions.get(name)
        return (found and found.receipt) or {}

    def version_of(self, name: str) -> str | None:
        found = self.distributions.get(canonicalize_name(name))
        return found.version if found else None


def cuda_series(torch_cuda: str | None) -> str:
    return series(torch_cuda) if torch_cuda else CPU


def parse_receipt(text: str) -> dict[str, Any] | None:
    try:
        return dict(json.loads(text))
    except ValueError:
        return None


def by_name(described: list[dict[str, Any]]) -> dict[str, Distribution]:
    # Reversed, so that the first on sys.path wins, as it does on import.
    listed = [found | {"receipt": parse_receipt(found["receipt"])} for found in reversed(described)]
    return {str(canonicalize_name(found["name"])): Distribution(**found) for found in listed if found["name"]}


def parse(path: str, answer: dict[str, Any]) -> Python:
    torch = answer["torch"]
    if torch and "__version__" in torch:
        torch = InstalledTorch(
            torch["__version__"], cuda_series(torch.get("cuda")), torch["folder"], torch.get("cxx11_abi")
        )
    else:
        torch = None
    answer.update(path=path, distributions=by_name(answer["distributions"]), torch=torch)
    return Python(**answer)


def read_python(path: str) -> Probe[Python | None]:
    """None if there is no such interpreter."""
    watched = ["torch", *(recipe.imports for recipe in package_recipes() if recipe.imports and recipe.source)]
    asked = ask(path, source_of(__package__, "describe_python"), [UNFINISHED, watched])
    file, answer = yield from gather(Stat(path), outcome_of(asked))
    if file and isinstance(answer, TaskError):
        raise answer
    return parse(path, answer) if file else None

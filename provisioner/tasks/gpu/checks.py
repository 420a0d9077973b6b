"""What is checked of the version and source variables before any host is touched."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from provisioner.builder.hooks.pytorch import parse_options
from provisioner.builder.source import is_url
from provisioner.errors import Undetermined, did_you_mean
from provisioner.language.project import not_found, search
from provisioner.language.scope import Scope
from provisioner.tasks.base import InputError

SLURM = "slurm"
AUTO = "auto"
ARCHITECTURE = r"\d+\.\d[af]?(\+PTX)?"


def shaped(pattern: str, what: str) -> Callable[..., None]:
    def check(value: str | list[str], *_: object) -> None:
        for text in [value] if isinstance(value, str) else value:
            if text != AUTO and not re.fullmatch(pattern, text):
                raise InputError(f"'{text}' is not {what}")

    return check


check_torch = shaped(r"\d+\.\d+(\.\d+)?", "a torch version, such as 2.5.1; the CUDA build goes in cuda_version")
check_cuda = shaped(r"cpu|\d+\.\d+(\.\d+)?", "a CUDA version, such as 12.4, or cpu")
check_architectures = shaped(rf"{ARCHITECTURE}([; ]+{ARCHITECTURE})*", "a list of architectures, such as 8.0;9.0+PTX")
check_jobs = shaped(r"[1-9]\d*", "a number of jobs")
check_place = shaped(r"system|conda|[/~$].*", "auto, system, conda or a path")


def split_architectures(entries: list[str]) -> tuple[str, ...]:
    return tuple(name for entry in entries for name in re.split(r"[; ]+", entry) if name != AUTO)


def source_folder(repo: str, scope: Scope) -> Path:
    """The folder at this path as typed, or else beside the playbook."""
    places = [Path(repo).expanduser(), *search(repo, scope.folders, "files")]
    if folder := next((place for place in places if repo and place.is_dir()), None):
        return folder.resolve()
    error = not_found(places[0], "folder")
    error.fix = error.fix or "A plain path is a folder on this machine; for one on the host, write file:///PATH."
    raise error


def check_source(repo: str, _: Mapping[str, Any], scope: Scope) -> None:
    if not is_url(repo):
        source_folder(repo, scope)


def check_options(options: Any, *_: object) -> None:
    parse_options(options)


def check_builder(name: str, _: Mapping[str, Any], scope: Scope) -> None:
    with suppress(Undetermined):
        hosts = scope.need("ansible_play_hosts_all")
        if name and name not in (SLURM, *hosts):
            fix = did_you_mean(name, [SLURM, *hosts]) or "It must be a host of the play, and within -l."
            raise InputError(f"build_on is '{name}', which is neither `slurm` nor a host of this run", fix=fix)


def check_names(variables: Mapping[str, str], *_: object) -> None:
    for name in variables:
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            raise InputError(f"'{name}' can't be the name of an environment variable")

"""The variable `env_file`: finding the file, reading it once, and the name that it gives the environment."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from provisioner.env_files import read_env_file
from provisioner.env_files.model import EnvFile
from provisioner.language.project import Project, not_found, search
from provisioner.language.scope import Scope
from provisioner.tasks.base import InputError
from provisioner.tasks.conda.settings import DEFAULT_ENV, check_env_name


class ImpliedName(str):
    """A value of `env_name` that preflight set. The next play's preflight must not take it for the user's."""


@functools.lru_cache(maxsize=64)
def read_once(path: Path, project: Project) -> EnvFile:
    """The file as this run first read it, so that every host gets the same."""
    file = read_env_file(path)
    indexes = file.wanted.indexes
    urls = [indexes.index_url, file.torch_index_url, *indexes.extra_index_urls, *indexes.find_links]
    urls += [*file.wanted.channels, *(listed.text for listed in (*file.wanted.conda, *file.wanted.python))]
    project.secrets.add_from_urls([url for url in urls if url])
    return file


def load_env_file(name: str, scope: Scope) -> EnvFile:
    """The file at this path as typed, or else beside the playbook."""
    places = [Path(name).expanduser(), *search(name, scope.folders, "files")]
    if path := next((place for place in places if place.is_file()), None):
        return read_once(path, scope.project)
    if places[0].is_dir():
        raise InputError(f"env_file is the folder {name}", fix="Name the file in it, such as environment.yml.")
    raise not_found(places[0])


def check_env_file(name: str, _: Mapping[str, Any], scope: Scope) -> None:
    if name:
        load_env_file(name, scope)


def is_implied(variables: Mapping[str, Any]) -> bool:
    return "env_name" in variables and isinstance(variables["env_name"], ImpliedName)


def environment_name(argument: str, file: EnvFile | None, scope: Scope) -> str:
    """The user's `env_name`, or else the file's name. An ImpliedName must be set as the variable for later tasks."""
    users = Scope([layer for layer in scope.layers if not is_implied(layer)], scope.project, scope.folders)
    was_implied = len(users.layers) < len(scope.layers) and isinstance(scope.raw("env_name"), ImpliedName)
    unset = scope.raw("env_name") if was_implied else DEFAULT_ENV
    if argument not in ("", unset):  # the task has an argument of its own, or the variable has a value
        return argument
    if users_name := "env_name" in users and users.need("env_name"):
        return ImpliedName(users_name) if was_implied else str(users_name)
    if file and file.name:
        try:
            check_env_name(file.name)
        except InputError as error:
            raise InputError(f"{file.path}: {error.message}", fix="Name it with -e env_name=NAME.") from None
        return ImpliedName(file.name)
    return ImpliedName(DEFAULT_ENV) if was_implied else DEFAULT_ENV

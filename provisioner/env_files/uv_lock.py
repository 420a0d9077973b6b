"""uv.lock. Its format is uv's own, so uv exports it as a pylock.toml."""

import subprocess
from dataclasses import replace

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from provisioner.env_files.contents import Contents
from provisioner.env_files.pylock import Lock, add_locked
from provisioner.env_files.text_file import TextFile
from provisioner.env_files.toml_values import Table, parse_toml
from provisioner.errors import InputError, Position
from provisioner.language.urls import mask

# With --frozen uv only reads the lock: it resolves nothing, builds nothing and needs no Python.
EXPORT = (
    *("export", "--format=pylock.toml", "--frozen", "--offline", "--no-config", "--no-cache"),
    *("--no-python-downloads", "--no-default-groups", "--no-emit-project"),
)
RELOCK = "Run `uv lock` in the project's folder."


class Dependency(Table):
    name: str
    specifier: str = ""
    marker: str = ""


class Metadata(Table):
    requires_dist: tuple[Dependency, ...] = ()


class Package(Table):
    name: str
    metadata: Metadata | None = None


class UvLock(Table):
    package: tuple[Package, ...] = ()


def read_uv_lock(file: TextFile, contents: Contents) -> None:
    # The environment is empty, since UV_ variables would change what is exported.
    done = subprocess.run(
        [find_uv_bin(), *EXPORT], cwd=contents.folder, env={}, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode != 0:
        message = f"uv can't export this lock: {mask(done.stderr.strip(), '***')}"
        raise InputError(message, fix=RELOCK, position=file.at(1))
    add_locked(parse_toml(replace(file, text=done.stdout), Lock), file, contents)


def check_is_current(
    file: TextFile, project: str, dependencies: list[tuple[Requirement, Position]], contents: Contents
) -> None:
    """Refuse a lock that was made for other dependencies. uv's own check of that may build the project."""
    locked: list[Dependency] = []
    for package in parse_toml(file, UvLock).package:
        if package.name == canonicalize_name(project) and package.metadata:
            locked += package.metadata.requires_dist
    for requirement, position in dependencies:
        specifiers = [each.specifier for each in locked if each.name == canonicalize_name(requirement.name)]
        # uv records no specifier for a package from a URL or a path.
        if not any(text == "" or SpecifierSet(text) == requirement.specifier for text in specifiers):
            error = InputError("uv.lock was not made for this requirement", fix=RELOCK, position=position)
            contents.problems.errors.append(error)
    names = {canonicalize_name(requirement.name) for requirement, _ in dependencies}
    for each in locked:
        if each.name not in names and "extra" not in each.marker:
            message = f"the project no longer depends on {each.name}"
            position = file.find(f'^name = "{each.name}"')
            contents.problems.errors.append(InputError(message, fix=RELOCK, position=position))

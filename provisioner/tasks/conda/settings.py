"""The arguments that say which environment, shared by the tasks that work in one."""

import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from provisioner.environments.generations import take_step
from provisioner.errors import Unreachable
from provisioner.frozen import frozen
from provisioner.probes.environment import Place, locate, locate_and_read, switched_meanwhile
from provisioner.probes.generations import NextGeneration, number_of
from provisioner.probes.python import Python, read_python
from provisioner.probes.users import read_users
from provisioner.remote.reads import Stat
from provisioner.tasks.arguments import declare
from provisioner.tasks.base import Context, Host, HostPath, InputError, Missing, Probe, State, TaskError, arg, gather
from provisioner.tasks.conda.channels import HasConda, UsesChannels
from provisioner.tasks.parts import Part
from provisioner.tasks.paths import is_on_branch, is_within

T = TypeVar("T")
DEFAULT_ENV = "pytorch"


def check_env_name(name: str, *_: object) -> None:
    if name and not re.fullmatch(r"/\S+|[^\s/:#.-][^\s/:#]*", name):
        raise InputError(f"'{name}' can't be the name of a conda environment", fix="Use no spaces, '/', ':' or '#'.")


ENV_NAME = declare("env_name", "The conda environment.", DEFAULT_ENV, check_env_name)


@frozen(kw_only=True)
class InEnvironment(HasConda):
    env_name: str = arg(**ENV_NAME)
    env_python: HostPath | None = arg("An existing interpreter, to use in place of conda.", None, variable="env_python")

    def place(self, context: Context) -> Probe[Place]:
        name, coming = self.env_name or DEFAULT_ENV, context.earlier(NextGeneration)
        return locate(context.account, self.conda_prefix, name, self.env_python, coming)

    def read_there(self, context: Context, read: Callable[[Place], Probe[T]]) -> Probe[tuple[Place, T]]:
        name, coming = self.env_name or DEFAULT_ENV, context.earlier(NextGeneration)
        return locate_and_read(context.account, self.conda_prefix, name, self.env_python, coming, read)

    def may_create(self, path: str) -> bool:
        """What is in its environment, and in our own folders and prefixes."""
        if any(part.startswith("provision") for part in path.split("/")):
            return True
        if self.env_python:
            return is_within(path, posixpath.dirname(posixpath.dirname(self.env_python)))
        name = self.env_name or DEFAULT_ENV
        if name.startswith("/"):
            return is_on_branch(path, name)
        # Which conda has it, and in which of its folders, is not known here.
        return name == "base" or name in path.split("/") or path.endswith("/envs")

    def environment(self, context: Context) -> Probe[tuple[Place, Python]]:
        place = yield from self.place(context)
        if python := (yield from read_python(place.interpreter)):
            return place, python
        raise no_environment(place)


def no_environment(place: Place) -> Missing:
    if not place.conda:
        return Missing(f"there is no Python at {place.interpreter}", fix="Check env_python.", path=place.interpreter)
    message = f'there is no conda environment "{place.name}" at {place.prefix}'
    fix = "conda.yaml or the conda_env task makes it."
    return Missing(message, made_by=Part.PYTHON, fix=fix, path=place.interpreter)


@frozen(kw_only=True)
class WritesEnvironment(InEnvironment):
    def has_changes(self, context: Context, host: Host) -> bool:
        planned = self.plan(host.read(self.inspect(context))) if isinstance(self, State) else []
        return any(not (change.incidental or change.spares_environment) for change in planned)

    def make_room(self, context: Context, host: Host) -> NextGeneration | None:
        """Makes the next generation, if this run has one and it is not there yet."""
        coming = context.earlier(NextGeneration)
        if not (coming and coming.link):
            return None
        place = host.read(self.place(context))
        if not (place.generations and place.generations.link == coming.link):
            return None
        if place.is_copied_first:
            refuse_if_anothers(host, place, place.prefix)
            host.progress("making the next generation")
            take_step(host, coming, "make")
            if coming.current:
                host.notes.append(f"in generation {number_of(coming.path)}, a copy of {number_of(coming.current)}")
        made = place.generations.at(coming.path)
        # Another run has switched to it, so it may be in use, and this run can only find its work done.
        if made and made.state == "verified" and self.has_changes(context, host):
            raise switched_meanwhile(place)
        # Also where it was there: another run may have made it since the task planned its changes for the current one.
        return replace(coming, is_made=True)


@frozen(kw_only=True)
class ChangesEnvironment(WritesEnvironment, UsesChannels):
    allow_in_use: bool = arg(
        "Replace packages of an environment without generations even while a process runs from it.",
        False,
        variable="allow_in_use",
    )

    def in_use(self, host: Host, place: Place, python: Python | None = None) -> TaskError | None:
        """The error for a change that replaces something, if a process runs from it. Raises if it can't be written."""
        # The prefix of a system's Python is /usr, which every process uses.
        folder = python.site if python and place.prefix in ("/", "/usr", "/usr/local") else place.prefix
        refuse_if_anothers(host, place, folder)
        if self.allow_in_use or place.is_copied_first:
            return None
        if users := users_on(host, folder):
            return in_use_error(place, users, "")
        for name in host.peers.sharers:
            with suppress(Unreachable):
                if (other := host.peer(name)) and (users := users_on(other, folder)):
                    return in_use_error(place, users, f" on {name}")
        return None

    def refuse_if_in_use(self, host: Host, place: Place, python: Python | None = None) -> None:
        if error := self.in_use(host, place, python):
            raise error


def refuse_if_anothers(host: Host, place: Place, folder: str) -> None:
    found, is_venv = host.read(gather(Stat(folder), Stat(f"{folder}/pyvenv.cfg")))
    # Elsewhere pip falls back on the account's own folder.
    if found and not found.writable and (place.conda or is_venv):
        fix = "Run as its owner, or make one of your own with -e env_name=NAME."
        raise TaskError(f'the environment "{place.name}" belongs to {found.owner}, and needs a change', fix=fix)


def users_on(host: Host, folder: str) -> list[str]:
    return host.read(read_users(host.account, folder))


def in_use_error(place: Place, users: list[str], where: str) -> TaskError:
    message = f'the environment "{place.name}" is in use{where} by {", ".join(users[:3])}'
    return TaskError(message, fix="Wait for it, or pass -e allow_in_use=true.")

"""The environment that a playbook works in: a named conda one, or any existing interpreter."""

import glob
import json
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from provisioner.errors import TaskError
from provisioner.frozen import frozen
from provisioner.probes.builds import foreign_builds, our_builds, read_compiled
from provisioner.probes.conda import USUAL_ROOTS, CondaRoot, find_env, find_root, version_in
from provisioner.probes.generations import Generations, NextGeneration, read_generations
from provisioner.probes.python import Python, read_python
from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, gather, outcome_of
from provisioner.remote.reads import Glob, ReadText, Which
from provisioner.stack.facts import Env
from provisioner.stack.recipes import index_recipe
from provisioner.stack.rules.environment import twins_of
from provisioner.stack.versions import matches
from provisioner.store import short_hash

T = TypeVar("T")
WATCHED = ("numpy", "setuptools", "cmake", "cudnn", "nccl")
WATCHED_IN_CONDA = ("mkl", "pytorch", "cudnn", "nccl")


@frozen
class Place:
    """Where an environment is, or will be."""

    name: str
    interpreter: str
    conda: CondaRoot | None
    notes: str  # a folder for what we must remember of it
    generations: Generations | None = None  # None unless it has them, or is not there yet and could
    is_copied_first: bool = False  # this run will change a new generation, which is not made yet

    @classmethod
    def in_conda(cls, name: str, prefix: str, root: CondaRoot) -> "Place":
        # The notes are inside the environment, so that they go when it goes.
        return cls(name, f"{prefix}/bin/python", root, f"{prefix}/etc/provision")

    @property
    def named_prefix(self) -> str:
        """The path that users know it by, which stays the same from one generation to the next."""
        return self.generations.link if self.generations else self.prefix

    @property
    def named_interpreter(self) -> str:
        return f"{self.generations.link}/bin/python" if self.generations else self.interpreter

    @property
    def is_generation(self) -> bool:
        return self.prefix != self.named_prefix

    @property
    def prefix(self) -> str:
        return posixpath.dirname(posixpath.dirname(self.interpreter))

    @property
    def torch_receipt(self) -> str:
        return f"{self.notes}/torch.json"


def lost_generation() -> TaskError:
    return TaskError("the generation that this run made is gone, or is another run's", fix="Run this again.")


def switched_meanwhile(place: Place) -> TaskError:
    return TaskError(f'"{place.name}" has been switched by somebody else meanwhile', fix="Run this again.")


def place_among(name: str, root: CondaRoot, generations: Generations, coming: NextGeneration | None) -> Place:
    """The generation that this run is making, if it is there, or else the current one."""
    prefix, is_copied_first = generations.current or generations.link, False
    if coming and coming.link == generations.link:
        found = generations.at(coming.path)
        # Making it says what is wrong with one that is another run's, or has been pruned.
        is_copied_first = not (found and found.state in ("copied", "verified") and found.request == coming.request)
        if is_copied_first and coming.is_made:
            raise lost_generation()
        prefix = prefix if is_copied_first else coming.path
    return replace(Place.in_conda(name, prefix, root), generations=generations, is_copied_first=is_copied_first)


def locate(
    account: Account,
    conda_prefix: str | None,
    env_name: str,
    env_python: str | None,
    coming: NextGeneration | None = None,
) -> Probe[Place]:
    if env_python:
        interpreter = env_python if "/" in env_python else (yield from Which(env_python))
        if not interpreter:
            raise TaskError(f"env_python is '{env_python}', which is not on this host's PATH")
        interpreter = posixpath.join(account.home, interpreter)
        return Place(interpreter, interpreter, None, f"{account.folders.state}/envs/{short_hash(interpreter)}")
    root = yield from find_root(account, conda_prefix)
    prefix = yield from find_env(root, env_name)
    generations = None if env_name == "base" else (yield from read_generations(prefix))
    if not generations or generations.is_taken:
        return Place.in_conda(env_name, prefix, root)
    return place_among(env_name, root, generations, coming)


def locate_and_read(
    account: Account,
    conda_prefix: str | None,
    env_name: str,
    env_python: str | None,
    coming: NextGeneration | None,
    read: Callable[[Place], Probe[T]],
) -> Probe[tuple[Place, T]]:
    """An environment's place, and what `read` finds there.

    Locating takes four round trips, and nearly always ends at the usual place. So that is read meanwhile, and where
    the engine remembers answers, the second reading is free.
    """
    locating = locate(account, conda_prefix, env_name, env_python, coming)
    if env_python or env_name == "base" or env_name.startswith("/"):
        place = yield from locating
    else:
        path = posixpath.join(account.home, conda_prefix or USUAL_ROOTS[0])
        root = CondaRoot(path, None, (f"{path}/envs", f"{account.home}/.conda/envs"))
        usual = Place.in_conda(env_name, f"{path}/envs/{env_name}", root)
        guesses = gather(
            find_root(account, path), find_env(root, env_name), read_generations(usual.prefix), read(usual)
        )
        place, _ = yield from gather(locating, outcome_of(guesses))
    return place, (yield from read(place))


def watched_packages(python: Python, conda_records: list[str]) -> dict[str, str]:
    found = {posixpath.basename(path).rsplit("-", 2)[0]: str(version_in([path])) for path in conda_records}
    names = {name: re.sub(r"^nvidia-|-cu\d+$", "", name) for name in python.distributions}
    found |= {name: python.distributions[name].version for short in WATCHED for name in twins_of(short, names)}
    return found | {short: python.distributions[name].version for name, short in names.items() if short in WATCHED}


def summary_of(python: Python, torch_receipt: str | None, conda_records: list[str]) -> Env:
    torch, apex = python.torch, python.distributions.get("apex")
    ours = False
    with suppress(ValueError, KeyError, TypeError):  # with a damaged receipt it is not ours, and is never replaced
        receipt = json.loads(torch_receipt or "{}")
        ours = bool(torch and matches(torch.version, receipt["torch"]) and torch.cuda == receipt["cuda"])
    return Env(
        python=python.version,
        torch=torch.version if torch else None,
        torch_cuda=torch.cuda if torch else None,
        torch_is_ours=ours if torch else None,
        torchvision=python.version_of("torchvision"),
        apex=apex.version if apex else None,
        apex_ref=python.receipt_of("apex").get("ref"),
        torch_ref=python.receipt_of("torch").get("ref"),
        built=tuple(sorted({python.receipt_of(name).get("recipe", "") for name in python.distributions} - {""}))
        or None,
        packages=watched_packages(python, conda_records) or None,
        compiled={
            name: found.version for name, found in python.distributions.items() if found.receipt or index_recipe(name)
        }
        or None,
        strays=python.strays or None,
    )


def read_environment(place: Place) -> Probe[tuple[Python | None, Env]]:
    records = each(Glob(f"{glob.escape(place.prefix)}/conda-meta/{name}-[0-9]*.json") for name in WATCHED_IN_CONDA)
    python, compiled, receipt, paths = yield from gather(
        read_python(place.interpreter), read_compiled(place.interpreter), ReadText(place.torch_receipt), records
    )
    if not python:
        return None, Env()
    if isinstance(compiled, TaskError):
        raise compiled
    env = summary_of(python, receipt, [path for found in paths for path in found])
    builds, foreign = our_builds(python, compiled), foreign_builds(python, compiled)
    return python, replace(env, builds=builds or None, foreign=foreign or None)

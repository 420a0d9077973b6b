"""Locked conda packages that pip has replaced or removed, and clearing the way for conda to put them back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from provisioner.builder.pip_destination import removing_argv
from provisioner.probes.conda import read_prefix
from provisioner.probes.scripts import ask, source_of
from provisioner.remote.account import Account
from provisioner.store import LOCKED_ENVIRONMENT
from provisioner.tasks.base import Host, Probe
from provisioner.tasks.conda.solver import Packages


@dataclass(frozen=True)
class Overwritten:
    name: str  # conda's
    record: str  # its path
    projects: list[str]  # the Python packages that it brings
    intruders: list[str]  # the dist-infos of what pip put in their place


def find_overwritten(account: Account, prefix: str, locked: Mapping[str, Any]) -> Probe[list[Overwritten]]:
    """Not those that pip had already replaced when the lock was written."""
    from_conda = {package["name"] for package in locked["conda"].get(LOCKED_ENVIRONMENT, ())}
    from_pip = {package["name"] for package in locked["pip"]}
    answer = yield from ask(account.python, source_of("provisioner.probes", "find_overwritten"), prefix)
    found = [Overwritten(**package) for package in answer]
    return [package for package in found if package.name in from_conda and from_pip.isdisjoint(package.projects)]


def without_overwritten(packages: Packages, overwritten: list[Overwritten], host: Host) -> Packages:
    """Removes what pip put there, and then conda's records, so that these count as missing until they are back."""
    if not overwritten:
        return packages
    prefix, solver = packages.prefix.path, packages.solver
    intruders = [info for package in overwritten for info in package.intruders]
    host.run(removing_argv(host.account.python, prefix, intruders)).checked("can't remove what pip installed")
    for package in overwritten:
        host.remove(package.record)
    if solver.root and solver.root.path == prefix:  # conda itself may need what has just gone, so micromamba stands in
        solver = replace(solver, root=replace(solver.root, version=None))
    return replace(packages, solver=solver, prefix=host.read(read_prefix(prefix)))

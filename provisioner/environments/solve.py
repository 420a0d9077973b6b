"""Solving a target: conda's packages first, and then Python's beside those. It changes no environment."""

from collections.abc import Iterator
from dataclasses import replace

from provisioner.environments.pip_comparison import requirements_of
from provisioner.environments.pip_settings import ONLY_FOR_PIP
from provisioner.environments.programs import NoProgram, Programs
from provisioner.environments.resolved import CondaChanges, PythonChanges, PythonFile, Resolved
from provisioner.environments.solve_conda import solve_conda
from provisioner.environments.solve_python import PythonSolve, pip_arguments
from provisioner.environments.target import Target
from provisioner.environments.uv_solver import UvSolver, is_version
from provisioner.errors import TaskError
from provisioner.probes.python import Python
from provisioner.stack.recipes import name_in
from provisioner.stack.versions import older, series

OLDEST_FOR_UV = "3.6"


def uv_solver(programs: Programs, target: Target, version: str) -> UvSolver | None:
    """For this Python version. None if the host has no Python yet that uv can run."""
    account, python, root = target.account, target.python, target.setup.root
    if python and series(python.version) == series(version):
        interpreter = python.path
    elif not older(account.python_version, OLDEST_FOR_UV):
        interpreter = account.python
    elif root and root.version:
        interpreter = f"{root.path}/bin/python"
    else:
        return None
    glibc = target.contents.glibc if target.contents.glibc != account.glibc else None
    return UvSolver(programs, target.network, target.settings, interpreter, version, glibc)


def newly_unmet(python: Python, changes: PythonChanges) -> Iterator[str]:
    """A warning for each installed package that stays, and needs another version of one that is replaced."""
    coming = {file.package.name: file.package.version for file in (*changes.add, *changes.with_releases)}
    coming |= {release.name: release.version for release in changes.releases}
    replaced = {name: version for name, version in coming.items() if python.version_of(name) and is_version(version)}
    for name, found in python.distributions.items():
        if name in coming or replaced.keys().isdisjoint(map(name_in, found.requires)):
            continue
        for need in requirements_of(found, "", python):
            version = replaced.get(name_in(need.name))
            if version and not need.specifier.contains(version, prereleases=True):
                yield f"{name} {found.version} needs {need.name}{need.specifier}, and may break with {version}."


def warnings_for(target: Target, changes: PythonChanges) -> list[str]:
    """Raises TaskError if a package could be installed, but would never be imported."""
    warnings, python = [], target.python
    for name in (file.package.name for file in changes.add):
        found = python.distributions.get(name) if python else None
        if python and found and found.folder in python.folders_first:
            message = f'"{target.place.name}" imports {name} {found.version} from {found.folder}, which comes first'
            raise TaskError(message, fix="Move that copy away, or take its folder out of PYTHONPATH.")
        if found and found.installer == "conda" and name not in ("torch", "torchvision"):
            warnings.append(f"{name} takes the place of conda's {found.version}, which `conda list` may still show.")
    return [*warnings, *newly_unmet(python, changes)] if python else warnings


def solve_for_python(programs: Programs, target: Target, conda: CondaChanges | None) -> Resolved:
    """conda's changes, with those of Python's packages that go with them."""
    python = target.python
    version = (conda and conda.version_of("python")) or (python.version if python else target.conda_python)
    if older(version, OLDEST_FOR_UV):
        locked = [PythonFile(package) for package in target.unlike_lock]
        arguments = [word for item in target.requirements for word in pip_arguments(item)]
        return Resolved(conda, PythonChanges(locked, left_to_pip=arguments))
    if not (solver := uv_solver(programs, target, version)):
        return Resolved(conda, deferred="this host has no Python yet that uv can run")
    solve = PythonSolve(target, solver, conda or CondaChanges())
    changes = solve.run()
    return Resolved(conda, changes, warnings=(*solve.warnings, *warnings_for(target, changes)))


def solve_beside(programs: Programs, target: Target) -> list[PythonFile]:
    """The files that a folder in front of an existing environment needs, for the two to meet the requirements."""
    solver = uv_solver(programs, target, target.python.version) if target.python else None
    assert solver
    # Settings that say where pip is to install have no bearing on such a folder.
    values = {name: value for name, value in target.settings.values.items() if name not in ONLY_FOR_PIP}
    target = replace(target, settings=replace(target.settings, values=values))
    return PythonSolve(target, solver, CondaChanges(), may_use_pip=False).run().add


def solve(programs: Programs, target: Target) -> Resolved:
    """Raises Conflict if what the target must hold can't all be had."""
    target.refuse_stranding()
    conda = None
    if target.conda and target.conda_difference:
        try:
            conda = solve_conda(programs, target.conda)
        except NoProgram as error:
            return Resolved(deferred=error.message)
    # conda's changes may undo a requirement that is met now.
    if not (target.python_difference or target.contents.due or (conda and target.requirements)):
        return Resolved(conda)
    return solve_for_python(programs, target, conda)

"""The checksums of installed Python packages, for a lock file. An installer keeps none, so the indexes are asked."""

from collections.abc import Sequence
from dataclasses import replace

from provisioner.environments.pip_settings import without_dead_ends
from provisioner.environments.programs import Programs
from provisioner.environments.solve import OLDEST_FOR_UV, uv_solver
from provisioner.environments.target import Target
from provisioner.environments.uv_solver import Held, is_version
from provisioner.stack.lock import PipPackage
from provisioner.stack.versions import older


def with_hashes(
    programs: Programs, target: Target, packages: Sequence[PipPackage], torch_index: str
) -> list[PipPackage]:
    """Those of the packages that an index still has, each with the checksum of its file for this host."""
    assert target.python
    if not packages or older(target.python.version, OLDEST_FOR_UV):
        return list(packages)
    solver = uv_solver(programs, target, target.python.version)
    assert solver
    settings = programs.host.read(without_dead_ends(target.settings, target.account, target.network))
    # What is installed need not keep to the host's constraints.
    settings = replace(
        settings, values={name: value for name, value in settings.values.items() if name != "constraint"}
    )
    found = []
    for from_torch_index in (False, True):
        group = {p.name: p for p in packages if p.from_torch_index == from_torch_index and is_version(p.version)}
        if not group:
            continue
        # With a stand-in for each, the solve succeeds even where no index has one.
        held = {name: Held(package.version) for name, package in group.items()}
        asking = replace(solver, settings=settings.only_from(torch_index) if from_torch_index else settings, held=held)
        for solved in asking.solve([f"{p.name}==={p.version}" for p in group.values()], options=["--no-deps"]):
            if file := solved.best_file():
                found.append(replace(group[solved.name], sha256=file.sha256))
    return found

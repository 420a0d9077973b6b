"""Programs that we install for our own use, each in a prefix of its own, so that no environment's solve changes."""

from collections.abc import Mapping, Sequence

from provisioner.probes.conda import TOOL_PREFIX
from provisioner.probes.git import Git
from provisioner.probes.survey import tool_folders
from provisioner.remote.probe import Probe
from provisioner.remote.reads import Run
from provisioner.tasks.conda.solver import Packages, Solver


def tool_prefix(solver: Solver, name: str) -> str:
    root = solver.root if solver.root and solver.root.version else None
    return f"{tool_folders(solver.account, root)[0]}/{TOOL_PREFIX}{name}"


def want_tool(
    solver: Solver, name: str, specs: Sequence[str], programs: Mapping[str, str], channels: Sequence[str] = ()
) -> Probe[Packages]:
    return solver.want(tool_prefix(solver, name), specs, programs, channels)


def find_git(solver: Solver, url: str) -> Probe[tuple[Git, Packages | None]]:
    """The host's git or conda's, and what must be installed first if there is neither."""
    network = solver.network
    if (yield from Run(["git", "--version"])).ok:
        return Git("git", url, network.environment), None
    packages = yield from want_tool(solver, "git", ["git"], {"bin/git": "git"})
    # conda's git knows only conda's own authorities.
    environment = {"GIT_SSL_CAINFO": network.system_bundle, **network.environment}
    return Git(f"{packages.prefix.path}/bin/git", url, environment), packages if packages.difference else None

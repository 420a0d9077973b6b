"""Packages that a build or a trial needs, installed in front of an environment and not into it."""

import glob
import posixpath
from collections.abc import Sequence
from dataclasses import dataclass

from provisioner.builder.pip import keeping_torch, pip_environment, require_pip
from provisioner.probes.python import Python
from provisioner.probes.scripts import source_of
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job
from provisioner.remote.network import Network
from provisioner.remote.probe import Probe
from provisioner.remote.reads import Environment, Glob


@dataclass(frozen=True)
class Overlay:
    """A venv that sees the environment's packages, so pip adds only what they lack, and removes none of them."""

    python: Python
    folder: str

    @property
    def packages(self) -> str:
        return f"{self.folder}/packages"

    def install(self, host: Host, requirements: Sequence[str], network: Network) -> None:
        require_pip(self.python)
        script = [self.python.path, "-c", source_of(__package__, "fill_overlay"), self.folder]
        step = [*script, *requirements, *keeping_torch(self.python)]
        job = Job.named(host.account, "pip", self.folder, requirements)
        job.complete(host, "pip", [step], pip_environment(network), self.folder)

    def pins(self) -> Probe[list[str]]:
        """What it holds, as `name==version`."""
        paths = yield from Glob(f"{glob.escape(self.packages)}/*.dist-info")
        return sorted(posixpath.basename(path).removesuffix(".dist-info").replace("-", "==", 1) for path in paths)

    def ahead_of(self, environment: Environment) -> Environment:
        """The variables with which the environment's own Python finds these packages and programs first."""
        folders = {"PYTHONPATH": self.packages, "PATH": f"{self.folder}/bin"}
        return {name: ":".join(filter(None, [folder, environment.get(name)])) for name, folder in folders.items()}

"""What the `env` commands share: reaching each host as a playbook would, and finding its environments."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from provisioner.api.sources import Sources, Workspace
from provisioner.engine.variables import host_scope
from provisioner.engine.visit import visit
from provisioner.environments.catalogue import find_places
from provisioner.errors import TaskError
from provisioner.events import Listener, Summary
from provisioner.frozen import frozen
from provisioner.language.scope import Scope
from provisioner.probes.environment import Place
from provisioner.remote.host import Host
from provisioner.tasks.conda.settings import check_env_name

T = TypeVar("T")


@frozen
class EnvironmentHost:
    host: Host
    scope: Scope
    name: str | None  # the environment that the command names

    def variable(self, name: str) -> str | None:
        value = self.scope.need(name) if name in self.scope else None
        return str(value) if value else None

    def path(self, variable: str) -> str | None:
        value = self.variable(variable)
        return value and self.host.read(self.host.account.expand(value))

    def places(self, name: str | None = None) -> list[Place]:
        """The named environment if it is there, or else all."""
        where = self.path("conda_prefix"), name or self.name, self.path("env_python")
        return self.host.read(find_places(self.host.account, *where))

    def all_places(self) -> list[Place]:
        """Whichever the command names."""
        return replace(self, name=None).places()

    def named_places(self, name: str | None = None) -> list[Place]:
        """The same, but a name that is not there is an error."""
        places, name = self.places(name), name or self.name
        if name and not places:
            raise TaskError(f'there is no environment "{name}"', fix="`provision env list` shows them.")
        return places


def on_each_host(
    sources: Sources, what: str, name: str | None, work: Callable[[EnvironmentHost], T], listener: Listener | None
) -> tuple[dict[str, T], Summary]:
    check_env_name(name or "")
    workspace = Workspace(sources)
    inventory = workspace.inventory()
    run = workspace.start(inventory, listener)
    return visit(
        run,
        workspace.hosts(inventory),
        what,
        lambda host: work(EnvironmentHost(host, host_scope(run, host.peers.name), name)),
    )

"""Which hosts a rehearsal has, and with which groups and variables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from provisioner.engine.access import VARIABLES
from provisioner.inventory.model import Inventory, InventoryHost, Layer
from provisioner.language.values import FileMapping
from provisioner.playbook.model import Play
from provisioner.stack.facts import Facts
from provisioner.transport.target import Target

# Beyond this many hosts, one stands for all that are alike.
MAX_HOSTS = 4
LEFT_OUT = {name for key, names in VARIABLES.items() if key not in ("become", "become_user") for name in names} | {
    "build_on"
}


def without_connection(layer: Layer) -> Layer:
    kept = FileMapping(layer.variables.position)
    for name, value in layer.variables.items():
        if name not in LEFT_OUT:
            kept.put(name, value, layer.variables.where(name))
    return Layer(layer.owner, kept)


def with_throwaway_hosts(inventory: Inventory, targets: Mapping[str, Target]) -> Inventory:
    """The inventory with no way to its real hosts. Templates see each throwaway host's own address and user."""

    def redirected(host: InventoryHost) -> InventoryHost:
        own = FileMapping()
        if target := targets.get(host.name):
            own.update(ansible_host=target.address, ansible_port=target.port, ansible_user=target.user)
        return replace(host, layers=(Layer(f"host {host.name}", own), *map(without_connection, host.layers)))

    hosts = {name: redirected(host) for name, host in inventory.hosts.items()}
    return Inventory(hosts, inventory.groups, tuple(map(without_connection, inventory.shared)))


def representatives(inventory: Inventory, hosts: Sequence[str], likes: Mapping[str, Facts]) -> list[str]:
    """The hosts to rehearse: all of a few, or else the first of each kind."""

    def kind(name: str) -> str:
        host, like = inventory.host(name), likes.get(name)
        own = [dict(without_connection(layer).variables) for layer in host.layers if layer.owner.startswith("host")]
        return repr((host.groups, list(filter(None, own)), like and (like.driver, like.gpus)))

    if len(hosts) <= MAX_HOSTS:
        return list(hosts)
    first_of_kind = {kind(name): name for name in reversed(hosts)}
    return list(reversed(first_of_kind.values()))


def may_delegate(plays: Sequence[Play]) -> bool:
    """Whether a task may use `delegate_to`, and so needs the spare host."""
    return any(
        play.has_unseen_includes or any("delegate_to" in step.inherited.settings for step in play.steps)
        for play in plays
    )

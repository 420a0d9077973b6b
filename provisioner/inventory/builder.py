"""Collects hosts and groups from each source, and builds the Inventory."""

import graphlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from provisioner.errors import InputError, PastLimit, Position, at
from provisioner.inventory import names
from provisioner.inventory.model import Inventory, InventoryHost, Layer
from provisioner.language import limits
from provisioner.language.project import Project
from provisioner.language.values import FileMapping

AUTOMATIC = ("all", "ungrouped")


def too_many_hosts(position: Position | None) -> PastLimit:
    return PastLimit(f"this inventory has more than the limit of {limits.HOSTS} hosts", position=position)


@dataclass
class Group:
    position: Position | None = None
    hosts: dict[str, None] = field(default_factory=dict)
    parents: set[str] = field(default_factory=set)
    variables: list[FileMapping] = field(default_factory=list)

    @property
    def priority(self) -> int:
        given = [str(found["ansible_group_priority"]) for found in self.variables if "ansible_group_priority" in found]
        return int(given[-1]) if given and given[-1].lstrip("-").isdigit() else 1


class VariableFolders:
    """The `group_vars/` or `host_vars/` folders, beside each inventory and then beside the playbook."""

    def __init__(self, kind: str, folders: Sequence[Path], project: Project) -> None:
        self.kind, self.project = kind, project
        present = [folder / f"{kind}_vars" for folder in folders if (folder / f"{kind}_vars").is_dir()]
        # Listed once: looking for each of 10,000 hosts' files would take seconds.
        self.entries = {
            folder: {name for path in folder.iterdir() for name in (path.name, path.stem)} for folder in present
        }

    def layers(self, owners: Sequence[str]) -> list[Layer]:
        return [
            Layer(f"{self.kind} {owner}", variables)
            for folder, entries in self.entries.items()
            for owner in owners
            if owner in entries
            for variables in self.project.load_variables_at(folder / owner)
        ]


class InventoryBuilder:
    def __init__(self) -> None:
        self.groups: dict[str, Group] = {name: Group() for name in AUTOMATIC}
        self.hosts: dict[str, list[FileMapping]] = {}
        self.mentions = 0

    def group(self, name: str, position: Position | None, parent: str | None = None) -> Group:
        group = self.groups.setdefault(name, Group(position))
        if parent:
            group.parents.add(parent)
        return group

    def add_hosts(self, written: str, group: str, variables: FileMapping, position: Position | None) -> None:
        name, port = names.split_port(written)
        layers = [variables] if variables else []
        if port:
            layers.insert(0, FileMapping(position))
            layers[0].put("ansible_port", port, position)
        with at(position):
            for host in names.expand(name):
                self.mentions += 1
                self.hosts.setdefault(host, []).extend(layers)
                self.groups[group].hosts[host] = None
            if len(self.hosts) > limits.HOSTS or self.mentions > limits.VALUES:
                raise too_many_hosts(position)

    def lineages(self) -> tuple[dict[str, set[str]], dict[str, int]]:
        """For each group, the set of itself and its ancestors; and each group's depth."""
        parents = {name: group.parents | {"all"} - {name} for name, group in self.groups.items()}
        lineages: dict[str, set[str]] = {}
        depths: dict[str, int] = {}
        try:
            for name in graphlib.TopologicalSorter(parents).static_order():
                lineages[name] = {name}.union(*(lineages[parent] for parent in parents[name]))
                depths[name] = 1 + max((depths[parent] for parent in parents[name]), default=0)
                if depths[name] > limits.NESTING:
                    message = f"groups are nested past the limit of {limits.NESTING} levels"
                    raise InputError(message, position=self.groups[name].position)
        except graphlib.CycleError as error:
            cycle = error.args[1]
            position = self.groups[cycle[1]].position
            raise InputError(f"a group contains itself: {' -> '.join(cycle)}", position=position) from None
        return lineages, depths

    def finish(self, folders: Sequence[Path], project: Project) -> Inventory:
        lineages, depths = self.lineages()
        group_files, host_files = (VariableFolders(kind, folders, project) for kind in ("group", "host"))
        memberships: dict[str, set[str]] = defaultdict(set)
        for name, group in self.groups.items():
            for host in group.hosts if name not in AUTOMATIC else ():
                memberships[host] |= lineages[name]
        known: dict[frozenset[str], list[Layer]] = {}

        def group_layers(groups: frozenset[str]) -> list[Layer]:
            """The groups' variables, the weakest first: children beat parents, and group_vars/ beats the inventory."""
            if groups not in known:
                ordered = sorted(groups, key=lambda name: (depths[name], self.groups[name].priority, name))
                inline = [Layer(f"group {name}", found) for name in ordered for found in self.groups[name].variables]
                known[groups] = inline + group_files.layers(ordered[:1]) + group_files.layers(ordered[1:])
            return known[groups]

        hosts, members = {}, {name: list[str]() for name in self.groups}
        for host, own in self.hosts.items():
            groups = frozenset(memberships.get(host) or AUTOMATIC)
            layers = group_layers(groups) + [Layer(f"host {host}", found) for found in own] + host_files.layers([host])
            hosts[host] = InventoryHost(host, tuple(sorted(groups - {"all"})), tuple(reversed(layers)))
            for name in groups:
                members[name].append(host)
        for name, group in self.groups.items():
            # A group's own hosts keep the order in which it lists them, which `group[0]` and run_once rely on.
            if name not in AUTOMATIC:
                members[name] = list(dict.fromkeys([*group.hosts, *members[name]]))
        return Inventory(hosts, members, tuple(reversed(group_layers(frozenset(["all"])))))

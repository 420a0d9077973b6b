from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from provisioner.api.sources import Sources, Workspace
from provisioner.engine import access
from provisioner.engine.schedule import Scheduled, schedule
from provisioner.engine.validation import validate_plays
from provisioner.errors import Problems
from provisioner.inventory.model import Inventory
from provisioner.language.scope import check_syntax
from provisioner.language.values import FileMapping
from provisioner.playbook.dropped import Dropped
from provisioner.playbook.load import locate_playbook
from provisioner.playbook.model import Play

UNDERSTOOD = {name for names in access.VARIABLES.values() for name in names} | {
    "ansible_group_priority",
    "ansible_managed",
}


def variable_layers(inventory: Inventory, plays: Sequence[Play]) -> Iterator[Mapping[str, Any]]:
    yield from (layer.variables for host in inventory.hosts.values() for layer in host.layers)
    for play in plays:
        yield from play.variables
        for inherited in (step.inherited for step in play.steps):
            yield from (
                *inherited.variables,
                *(layer for role in inherited.roles for layer in (*role.variables, *role.defaults)),
            )


def lint(playbook: str | Path, sources: Sources) -> list[str]:
    """Raise every error that can be known without a host. Returns what a run would ignore.

    Without an inventory, a variable that is not set is no error.
    """
    workspace, path, problems = Workspace(sources), locate_playbook(str(playbook)), Problems()
    workspace.library = replace(workspace.library, dropped=Dropped(problems))
    plays, inventory = list[Play](), Inventory({}, {})
    with problems.collect():
        plays = workspace.plays(path)
    with problems.collect():
        inventory = workspace.inventory(path) if workspace.inventory_sources else inventory
    with problems.collect():
        run = workspace.start(inventory, None)
        if plays and inventory.hosts:
            validate_plays(run, schedule(run, plays))
        else:
            validate_plays(run, [Scheduled(play, ["localhost"], [], None) for play in plays], without_inventory=True)
    ignored = []
    layers = {id(layer): layer for layer in variable_layers(inventory, plays) if isinstance(layer, FileMapping)}
    for layer in layers.values():
        for name, value in layer.items():
            with problems.collect():
                check_syntax(value)
            if str(name).startswith("ansible_") and name not in UNDERSTOOD:
                ignored.append(f"{layer.where(name)}: {name} is ignored")
    with workspace.project.secrets.hidden_in_errors():
        problems.raise_any()
    return workspace.config.ignored + ignored

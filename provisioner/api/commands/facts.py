from dataclasses import dataclass
from pathlib import Path
from typing import Any

from provisioner.api.sources import Sources, Workspace
from provisioner.engine.runner import run_plays
from provisioner.events import Event, Listener, Summary, TaskFinished
from provisioner.language.yaml_text import Lines
from provisioner.language.yaml_values import parse_yaml
from provisioner.playbook.load import PlaybookLoader
from provisioner.playbook.model import Inherited
from provisioner.store import FACTS_FORMAT


@dataclass(frozen=True)
class FleetFacts:
    hosts: dict[str, Any]  # only those that answered
    summary: Summary

    def to_json(self) -> dict[str, Any]:
        return {"format": FACTS_FORMAT, "hosts": self.hosts}


def query_hosts(workspace: Workspace, task: str, listener: Listener | None) -> tuple[dict[str, Any], Summary]:
    """Run one task, given as YAML, on every host. Returns each one's result."""
    text, results = f"{{hosts: all, gather_facts: false, tasks: [{task}]}}", {}

    def collect(event: Event) -> None:
        if isinstance(event, TaskFinished) and event.result:
            results[event.host] = dict(event.result)
        if listener:
            listener(event)

    mapping = parse_yaml(text, Lines("provision", ""), workspace.project.decrypt_value)
    play = PlaybookLoader(workspace.library, workspace.extra).play(mapping, Inherited((Path(),)))
    summary = run_plays(workspace.start(workspace.inventory(), collect), [play])
    return {host: results[host] for host in summary.hosts if host in results}, summary


def facts(sources: Sources, *, listener: Listener | None = None) -> FleetFacts:
    """Read each host's OS, driver, GPUs, toolkits, compilers and environments. Nothing is changed."""
    return FleetFacts(*query_hosts(Workspace(sources), "stack_facts: ", listener))

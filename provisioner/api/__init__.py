"""One function for each command. Bad input raises `provisioner.errors.InputError` before any host is touched."""

from provisioner.api.facts import FleetFacts, facts
from provisioner.api.inventory import host_variables, inventory
from provisioner.api.lint import lint
from provisioner.api.run import run
from provisioner.api.sources import Sources
from provisioner.api.tasks import schema, tasks

__all__ = ["FleetFacts", "Sources", "facts", "host_variables", "inventory", "lint", "run", "schema", "tasks"]

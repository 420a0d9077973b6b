import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts

if TYPE_CHECKING:
    from provisioner.api import Sources


@on_hosts()
def facts(
    sources: "Sources",
    against: Annotated[
        Path | None,
        typer.Option(metavar="FACTS.json", help="Show what changed since this was saved; exit 1 if anything has."),
    ] = None,
    details: Annotated[bool, typer.Option("-v", "--verbose", help="Everything about each host.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show the fleet's drivers, GPUs, toolkits, Pythons, torches and apexes. Like hosts share a row.

    Example: provision facts -i lab.yaml --json > facts.json
    """
    from provisioner import api
    from provisioner.report.facts import describe_host, drift_table, fleet_table
    from provisioner.report.json_lines import report_failure

    found = api.facts(sources, listener=report_failure, against=against)
    if as_json:
        print(json.dumps(found.to_json(), indent=2))
    elif found.drift:
        options.show(drift_table(found.drift))
    elif found.hosts and against:
        where = " on the hosts that answered" if found.exit_status else ""
        options.show(f"Nothing has changed since {against}{where}.")
    elif found.hosts and details:
        options.show("\n\n".join(describe_host(name, host) for name, host in found.hosts.items()))
    elif found.hosts:
        options.show(fleet_table(found.hosts))
    raise typer.Exit(found.exit_status)

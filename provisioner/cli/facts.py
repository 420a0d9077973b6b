import json
from typing import TYPE_CHECKING

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts

if TYPE_CHECKING:
    from provisioner.api import Sources


@on_hosts()
def facts(sources: "Sources", as_json: options.Json = False) -> None:
    """Show each host's driver, GPUs, toolkits, compilers and environments.

    Example: provision facts -i lab.yaml --json > facts.json
    """
    from provisioner import api
    from provisioner.report.facts import describe_host
    from provisioner.report.json_lines import report_failure

    found = api.facts(sources, listener=report_failure)
    if as_json:
        print(json.dumps(found.to_json(), indent=2))
    elif found.hosts:
        options.show("\n\n".join(describe_host(name, host) for name, host in found.hosts.items()))
    raise typer.Exit(found.summary.exit_status)

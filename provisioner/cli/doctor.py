import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts

if TYPE_CHECKING:
    from provisioner.api import Sources


@on_hosts()
def doctor(
    sources: "Sources",
    playbook: options.Playbook = "apex",
    facts: Annotated[
        Path | None,
        typer.Option("--facts", metavar="FILE", help="Judge what `facts --json` saved, with no connection."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Say what a playbook would choose for each host and why, and what would block it. Nothing is changed.

    Example: provision doctor apex -i lab.yaml -e torch_version=2.5.1
    """
    from provisioner import api
    from provisioner.report.doctor import describe_all
    from provisioner.report.json_lines import report_failure

    found = api.doctor(playbook, sources, facts=facts, listener=report_failure)
    if as_json:
        print(json.dumps(found.to_json(), indent=2))
    elif found.hosts:
        options.show(describe_all(found.hosts))
    raise typer.Exit(found.exit_status)

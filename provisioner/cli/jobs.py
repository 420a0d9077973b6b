import json
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts
from provisioner.events import duration
from provisioner.report.text import table

if TYPE_CHECKING:
    from provisioner.api import Sources


@on_hosts()
def jobs(
    sources: "Sources",
    everything: Annotated[bool, typer.Option("--all", help="Also the older ones that are over.")] = False,
    as_json: options.Json = False,
) -> None:
    """List the builds, installs and detached commands on each host: those that run, and the last five.

    Example: provision jobs -i lab.yaml
    """
    from provisioner import api
    from provisioner.report.json_lines import report_failure

    found = api.jobs(sources, listener=report_failure)
    rows = [
        (
            host,
            job.name,
            job.state,
            f"{datetime.fromtimestamp(job.started):%m-%d %H:%M}",
            duration(job.seconds or 0),
            f"{job.what} ({job.damaged} is damaged)" if job.damaged else job.what,
        )
        for host, listed in found.hosts.items()
        for job in listed
        if everything or job.state == "running" or job.damaged or job in listed[-5:]
    ]
    if as_json:
        print(json.dumps({"hosts": {host: list(map(asdict, listed)) for host, listed in found.hosts.items()}}))
    else:
        options.show(table([("host", "job", "state", "started", "time", ""), *rows]) if rows else "There are no jobs.")
    raise typer.Exit(found.summary.exit_status)

from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts
from provisioner.errors import InputError
from provisioner.report.text import table

if TYPE_CHECKING:
    from provisioner.api import Sources


@on_hosts()
def cancel(
    sources: "Sources",
    job: Annotated[str | None, typer.Argument(help="A job's name, or its start, such as `apex`.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every running job.")] = False,
) -> None:
    """Stop a job and every process that it started. A build keeps its objects for the next run.

    Example: provision cancel --all -i lab.yaml -l gpu01
    """
    from provisioner import api
    from provisioner.report.json_lines import report_failure

    if bool(job) == everything:
        raise InputError("name one job, or pass --all", fix="`provision jobs` lists them.")
    found = api.cancel(job, sources, listener=report_failure)
    rows = [(host, one.name, "cancelled") for host, stopped in found.hosts.items() for one in stopped]
    options.show(table(rows) or "No such job was running.")
    raise typer.Exit(found.summary.exit_status)

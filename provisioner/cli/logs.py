from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts

if TYPE_CHECKING:
    from provisioner.api import Sources


@on_hosts("forks")
def logs(
    sources: "Sources",
    job: Annotated[str, typer.Argument(help="A job's name, or its start, such as `apex`. The latest is shown.")],
    follow: Annotated[bool, typer.Option("-f", "--follow", help="Go on until the job ends.")] = False,
) -> None:
    """Show a job's log.

    Example: provision logs apex -i lab.yaml -f
    """
    from provisioner import api
    from provisioner.report.json_lines import report_failure

    def write(host: str, line: str) -> None:
        # A progress bar rewrites its line; only its last state is shown.
        options.show(f"{host} | " + line.rstrip("\r").rpartition("\r")[2])

    raise typer.Exit(api.logs(job, sources, write, follow=follow, listener=report_failure).exit_status)

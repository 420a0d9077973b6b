import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts
from provisioner.report.text import alike, ranges

if TYPE_CHECKING:
    from provisioner.api import Sources


@on_hosts()
def execute(
    sources: "Sources",
    pattern: Annotated[str, typer.Argument(help="The hosts, such as `all` or `a100:!gpu03`.")],
    command: Annotated[
        list[str], typer.Argument(help="After `--`. Several words are passed on as they are; one goes to sh.")
    ],
    env: Annotated[str | None, typer.Option(metavar="NAME", help="Activate this conda environment first.")] = None,
    as_json: options.Json = False,
) -> None:
    """Run a command on many hosts, and show equal output once.

    Example: provision exec all -i lab.yaml --env pytorch -- python -V
    """
    from provisioner import api
    from provisioner.report.json_lines import report_failure

    found = api.execute(
        pattern, command[0] if len(command) == 1 else command, sources, env=env, listener=report_failure
    )
    if as_json:
        print(json.dumps({"hosts": {host: asdict(done) for host, done in found.hosts.items()}}))
        raise typer.Exit(found.exit_status)
    for done, hosts in alike(found.hosts.items()).items():
        head = ", ".join(ranges(hosts))
        if len(hosts) > 1:
            head += f" ({len(hosts)} hosts)"
        if done.rc:
            head += f": exit status {done.rc}"
        # Indented, so that no host's output can pass for another's heading.
        lines = [line for text in (done.stdout, done.stderr) if text for line in text.removesuffix("\n").split("\n")]
        options.show("\n  ".join([head, *lines]))
    raise typer.Exit(found.exit_status)

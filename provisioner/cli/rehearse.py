import signal
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.cli.hosts import on_hosts
from provisioner.cli.run import reporter
from provisioner.report.text import table

if TYPE_CHECKING:
    from provisioner.api import Sources


def interrupt_once(*_: object) -> None:
    """Raise KeyboardInterrupt, and ignore a second Ctrl-C, which would cut the removal of the hosts short."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


@on_hosts("user", "ask_become", "accept_keys")
def rehearse(
    sources: "Sources",
    playbook: options.Playbook,
    provider: Annotated[
        str | None, typer.Option(metavar="vagrant|sandbox", help="By default Vagrant, where it is installed.")
    ] = None,
    like: Annotated[
        Path | None, typer.Option(metavar="FACTS.json", help="Take on the GPUs and driver that `facts --json` saved.")
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Leave the hosts running.")] = False,
    as_json: options.Json = False,
) -> None:
    """Run a playbook twice on throwaway hosts, and fail if the second run changes anything. No real host is reached.

    Example: provision rehearse onboard -i lab.yaml --like facts.json
    """
    from provisioner import api

    before = {
        number: signal.signal(number, interrupt_once) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    }
    try:
        with closing(reporter(as_json, 0)) as listener:
            found = api.rehearse(playbook, sources, provider=provider, like=like, keep=keep, listener=listener)
    except KeyboardInterrupt:
        options.show("\nInterrupted." if keep else "\nInterrupted. The throwaway hosts are removed.", error=True)
        raise typer.Exit(130) from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if found.changed_again:
        rows = [(f"  {task.host}", task.task, task.position) for task in found.changed_again]
        fix = "Give a command `creates`, `removes` or `changed_when`."
        options.show(f"\nThe rehearsal did not converge. These changed again:\n{table(rows)}\n{fix}", error=True)
    elif not as_json:
        options.show(
            "\nThe rehearsal failed."
            if found.exit_status
            else "\nThe rehearsal passed: the second run changed nothing."
        )
    raise typer.Exit(found.exit_status)

import sys
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options

if TYPE_CHECKING:
    from provisioner.report.json_lines import JsonLines
    from provisioner.report.plain import PlainLog


def reporter(as_json: bool, verbosity: int) -> "JsonLines | PlainLog":
    if as_json:
        from provisioner.report.json_lines import JsonLines

        return JsonLines()
    if sys.stdout.isatty():
        from provisioner.report.live import LiveView

        return LiveView(verbosity)
    from provisioner.report.plain import PlainLog

    return PlainLog(verbosity)


def split_tags(given: list[str] | None) -> list[str]:
    return [tag.strip() for text in given or () for tag in text.split(",") if tag.strip()]


def run(
    playbook: options.Playbook,
    inventory: options.Inventory = None,
    check: Annotated[bool, typer.Option("--check", "-C", help="Show what would change, and change nothing.")] = False,
    diff: Annotated[bool, typer.Option("--diff", "-D", help="Show each change as a diff.")] = False,
    limit: options.Limit = None,
    tags: Annotated[
        list[str] | None, typer.Option("-t", "--tags", metavar="TAGS", help="Only the tasks with these tags.")
    ] = None,
    skip_tags: Annotated[
        list[str] | None, typer.Option("--skip-tags", metavar="TAGS", help="Not the tasks with these tags.")
    ] = None,
    extra: options.Extra = None,
    forks: options.Forks = None,
    user: options.User = None,
    ask_become: Annotated[bool, typer.Option("-K", "--ask-become-pass", help="Ask for the sudo password.")] = False,
    verbosity: Annotated[int, typer.Option("-v", "--verbose", count=True, help="Show each task's result.")] = 0,
    as_json: options.Json = False,
    ssh_config: options.SshConfig = None,
    accept_keys: options.AcceptKeys = False,
    vault_file: options.VaultFile = None,
    ask_vault: options.AskVault = False,
) -> None:
    """Run a playbook on the inventory's hosts, all at once.

    Example: provision run apex -i lab.yaml -l a100 -e torch_version=2.5.1
    """
    from provisioner import api

    become_password, vault_password = options.ask_secret(ask_become, "sudo"), options.ask_secret(ask_vault, "vault")
    sources = api.Sources(
        inventory or (), limit, extra or (), user, forks, ssh_config, accept_keys, vault_file, vault_password
    )
    try:
        with closing(reporter(as_json, verbosity)) as listener:
            summary = api.run(
                playbook,
                sources,
                check=check,
                diff=diff,
                tags=split_tags(tags),
                skip_tags=split_tags(skip_tags),
                become_password=become_password,
                verbosity=verbosity,
                listener=listener,
            )
    except KeyboardInterrupt:
        options.show("\nInterrupted. Builds and installs go on; run the same command to rejoin them.", error=True)
        raise typer.Exit(130) from None
    raise typer.Exit(summary.exit_status)

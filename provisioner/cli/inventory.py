import json
from dataclasses import asdict
from typing import Annotated

import typer

from provisioner.cli import options
from provisioner.report.text import table


def inventory(
    inventory: options.Inventory = None,
    host: Annotated[
        str | None, typer.Option("--host", help="Show where each of this host's variables comes from.")
    ] = None,
    limit: options.Limit = None,
    as_json: options.Json = False,
    ssh_config: options.SshConfig = None,
    vault_file: options.VaultFile = None,
    ask_vault: options.AskVault = False,
) -> None:
    """Show the groups and their hosts, or one host's variables. No host is contacted.

    Example: provision inventory -i lab.yaml --host gpu01
    """
    from provisioner import api

    password = options.ask_secret(ask_vault, "vault")
    sources = api.Sources(
        inventory or (), limit, ssh_config=ssh_config, vault_password_file=vault_file, vault_password=password
    )
    if host is None:
        groups = api.inventory(sources)
        rows = [(group, " ".join(hosts)) for group, hosts in groups.items() if hosts or group != "ungrouped"]
        options.show(json.dumps({"groups": groups}) if as_json else table(rows))
        return
    variables = api.host_variables(sources, host)
    if as_json:
        print(json.dumps({"variables": {name: list(map(asdict, found)) for name, found in variables.items()}}))
        return
    lines = [
        ("  shadows" if index else name, str(found.value), found.owner, found.position)
        for name, definitions in variables.items()
        for index, found in enumerate(definitions)
    ]
    options.show(table(lines) or f"{host} has no variables, so it is a name from ssh_config.")

import json

import typer

from provisioner.cli import options


def facts(
    inventory: options.Inventory = None,
    limit: options.Limit = None,
    extra: options.Extra = None,
    forks: options.Forks = None,
    user: options.User = None,
    as_json: options.Json = False,
    ssh_config: options.SshConfig = None,
    accept_keys: options.AcceptKeys = False,
    vault_file: options.VaultFile = None,
    ask_vault: options.AskVault = False,
) -> None:
    """Show each host's driver, GPUs, toolkits, compilers and environments.

    Example: provision facts -i lab.yaml --json > facts.json
    """
    from provisioner import api
    from provisioner.report.facts import describe_host
    from provisioner.report.json_lines import report_failure

    password = options.ask_secret(ask_vault, "vault")
    sources = api.Sources(
        inventory or (), limit, extra or (), user, forks, ssh_config, accept_keys, vault_file, password
    )
    found = api.facts(sources, listener=report_failure)
    if as_json:
        print(json.dumps(found.to_json(), indent=2))
    elif found.hosts:
        options.show("\n\n".join(describe_host(name, host) for name, host in found.hosts.items()))
    raise typer.Exit(found.summary.exit_status)

"""The flags of every command that reaches hosts, declared once."""

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from provisioner.cli import options
from provisioner.cli.asking import way_to_ask

if TYPE_CHECKING:
    from provisioner.api import Sources


def sources_from(
    inventory: options.Inventory = None,
    limit: options.Limit = None,
    extra: options.Extra = None,
    forks: options.Forks = None,
    user: options.User = None,
    ask_become: options.AskBecome = False,
    ssh_config: options.SshConfig = None,
    accept_keys: options.AcceptKeys = False,
    vault_file: options.VaultFile = None,
    ask_vault: options.AskVault = False,
) -> "Sources":
    from provisioner.api import Sources

    become, vault = options.ask_secret(ask_become, "sudo"), options.ask_secret(ask_vault, "vault")
    return Sources(
        inventory or (),
        limit,
        extra or (),
        user,
        forks,
        ssh_config,
        accept_keys,
        vault_file,
        vault,
        become,
        way_to_ask(),
    )


def on_hosts(*without: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A decorator that gives a command the shared flags, except `without`, and passes it `sources` in their place."""
    shared = {name: found for name, found in inspect.signature(sources_from).parameters.items() if name not in without}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_sources(**given: Any) -> None:
            sources = sources_from(**{name: given.pop(name) for name in shared})
            command(sources, **given)

        own = list(inspect.signature(command).parameters.values())[1:]
        parameters = [found.replace(kind=found.KEYWORD_ONLY) for found in (*own, *shared.values())]
        with_sources.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_sources.__annotations__ = {found.name: found.annotation for found in parameters}
        return with_sources

    return decorate

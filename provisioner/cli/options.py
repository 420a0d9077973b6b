"""The flags that several commands share."""

import getpass
import sys
import warnings
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from provisioner.errors import InputError
from provisioner.language.secrets import Secrets
from provisioner.report.text import printable

Playbook = Annotated[
    str, Argument(help="A file, or one of ours: conda, pytorch, apex, extension, pytorch-source, verify, onboard.")
]
Inventory = Annotated[
    list[str] | None,
    Option("-i", "--inventory", metavar="INV", help="A file or folder, or hosts as `a,b,`. May repeat."),
]
Limit = Annotated[str | None, Option("-l", "--limit", metavar="PATTERN", help="Only the hosts that match.")]
Extra = Annotated[
    list[str] | None, Option("-e", "--extra-vars", metavar="K=V|@FILE", help="Set variables. May repeat.")
]
User = Annotated[str | None, Option("-u", "--user", help="Log in as this user where the inventory names none.")]
Forks = Annotated[
    int | None, Option("-f", "--forks", min=1, help="Work on at most this many hosts at once. [default: all]")
]
AskBecome = Annotated[bool, Option("-K", "--ask-become-pass", help="Ask for the sudo password.")]
SshConfig = Annotated[Path | None, Option("--ssh-config", metavar="FILE", help="As `ssh -F`.")]
AcceptKeys = Annotated[
    bool, Option("--accept-new-host-keys", help="Trust and record unknown hosts. A changed key is still refused.")
]
VaultFile = Annotated[
    Path | None, Option("--vault-password-file", metavar="FILE", help="Holds the Ansible Vault password.")
]
AskVault = Annotated[bool, Option("--ask-vault-pass", help="Ask for the Ansible Vault password.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else, on stdout.")]


def ask_secret(wanted: bool, what: str) -> str | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", getpass.GetPassWarning)  # with no terminal it reads stdin, which is fine
            return getpass.getpass(f"{what} password: ") if wanted else None
    except EOFError:
        raise InputError(f"there was no {what} password to read") from None


def show(text: str, *, error: bool = False) -> None:
    # In one piece, since several hosts' threads may be here at once.
    print(printable(Secrets().hide(text)) + "\n", end="", file=sys.stderr if error else sys.stdout, flush=True)

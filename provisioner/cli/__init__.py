"""The `provision` command. Each command imports the API only when it runs, which keeps `--help` quick."""

import gc
import sys
from typing import Annotated

import typer

from provisioner.cli import (
    box,
    cache,
    cancel,
    diagnose,
    doctor,
    env,
    execute,
    facts,
    init,
    inventory,
    jobs,
    lint,
    logs,
    rehearse,
    run,
    tasks,
)
from provisioner.cli.options import show
from provisioner.cli.output import guarded_output
from provisioner.errors import InputError, ProvisionError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (init, run, rehearse, box, doctor, facts, execute, diagnose, jobs, logs, cancel, lint, inventory, tasks):
    name = module.__name__.rpartition(".")[2]
    app.command("exec" if name == "execute" else name)(getattr(module, name))
app.add_typer(env.app, name="env")
app.add_typer(cache.app, name="cache")


def show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        show(f"provision {version('provision')}")
        raise typer.Exit


@app.callback()
def provision(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn GPU servers into working PyTorch machines.

    Example: provision run apex -i lab.yaml
    """


def main() -> None:
    # Imports make many objects and no garbage, and looking for some slows a short run.
    gc.set_threshold(100_000)
    with guarded_output():
        try:
            app(prog_name="provision")
        except ProvisionError as error:
            show(f"error: {error}", error=True)
            sys.exit(2 if isinstance(error, InputError) else 1)

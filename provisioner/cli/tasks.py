import json
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from provisioner.cli import options
from provisioner.report.text import table

if TYPE_CHECKING:
    from provisioner.api.commands.tasks import ArgumentHelp


def describe(argument: "ArgumentHelp") -> str:
    default = argument.default
    if default and default != "required":
        default = f"default {default}"
    notes = "; ".join(filter(None, (argument.type, default, argument.variable and f"variable {argument.variable}")))
    text = textwrap.fill(argument.help, 100, initial_indent=" " * 6, subsequent_indent=" " * 6)
    return f"  {', '.join((argument.name, *argument.aliases))} ({notes})\n{text}"


def tasks(
    name: Annotated[str | None, typer.Argument(help="Show this task's arguments.")] = None,
    schema: Annotated[bool, typer.Option("--schema", help="Print a JSON Schema for playbooks, for editors.")] = False,
) -> None:
    """List the task types, or describe one.

    Example: provision tasks apex
    """
    from provisioner import api

    if schema:
        print(json.dumps(api.schema(), indent=2))
    elif name is None:
        options.show(
            table([(task.name, task.description.split("\n")[0].split(". ")[0].rstrip(".")) for task in api.tasks()])
        )
    else:
        (task,) = api.tasks(name)
        options.show("\n".join([f"{task.name}: {task.description}\n", *map(describe, task.arguments)]))

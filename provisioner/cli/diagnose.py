import json
from dataclasses import asdict
from typing import Annotated

import typer

from provisioner.cli import options


def diagnose(
    logfile: Annotated[str, typer.Argument(help="The log of a build, by any tool, or `-` for standard input.")],
    as_json: options.Json = False,
) -> None:
    """Show a failed build's first real error, with its cause and its fix.

    Example: provision diagnose build.log
    """
    from provisioner import api

    found = api.diagnose(logfile)
    if as_json:
        print(json.dumps({**asdict(found), "log": logfile}))
        return
    head = f"The first error is at line {found.line}:" if found.line else "No error was found. The log ends:"
    verdict = f"Cause: {found.cause}\nFix: {found.fix}" if found.name else "This is not a failure that we know."
    options.show(f"{head}\n{found.context}\n\n{verdict}\nThe whole log is {logfile}")

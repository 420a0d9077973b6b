import shlex
from pathlib import Path
from typing import Annotated

import typer

from provisioner.cli import options


def init(folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="By default, this one.")] = Path()) -> None:
    """Start a lab's folder, with an inventory and playbooks to edit. No file is overwritten.

    Example: provision init my-lab
    """
    from provisioner import api

    files = api.init(folder)
    kept = [f"kept your {path}" for path, is_new in files.items() if not is_new]
    steps = [] if folder == Path() else [f"cd {shlex.quote(str(folder))}"]
    steps += ["edit inventories/lab.yaml, to list your servers", "provision doctor -i lab.yaml"]
    steps += ["provision run playbooks/apex.yaml -i lab.yaml"]
    options.show("\n".join([*kept, f"Wrote {sum(files.values())} files. Next:", *(f"  {step}" for step in steps)]))

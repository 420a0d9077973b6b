"""Which rows of the table of repairs bear on a build."""

import re
from dataclasses import asdict
from typing import Any

from provisioner.builder.recipe import BuildRecipe, Setting
from provisioner.stack.ranges import in_range
from provisioner.stack.tables import Repair, rows
from provisioner.store import short_hash


def possible_repairs(recipe: BuildRecipe, setting: Setting) -> list[Repair]:
    """Those that this torch, CUDA and compiler may call for. The source or its log shows which it needs."""
    torch, gcc = setting.python.torch, re.match(r"gcc (\d[\d.]*)", setting.toolchain.compiler_label)
    if not (torch and recipe.needs_torch and recipe.compiles):
        return []

    def holds(version: str | None, specifiers: str) -> bool:
        return not specifiers or bool(version and in_range(version, specifiers))

    cuda = setting.cuda if recipe.uses_cuda else None
    return [
        row
        for row in rows(Repair)
        if holds(torch.version, row.torch) and holds(cuda, row.cuda) and holds(gcc[1] if gcc else None, row.gcc)
    ]


def digests(repairs: list[Repair]) -> dict[str, str]:
    """What each does to the compiler's flags, which is an input of the build."""
    changes = {repair.name: [repair.replace, repair.cxx, repair.nvcc] for repair in repairs}
    return {name: short_hash(change) for name, change in changes.items() if any(change)}


def for_the_host(repairs: list[Repair], recipe: BuildRecipe) -> list[dict[str, Any]]:
    return [asdict(repair) | {"is_due": repair.name in recipe.data.repairs} for repair in repairs]

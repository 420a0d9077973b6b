"""A pin whose name is misspelt pins nothing, and the wrong version could take an hour to show."""

import functools
from dataclasses import replace
from difflib import get_close_matches

from provisioner.language.scope import Scope
from provisioner.stack.plan import Choice, warn
from provisioner.tasks.arguments import declared
from provisioner.tasks.gpu.pinned import Pinned

# One slip of the keys. With less, conda_version would count as cuda_version.
LIKENESS = 0.9


@functools.cache
def pins_like(name: str) -> list[str]:
    pins = [argument.variable for argument in declared(Pinned) if argument.variable]
    return get_close_matches(name, pins, n=1, cutoff=LIKENESS)


def with_misspelt_pins(choice: Choice, scope: Scope) -> Choice:
    """Only a warning: the variable may be the user's own."""
    found = [
        warn("misspelt-pin", f"{name} is set, but it chooses nothing.", f"Did you mean {pin}?")
        for name in scope
        for pin in pins_like(str(name))
        if pin not in scope
    ]
    return replace(choice, findings=[*found, *choice.findings])

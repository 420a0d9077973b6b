"""Evaluates `when`, `until`, `changed_when` and `failed_when`."""

from collections.abc import Iterable

from provisioner.errors import at
from provisioner.language.conditions import holds
from provisioner.language.scope import Scope
from provisioner.playbook.model import Located


def all_hold(conditions: Iterable[Located], scope: Scope) -> bool:
    for condition in conditions:
        with at(condition.position):
            if not holds(condition.value, scope):
                return False
    return True

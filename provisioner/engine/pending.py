"""In check mode, the tasks whose changes were left unmade. What a later task finds may depend on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from provisioner.errors import Missing
from provisioner.tasks.base import Task


@dataclass(frozen=True)
class Pending:
    action: str
    name: str
    tasks: Sequence[Task | None]  # one for each item of its loop; None where the arguments are not known

    def may_supply(self, missing: Missing) -> bool:
        path = missing.path
        if not (path and path.startswith("/") and self.tasks):
            return True
        return any(task is None or task.may_create(path) for task in self.tasks)


def supplier_of(missing: Missing, pending: Sequence[Pending]) -> Pending | None:
    """The task that most likely makes what is missing. None if no pending task can, so that a real run would fail."""
    able = [task for task in reversed(pending) if task.may_supply(missing)]
    return next((task for task in able if task.action == missing.made_by), able[0] if able else None)

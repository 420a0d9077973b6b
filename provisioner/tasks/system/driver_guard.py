"""Keeps onboarding's package steps from removing anything but the driver.

`server_check` names those steps' packages in a variable, and `package` looks there. The guard is no argument of the
task, because it must also hold in the playbooks that `init` copied before there was one.
"""

from collections.abc import Collection, Sequence

from provisioner.language.scope import Scope
from provisioner.probes.transaction import Transaction
from provisioner.tasks.base import TaskError

VARIABLE = "driver_guard"


def guard_variable(steps: Sequence[Sequence[str]], driver: Sequence[str]) -> dict[str, object]:
    """The guard's variable. `steps` has each step's package names, and `driver` the packages that may be removed."""
    return {VARIABLE: {"steps": [list(names) for names in steps if names], "driver": list(driver)}}


def removable_by(names: Sequence[str], scope: Scope) -> list[str] | None:
    """What a `package` task with these names may remove. None if it is no step of onboarding."""
    guard = scope.get(VARIABLE)
    if guard and list(names) in guard["steps"]:
        return list(guard["driver"])
    return None


def refuse_other_removals(action: str, transaction: Transaction, driver: Collection[str]) -> None:
    if others := sorted(transaction.removes.difference(driver)):
        raise TaskError(
            f"{action} would also remove what is no part of the driver: {', '.join(others)}",
            fix="Nothing was removed by this step. Remove those yourself if they may go, and run this again.",
        )


def check_driver_removal(transaction: Transaction, driver: Collection[str]) -> None:
    """Raises TaskError unless the old driver can go by itself."""
    action = "removing the old driver"
    if transaction.error:
        raise TaskError(f"{action} would fail: {transaction.error}", fix="Mend that, and run this again.")
    refuse_other_removals(action, transaction, driver)
    if transaction.installs:
        # apt meets a dependency on the driver with another driver, if it can.
        raise TaskError(
            f"{action} would install {', '.join(sorted(transaction.installs))}, for a package that depends on it",
            fix=f"`apt-get --simulate purge {' '.join(driver)}` shows it. Remove that package, and run this again.",
        )

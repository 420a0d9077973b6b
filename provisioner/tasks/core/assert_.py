from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from provisioner.language.scope import Scope, check_condition
from provisioner.language.values import one_or_many
from provisioner.tasks.base import Local, Result, arg


def check_conditions(conditions: Any, _: Mapping[str, Any], __: Scope) -> None:
    for condition in one_or_many(conditions):
        check_condition(condition, None)


@dataclass(frozen=True, kw_only=True)
class Assert(Local):
    """Fail unless every condition holds."""

    that: Any = arg("A condition, or a list of them.", raw=True, check=check_conditions)
    fail_msg: Any = arg("What to say if one does not.", None, names=("fail_msg", "msg"))
    success_msg: Any = arg("What to say if all do.", "")
    quiet: bool = arg("Say nothing if all do.", False)

    def evaluate(self, scope: Scope) -> Result:
        for condition in one_or_many(self.that):
            if not scope.holds(condition):
                message = "\n".join(map(str, one_or_many(self.fail_msg))) or f"this does not hold: {condition}"
                return Result(failed=True, message=message, data={"assertion": str(condition), "evaluated_to": False})
        return Result(message="" if self.quiet else "\n".join(map(str, one_or_many(self.success_msg))))

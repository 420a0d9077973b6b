"""Errors about a task that has `no_log`, which must show neither its values nor its lines."""

from dataclasses import replace
from typing import Any

from provisioner.errors import InputError, InputErrors, UndefinedVariable
from provisioner.language.values import to_bool


def may_be_set(no_log: Any) -> bool:
    """Whether `no_log`, as it is written, may turn out true. A template or a bad value may."""
    return no_log is not None and to_bool(no_log) is not False


def without_values(error: InputError) -> InputError:
    """The error without the task's values and source line."""
    if isinstance(error, InputErrors):
        return InputErrors([without_values(inner) for inner in error.errors])
    position = error.position and replace(error.position, text="")
    if isinstance(error, UndefinedVariable):  # a variable's name is no secret
        return UndefinedVariable(error.message, position=position)
    fix = "To see why, take no_log off the task for a `provision lint`."
    return type(error)("this is wrong; no_log hides why", fix=fix, position=position)

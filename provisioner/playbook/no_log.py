"""Errors about a task that has `no_log`, which must show neither its values nor its lines."""

from dataclasses import replace
from typing import Any

from provisioner.errors import InputError, InputErrors, UndefinedVariable
from provisioner.language.values import to_bool


def may_be_set(no_log: Any) -> bool:
    """For the keyword as it is written. A template, or a bad value, counts as set."""
    return no_log is not None and to_bool(no_log) is not False


def without_values(error: InputError) -> InputError:
    if isinstance(error, InputErrors):
        return InputErrors([without_values(inner) for inner in error.errors])
    position = error.position and replace(error.position, text="")
    if isinstance(error, UndefinedVariable):  # a variable's name is no secret
        return UndefinedVariable(error.message, position=position)
    fix = "To see why, take no_log off the task for a `provision lint`."
    return type(error)("this is wrong; no_log hides why", fix=fix, position=position)

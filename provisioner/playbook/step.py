"""Parses one task's mapping into a Step."""

from typing import Any

from provisioner.errors import InputError, Position, Problems, at, did_you_mean
from provisioner.language.values import FileMapping, Template, as_mapping, refuse_unknown_keys
from provisioner.playbook import keywords
from provisioner.playbook.model import Inherited, Located, Loop, Step
from provisioner.playbook.one_line import parse_one_line
from provisioner.tasks.arguments import by_field
from provisioner.tasks.base import Task
from provisioner.tasks.registry import Registry, short_name

INCLUDES = ("include_tasks", "include_role")
IMPORTS = ("import_tasks", "import_role")


def unknown_key(key: str, registry: Registry, has_action: bool) -> InputError:
    known = [*keywords.TASK, *keywords.BLOCK, *([] if has_action else registry.names)]
    fix = keywords.INSTEAD.get(key) or did_you_mean(short_name(key), known)
    if has_action:
        return InputError(
            f"'{key}' is not a supported keyword", fix=fix or "If it is an argument, indent it under the task."
        )
    return InputError(f"'{key}' is not a supported task or keyword", fix=fix or "`provision tasks` lists the tasks.")


def action_of(mapping: FileMapping, registry: Registry) -> str:
    others = [str(key) for key in mapping if key not in keywords.TASK]
    actions, problems = [key for key in others if key in registry], Problems()
    for key in others:
        with problems.collect(mapping.where(key)):
            if key not in actions:
                raise unknown_key(key, registry, bool(actions))
    problems.raise_any()
    if len(actions) != 1:
        raise InputError(f"this has two tasks, {' and '.join(actions[:2])}" if actions else "this names no task to run")
    return actions[0]


def arguments_of(mapping: FileMapping, key: str, task: type[Task]) -> FileMapping:
    given, value = FileMapping(mapping.where(key)), mapping[key]
    given.absorb(as_mapping(mapping.get("args"), "args", mapping.where("args")))
    with at(mapping.where(key)):
        if value is not None and not isinstance(value, dict | list):
            # `command: true` is a command, though YAML reads it as a truth value.
            text = value if isinstance(value, str) else str(value).lower()
            value = parse_one_line(text, task, mapping.where(key))
        given.absorb(as_mapping(value, f"the arguments of {key}", None))
        return by_field(task, short_name(key), given)


def loop_of(mapping: FileMapping) -> Loop | None:
    keys = [key for key in keywords.LOOPS if key in mapping]
    if len(keys) > 1:
        raise InputError(f"a task can have one loop, not both {keys[0]} and {keys[1]}", position=mapping.where(keys[1]))
    control = as_mapping(mapping.get("loop_control"), "loop_control", mapping.where("loop_control"))
    refuse_unknown_keys(control, keywords.LOOP_CONTROL, "key of loop_control")
    keywords.check_values(control, keywords.LOOP_CONTROL)
    if not keys:
        return None
    return Loop(
        keys[0].removeprefix("with_") if keys[0] != "loop" else None,
        Located(mapping[keys[0]], mapping.where(keys[0])),
        control,
    )


def refuse_misplaced(mapping: FileMapping, key: str) -> None:
    action = short_name(key)
    for keyword in (keyword for keyword in mapping if keyword != key):
        with at(mapping.where(keyword)):
            if action in INCLUDES and keyword not in keywords.INCLUDE:
                raise InputError(f"{action} does not pass '{keyword}' on", fix="Put it under `apply:`, or use a block.")
            if action in IMPORTS and keyword not in (*keywords.INHERITED, "name", "args"):
                raise InputError(f"{action} can't have '{keyword}'", fix=f"Use {action.replace('import', 'include')}.")
            if keyword == "detach" and action not in ("command", "shell"):
                raise InputError("only command and shell can be detached; builds and installs always are")
            if keyword == "register" and (
                isinstance(mapping[keyword], Template) or not str(mapping[keyword]).isidentifier()
            ):
                raise InputError(f"'{mapping[keyword]}' can't be the name of a variable")


def parse_step(mapping: FileMapping, outer: Inherited, registry: Registry, position: Position | None) -> Step:
    problems, parts = Problems(), dict[str, Any]()
    with problems.collect(position):
        parts["inherited"] = keywords.inherit(outer, mapping)
    with problems.collect(position):
        parts["loop"] = loop_of(mapping)
    with problems.collect(position):
        key = action_of(mapping, registry)
        refuse_misplaced(mapping, key)
        parts |= {
            "action": short_name(key),
            "task": registry[key],
            "arguments": arguments_of(mapping, key, registry[key]),
        }
        if "detach" in mapping:
            parts["arguments"].put("detach", mapping["detach"], mapping.where("detach"))
    problems.raise_any()
    return Step(position=position, outer=outer, keywords=mapping, **parts)

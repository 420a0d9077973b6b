"""Prints, as JSON, all that the `provisioner` on the path offers to its users. It is run for a release, and for today.

`offers` has a line for each thing. `requires` has what a caller must give, for each command, task and function.
"""

import dataclasses
import inspect
import json
import typing

import typer

import provisioner
from provisioner import api, errors, events
from provisioner.cli import app
from provisioner.language import filters, lookups, predicates
from provisioner.playbook import keywords
from provisioner.tasks import base, registry
from provisioner.tasks.arguments import declared

offers, requires = set(), {}


def note_command(name, command):
    offers.add(f"command {name}")
    requires[f"command {name}"] = [parameter.opts[0] for parameter in command.params if parameter.required]
    positional = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for place, parameter in enumerate(positional):
        offers.add(f"command {name}: argument {place} takes {parameter.nargs} words")
    for option in (parameter for parameter in command.params if parameter not in positional):
        for flag in (*option.opts, *option.secondary_opts):
            offers.add(f"command {name}: {flag} {'alone' if option.is_flag or option.count else 'with a value'}")
            if option.multiple or option.count:
                offers.add(f"command {name}: {flag} repeats")
    for word, inner in getattr(command, "commands", {}).items():
        note_command(f"{name} {word}", inner)


def choices_of(kind):
    if typing.get_origin(kind) is typing.Literal:
        return list(typing.get_args(kind))
    return [choice for inner in typing.get_args(kind) for choice in choices_of(inner)]


def note_task(name, task):
    offers.add(f"task {name}")
    offers.update(f"task {name}: sets {variable}" for variable in task.sets)
    if task.free_form:
        offers.add(f"task {name}: takes free text")
    requires[f"task {name}"] = [argument.name for argument in declared(task) if argument.required]
    for argument in declared(task):
        offers.update(f"task {name}: argument {spelling}" for spelling in argument.spellings)
        offers.update(f"task {name}: {argument.name} may be {choice}" for choice in choices_of(argument.kind))
        if argument.variable:
            offers.add(f"task {name}: {argument.name} is read from the variable {argument.variable}")


def note_function(name, function):
    parameters = inspect.signature(function).parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    requires[name] = [parameter.name for parameter in named if parameter.default is parameter.empty]
    for place, parameter in enumerate(parameters):
        offers.add(f"{name}: parameter {parameter.name}")
        # Tasks are given their Host. No program can make one, since the Session that it needs is not public.
        is_ordered = parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
        if is_ordered and name != "provisioner.tasks.base.Host()":
            offers.add(f"{name}: parameter {parameter.name} is number {place}")


def is_ours(value):
    return getattr(value, "__module__", "").startswith("provisioner.")


def members_of(kind):
    """Its public fields, methods and properties, without those that Python gives it."""
    owners = [owner for owner in kind.__mro__ if is_ours(owner)]
    names = {name for owner in owners for name in (*vars(owner), *inspect.get_annotations(owner))}
    return sorted(name for name in names if not name.startswith("_"))


def note_result(name, kind):
    """The fields of what a function returns, and of what those hold."""
    for inner in typing.get_args(kind):
        note_result(name, inner)
    kind = typing.get_origin(kind) or kind
    if is_ours(kind) and dataclasses.is_dataclass(kind):
        offers.update(f"{name}.{member}" for member in members_of(kind))
        for field in dataclasses.fields(kind):
            note_result(f"{name}.{field.name}", field.type)


def note_public(name, value):
    offers.add(name)
    if inspect.isfunction(value):
        note_function(name, value)
    elif inspect.isclass(value):
        if inspect.isfunction(value.__init__):
            note_function(f"{name}()", value.__init__)
        for member in members_of(value):
            note_public(f"{name}.{member}", getattr(value, member, None))


note_command("provision", typer.main.get_command(app))
for name in (*registry.Registry().names, *registry.OTHER_NAMES):
    note_task(name, registry.Registry()[name])
for place in ("PLAY", "BLOCK", "TASK", "INCLUDE", "LOOP_CONTROL"):
    offers.update(f"keyword {keyword} of a {place.lower()}" for keyword in getattr(keywords, place))
for kind, names in {"filter": filters.FILTERS, "test": predicates.TESTS, "lookup": lookups.LOOKUPS}.items():
    offers.update(f"{kind} {name}" for name in names)
for event in events.Event.__subclasses__():
    note_result(f"event {event.event}", event)
for module in (api, base):
    for name in module.__all__:
        note_public(f"{module.__name__}.{name}", getattr(module, name))
for name in api.__all__:
    if inspect.isfunction(function := getattr(api, name)):
        note_result(f"provisioner.api.{name}()", inspect.signature(function).return_annotation)
note_public("provisioner.errors.InputError", errors.InputError)
print(json.dumps({"code": provisioner.__file__, "offers": sorted(offers), "requires": requires}))

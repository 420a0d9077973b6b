"""Reading and changing a spec's pins by the names of their variables, as ways out and lock files do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from provisioner.stack.spec import Package, Spec

# For each of these pins, the field that holds it when a file gives a range.
RANGES = {"python_version": "python_range", "torch_version": "torch_range"}
FIELDS = ("source", "ref", "options")


def variable_for(package: Package, part: str) -> str | None:
    """The variable that sets a package's source, ref, options or one of its features, if there is one."""
    recipe = package.hook.recipe
    return recipe.set_by.get(part) if package.name == recipe.package else None


def package_pins(spec: Spec) -> dict[str, tuple[Package, str]]:
    """Each variable that sets a part of one of the spec's packages, with that package and part."""
    return {
        variable: (package, part)
        for package in spec.compiled
        for part in package.hook.recipe.set_by
        if (variable := variable_for(package, part))
    }


def part_of(package: Package, part: str) -> Any:
    return getattr(package, part) if part in FIELDS else part in package.features


def with_part(package: Package, part: str, value: Any) -> Package:
    if part in FIELDS:
        return replace(package, **{part: value})
    others = tuple(feature for feature in package.features if feature != part)
    return replace(package, features=(*others, part) if value else others)


def pinned(spec: Spec, name: str) -> Any:
    """A pin's value, or its range. None for the pin of a package that the spec does not have."""
    if found := package_pins(spec).get(name):
        return part_of(*found)
    if name in RANGES:
        return getattr(spec, name) or getattr(spec, RANGES[name]) or None
    return getattr(spec, name, None)


def default_of(spec: Spec, name: str) -> Any:
    """A pin's value when nobody sets it."""
    if found := package_pins(spec).get(name):
        package, part = found
        return part_of(Package.of(package.recipe), part)
    return getattr(Spec(), name)


def with_pins(spec: Spec, changes: Mapping[str, Any]) -> Spec:
    """The spec with other pins. Each replaces what a file says. One for a package that it does not have is ignored."""
    for name, value in changes.items():
        if found := package_pins(spec).get(name):
            package, part = found
            changed = with_part(package, part, value)
            spec = replace(spec, compiled=tuple(changed if other is package else other for other in spec.compiled))
        elif hasattr(spec, name):
            fields: dict[str, Any] = {name: value}
            if name in RANGES:
                fields[RANGES[name]] = ""
            spec = replace(spec, **fields)
    return replace(spec, origins=tuple((name, where) for name, where in spec.origins if name not in changes))

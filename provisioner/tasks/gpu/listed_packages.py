"""Sorting the listed Python packages into those that we compile and those that are left to the solver."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from packaging.utils import canonicalize_name

from provisioner.environments.compiled import GIT_URL
from provisioner.errors import InputError, did_you_mean
from provisioner.stack.pins import variable_for
from provisioner.stack.ranges import in_range, versions_named
from provisioner.stack.recipes import Recipe, index_recipe, package_recipes
from provisioner.stack.spec import Package, Spec
from provisioner.stack.wanted import Listed
from provisioner.tasks.gpu.checks import AUTO, check_names

if TYPE_CHECKING:
    from packaging.requirements import Requirement


class PackageOptions(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of `package_options`."""

    source: str | None = None
    ref: str | None = None
    variables: dict[str, str] = {}
    modules: tuple[str, ...] = ()
    prebuilt: bool | None = None


def as_text(value: Any) -> Any:
    """The value with each number as the text that it was written as, and each boolean as 1 or 0."""
    if isinstance(value, Mapping):
        return {str(key): as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_text(item) for item in value]
    if isinstance(value, bool):
        return str(int(value))
    return value if value is None else str(value)


def parse_package_options(given: Mapping[str, Any]) -> dict[str, PackageOptions]:
    found: dict[str, PackageOptions] = {}
    for name, fields in as_text(given).items():
        place = f"package_options for {name}"
        for key in fields if isinstance(fields, dict) else ():
            if key not in (keys := PackageOptions.__struct_fields__):
                fix = did_you_mean(key, keys) or f"It takes {', '.join(keys)}."
                raise InputError(f"{place} has no option '{key}'", fix=fix)
        try:
            options = msgspec.convert(fields, PackageOptions, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"{place}: {error}") from None
        check_names(options.variables)
        if options.prebuilt and options.variables:
            raise InputError(f"{place} has `prebuilt: true`, but only a build can follow its `variables`")
        if options.prebuilt and options.source:
            raise InputError(f"{place} has `prebuilt: true`, but a `source` is always built")
        if canonicalize_name(name) == "torch":
            raise InputError("package_options can't build torch", fix="`provision run pytorch-source` does.")
        found[canonicalize_name(name)] = options
    return found


def check_package_options(given: Mapping[str, Any], *_: object) -> None:
    parse_package_options(given)


def listed_from(text: str, where: str) -> Listed:
    """An item of `pip_packages`."""
    editable = re.fullmatch(r"(?:-e\s*|--editable[\s=]+)(.+)", text)
    return Listed(editable[1], where, editable=True) if editable else Listed(text, where)


def requirement_of(listed: Listed) -> "Requirement | None":
    """None for a path, or a URL that has no name."""
    from packaging.requirements import InvalidRequirement, Requirement  # slow to import, and many runs list nothing

    try:
        return None if listed.local_path else Requirement(listed.text)
    except InvalidRequirement:
        return None


def setup_text(folder: str) -> str:
    setup = Path(folder, "setup.py")
    return setup.read_text(errors="replace") if setup.is_file() else ""


def name_of(listed: Listed) -> str | None:
    """The name that a package is listed under. A folder's is the one in its setup.py, or else its own."""
    if listed.local_path:
        written = re.search(r"""\bsetup\(\s*name\s*=\s*["']([\w.-]+)["']""", setup_text(listed.local_path))
        return canonicalize_name(written[1] if written else Path(listed.local_path).name)
    if requirement := requirement_of(listed):
        return canonicalize_name(requirement.name)
    egg = re.search(r"#egg=([\w.-]+)", listed.text)
    return canonicalize_name(egg[1]) if egg else None


def is_same_repository(url: str, other: str) -> bool:
    def plain(text: str) -> str:
        return text.partition("://")[2].lower().rstrip("/").removesuffix(".git")

    return plain(url) == plain(other)


def is_recipes_own(listed: Listed, recipe: Recipe) -> bool:
    """Whether it is the package that the recipe builds from upstream, and not a wheel, a fork or a namesake."""
    if recipe.prebuilt or not recipe.source:
        return False
    if url := GIT_URL.fullmatch(listed.text):
        return is_same_repository(url["repo"], recipe.source)
    requirement = requirement_of(listed)
    if not requirement or requirement.url or requirement.marker or name_of(listed) != canonicalize_name(recipe.package):
        return False
    return not requirement.specifier or bool(recipe.version and requirement.specifier.contains(recipe.version))


def under_own_name(listed: Listed) -> Listed:
    """A requirement that uses one of a recipe's other names, with the name of the package that is compiled."""
    requirement = requirement_of(listed)
    if not requirement or requirement.url or requirement.marker or listed.hashes:
        return listed
    extras = f"[{','.join(sorted(requirement.extras))}]" if requirement.extras else ""
    for recipe in package_recipes():
        if f"{canonicalize_name(requirement.name)}{extras}" in recipe.also_listed_as:
            return replace(listed, text=f"{recipe.package}{requirement.specifier}")
    return listed


def is_for(recipe: Recipe, requirement: "Requirement") -> bool:
    """Whether a requirement may be met by a release that the recipe is for."""
    named = versions_named(str(requirement.specifier))
    known = [release.version for release in recipe.releases if requirement.specifier.contains(release.version)]
    return bool(known) or not named or any(in_range(version, recipe.versions) for version in named)


class Sorter:
    """Moves each package that we compile from a spec's `wanted.python` to its `compiled`.

    One from an index stays in both, since it is solved with the rest.
    """

    def __init__(self, spec: Spec, options: dict[str, PackageOptions], package_of: Callable[[str], Package]) -> None:
        self.spec, self.options = spec, options
        self.package_of = package_of  # a recipe's own package, as its variables have it
        self.compiled = {package.name: package for package in spec.compiled}
        self.origins = dict(spec.origins)

    def sorted_spec(self) -> Spec:
        left = []
        for listed in self.spec.wanted.python:
            if package := self.package_for(listed):
                self.compiled[package.name] = package
                continue
            if self.spec.torch != "ignored" and (package := self.from_index(under_own_name(listed))):
                self.compiled.setdefault(package.name, package)
                listed = package.listed or listed
            left.append(listed)
        for name, options in self.options.items():
            self.check_applies(name, left)
            self.compiled[name] = self.with_options(self.compiled[name], options)
        wanted = replace(self.spec.wanted, python=tuple(left))
        return replace(
            self.spec, wanted=wanted, compiled=tuple(self.compiled.values()), origins=tuple(self.origins.items())
        )

    def package_for(self, listed: Listed) -> Package | None:
        """The package to compile for a listed one. None leaves it to the solver."""
        if own := next((recipe for recipe in package_recipes() if is_recipes_own(listed, recipe)), None):
            package = self.compiled.get(own.package) or self.package_of(own.name)
            url = GIT_URL.fullmatch(listed.text)
            return self.with_ref(package, url["ref"], listed.where) if url and url["ref"] else package
        if not (name := name_of(listed)):
            return None
        has_source = name in self.options and self.options[name].source
        is_extension = listed.local_path and "cpp_extension" in setup_text(listed.local_path)
        if name == "torch" or not (has_source or is_extension):
            return None
        recipe = next((recipe for recipe in package_recipes() if canonicalize_name(recipe.package) == name), None)
        package = self.package_of(recipe.name) if recipe else Package(name)
        return replace(package, name=name, source=listed.local_path or package.source)

    def from_index(self, listed: Listed) -> Package | None:
        """The package for a name that has a recipe or options. The solve finds the other compiled ones."""
        requirement = requirement_of(listed)
        if not requirement or requirement.url or listed.editable:
            return None
        name = canonicalize_name(requirement.name)
        recipe = index_recipe(name)
        # Only the host can say whether a marker holds.
        is_known = recipe and is_for(recipe, requirement) and not requirement.marker
        return Package.from_index(name, listed) if is_known or name in self.options else None

    def check_applies(self, name: str, left: list[Listed]) -> None:
        if name in self.compiled:
            return
        names = list(filter(None, map(name_of, left)))
        if name in names:
            raise InputError(
                f"package_options for {name} needs a `source`, or the package listed by name in a playbook for torch"
            )
        fix = did_you_mean(name, [*names, *self.compiled]) or "Add it to pip_packages, or to env_file."
        raise InputError(f"package_options names {name}, which is not among the packages", fix=fix)

    def with_ref(self, package: Package, ref: str, where: str) -> Package:
        variable = variable_for(package, "ref")
        if package.ref not in (None, ref):
            other = self.origins.get(str(variable), variable or "another line")
            raise InputError(f"{where} asks for {package.name} at {ref}, but {other} asks for {package.ref}")
        if variable and not package.ref:
            self.origins[variable] = where
        return replace(package, ref=ref)

    def with_options(self, package: Package, options: PackageOptions) -> Package:
        if options.ref and options.ref != AUTO:
            if package.is_from_index:
                fix = f"List a release as {package.name}==VERSION."
                raise InputError(f"package_options for {package.name} has a `ref`, which needs a `source`", fix=fix)
            package = self.with_ref(package, options.ref, "package_options")
        variables = tuple(sorted(options.variables.items()))
        prebuilt = not package.is_from_index or (options.prebuilt is not False and not variables)
        if package.hook.recipe.prebuilt and not prebuilt:
            raise InputError(f"package_options for {package.name} asks for a build, which needs a `source`")
        source = options.source or package.source
        return replace(package, source=source, variables=variables, modules=options.modules, prebuilt=prebuilt)

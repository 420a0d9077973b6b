"""The compiled packages that an earlier solve found, which the environment's receipts or a lock file still name."""

from dataclasses import replace

from provisioner.environments.compiled import buildable_source
from provisioner.environments.requirements import parse_asked
from provisioner.language.urls import without_credentials
from provisioner.stack.facts import Facts
from provisioner.stack.lock import Entry
from provisioner.stack.rules.candidate import installed
from provisioner.stack.spec import INDEX, Package, Spec


def with_installed_packages(spec: Spec, facts: Facts, home: str) -> Spec:
    """The spec in which each listed package that we built or chose before is compiled, with no solve to say so."""
    builds = {built.repo: built for built in installed(facts, spec).builds or ()}
    if spec.torch == "ignored" or not builds:
        return spec
    found, left = [], []
    for listed in spec.wanted.python:
        asked = parse_asked(listed.text, listed.editable, home)
        source, ref = (not listed.local_path and buildable_source(asked)) or ("", None)
        if built := builds.get(without_credentials(source)):
            found.append(Package(built.name, built.recipe, source, ref))
            continue
        is_plain = asked.requirement and not (asked.source or asked.requirement.marker)
        if is_plain and f"{INDEX}{asked.name}" in builds:
            found.append(Package.from_index(str(asked.name), listed))
        left.append(listed)
    if not (new := {package.name: package for package in found if not spec.package(package.name)}):
        return spec
    wanted = replace(spec.wanted, python=tuple(left))
    return replace(spec, torch="needed", wanted=wanted, compiled=(*spec.compiled, *new.values()))


def with_locked_packages(spec: Spec, entry: Entry) -> Spec:
    """The spec with each compiled package that a lock has from an index, at its version."""
    locked = {s.repo.removeprefix(INDEX): s.ref for s in entry.builds.values() if s.repo.startswith(INDEX)}
    if not locked or spec.only_look or spec.torch == "ignored":
        return spec
    unlisted = [Package.from_index(name) for name in locked if not spec.package(name)]
    packages = [
        replace(package, ref=locked.get(package.name)) if package.is_from_index else package
        for package in (*unlisted, *spec.compiled)
    ]
    return replace(spec, torch="needed", compiled=tuple(packages))

"""Each compiled package against the plan, as its recipe judges."""

from collections.abc import Iterator

from provisioner.stack.plan import Finding
from provisioner.stack.recipes import package_recipes
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.spec import Package


def limits_hold(candidate: Candidate) -> Iterator[Finding]:
    for package in candidate.spec.compiled:
        yield from package.hook.judge_versions(candidate)


def refs_fit(candidate: Candidate) -> Iterator[Finding]:
    for package in candidate.spec.compiled:
        yield from package.hook.judge_ref(candidate)


def installed_copies_fit(candidate: Candidate) -> Iterator[Finding]:
    packages = candidate.spec.compiled
    if candidate.spec.only_look:
        packages = tuple(Package.of(recipe.name) for recipe in package_recipes())
    for package in packages:
        yield from package.hook.judge_installed(candidate)

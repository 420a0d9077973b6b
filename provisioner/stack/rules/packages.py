"""Each compiled package against the plan, as its recipe judges."""

from collections.abc import Iterator
from itertools import combinations

from provisioner.stack.plan import Finding, blocked
from provisioner.stack.ranges import in_range, intersection, versions_named
from provisioner.stack.recipes import package_recipes
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.spec import Package


def limits_hold(candidate: Candidate) -> Iterator[Finding]:
    for package in candidate.spec.compiled:
        yield from package.hook.judge_versions(candidate)


def can_meet(one: str, other: str) -> bool:
    """Whether two ranges share a version. If they do, it is one that they name, or lies just above one."""
    named = [version for specifiers in (one, other) for version in versions_named(specifiers)]
    tried = ["0", *named, *(f"{version}.0.0.1" for version in named)]
    return any(in_range(version, intersection(one, other)) for version in tried)


def pins_meet(candidate: Candidate) -> Iterator[Finding]:
    """Judged by each package's most wanted release, so that nobody gets an old one without having asked for it."""
    hooks = [package.hook for package in candidate.spec.compiled]
    wanted = [hook for hook in hooks if hook.releases]
    for hook, other_hook in combinations(wanted, 2):
        if hook.kept_version(candidate) and other_hook.kept_version(candidate):
            continue
        name, other_name, release, other = (
            hook.package.name,
            other_hook.package.name,
            hook.releases[0],
            other_hook.releases[0],
        )
        for needed in sorted(release.pins.keys() & other.pins.keys()):
            if not can_meet(release.pins[needed], other.pins[needed]):
                message = (
                    f"{name} {release.version} needs {needed}{release.pins[needed]}, "
                    f"but {other_name} {other.version} needs {needed}{other.pins[needed]}."
                )
                fix = "Give each an environment of its own, with -e env_name=NAME, or list an older release of one."
                yield blocked("packages-clash", message, fix)


def refs_fit(candidate: Candidate) -> Iterator[Finding]:
    for package in candidate.spec.compiled:
        yield from package.hook.judge_ref(candidate)


def installed_copies_fit(candidate: Candidate) -> Iterator[Finding]:
    packages = candidate.spec.compiled
    if candidate.spec.only_look:
        packages = tuple(Package.of(recipe.name) for recipe in package_recipes())
    for package in packages:
        yield from package.hook.judge_installed(candidate)

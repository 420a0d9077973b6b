"""Between a plan's compiled packages and the solve: what it is asked, and what its answer means for them."""

from dataclasses import replace

from provisioner.environments.resolved import PythonChanges, Release
from provisioner.environments.target import Contents, Due
from provisioner.environments.torch import FAMILY, TorchBuild
from provisioner.stack.hooks.index import IndexHook
from provisioner.stack.recipes import DEFAULT_RECIPE, index_recipe, name_in, recipe_named
from provisioner.stack.spec import Package
from provisioner.stack.wanted import Listed, Wanted
from provisioner.tasks.gpu.decision import Decision


def due_of(package: Package, decision: Decision) -> Due:
    hook = package.hook
    assert isinstance(hook, IndexHook)
    requirement = hook.requirement
    if hook.releases:
        requirement.specifier &= hook.recipe.versions
    listed = replace(package.listed or Listed("", "an earlier run"), text=str(requirement))
    return Due(package.name, listed, decision.plan_for(package.name).ref_of(package.name))


def terms_of(decision: Decision, python: PythonChanges | None) -> Contents:
    """What a compiled package's dependencies must keep to: the spec's indexes and torch, and what was solved."""
    wanted, plan, spec = decision.spec.wanted, decision.plan, decision.spec
    solved = [file.package for file in (python.with_releases if python else ()) if not file.package.url]
    pins = [Listed(f"{found.name}==={found.version}", "as solved") for found in solved if found.name not in FAMILY]
    torch = None
    if python and python.releases and plan.torch and plan.cuda and not spec.builds_torch:
        torch = TorchBuild(plan.torch, plan.cuda, "false", "pip", spec.torch_index_url)
    return Contents(Wanted(constraints=(*wanted.constraints, *pins), indexes=wanted.indexes), torch=torch)


def in_build_order(packages: list[Package], releases: list[Release]) -> list[Package]:
    """Those from an index first, each after the ones that it needs. A torch from source is before all."""
    needs = {release.name: set(map(name_in, release.requires or ())) for release in releases}
    waiting = sorted(packages, key=lambda package: (package.name not in FAMILY, not package.is_from_index))
    ordered = []
    while waiting:
        names = {package.name for package in waiting}
        free = (package for package in waiting if not needs.get(package.name, set()) & names - {package.name})
        ordered.append(next(free, waiting[0]))
        waiting.remove(ordered[-1])
    return ordered


def packages_after(decision: Decision, changes: PythonChanges, listed: dict[str, Listed]) -> list[Package]:
    """The spec's compiled packages with those that a solve has found, in the order in which to build them."""
    due = {package.name for package in decision.due}
    found = [
        replace(Package.from_index(release.name, listed.get(release.name)), ref=release.version)
        for release in changes.releases
        if release.name not in due
    ]
    for source in changes.sources:
        recipe = index_recipe(source.name) or recipe_named(DEFAULT_RECIPE)
        found.append(Package(source.name, recipe.name, source.source, source.ref, recipe.options))
    names = {package.name for package in found}
    kept = [package for package in decision.spec.compiled if package.name not in names]
    return in_build_order([*found, *kept], changes.releases) if found or changes.releases else kept

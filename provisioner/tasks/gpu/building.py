"""What the tasks that build share: a source becomes an installed wheel, once."""

import glob
import posixpath
import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

from packaging.utils import canonicalize_name

from provisioner.builder.cache import WheelCache
from provisioner.builder.compiling import BUILD_FILES, unbuildable
from provisioner.builder.costs import jobs_for
from provisioner.builder.differences import OF_THE_SOURCE, compared, differing, listing, reason
from provisioner.builder.earlier import installed_from
from provisioner.builder.installing import install_wheel
from provisioner.builder.recipe import BuildRecipe, Setting, build_recipe
from provisioner.builder.source import (
    FolderRevision,
    GitRevision,
    Wanted,
    git_revision,
    is_url,
)
from provisioner.builder.supply import Supply, wait_for_builder
from provisioner.builder.toolchain import Toolchain
from provisioner.builder.variables import input_digests
from provisioner.builder.wheel import Build
from provisioner.environments.conda import CondaRequest, CondaSetup
from provisioner.environments.converge import converge_prefix
from provisioner.environments.disk_space import naming_full_disk
from provisioner.environments.target import read_interpreter
from provisioner.errors import InputError
from provisioner.frozen import frozen
from provisioner.language.secrets import Secrets
from provisioner.language.urls import without_credentials
from provisioner.probes.builds import ChangedFiles, read_compiled
from provisioner.probes.environment import Place
from provisioner.probes.processor import read_processor
from provisioner.probes.python import Distribution, Python, read_python
from provisioner.probes.system import read_machine
from provisioner.stack.facts import Facts
from provisioner.stack.spec import Package, is_git_or_local
from provisioner.stack.versions import CPU
from provisioner.store import short_hash
from provisioner.tasks.arguments import variable_value
from provisioner.tasks.base import (
    Change,
    Context,
    Diff,
    Glob,
    Host,
    HostPath,
    Missing,
    Probe,
    Result,
    State,
    TaskError,
    arg,
    each,
    gather,
)
from provisioner.tasks.conda.planned import dependency_terms
from provisioner.tasks.conda.settings import ChangesEnvironment, no_environment
from provisioner.tasks.conda.tools import find_ccache
from provisioner.tasks.gpu.checks import SLURM, check_architectures, check_builder, source_folder, split_architectures
from provisioner.tasks.gpu.decision import Decision
from provisioner.tasks.gpu.edited_files import save_edits
from provisioner.tasks.gpu.revisions import Request, checkout_folder, find_file, find_revision, wanted_revision
from provisioner.tasks.gpu.variables import BUILD_DIR, CACHE_DIR
from provisioner.tasks.parts import Part


@frozen
class Found:
    place: Place
    wanted: Wanted  # the ref to build
    compiler_is_pinned: bool  # so what another compiler built is built again
    build: Build
    installed: Distribution | None  # built by us from this source, or from the same inputs
    changed: ChangedFiles  # of that package
    git: CondaRequest | None  # if git must be installed first
    solver: CondaSetup
    configured: dict[str, str] | None = None  # what CMake found, if a build was to stop there
    is_settled: bool = False  # the task has built the source that it planned to, whatever that is now
    overtaken: bool = False  # the source changed again while the task ran
    absent_modules: Sequence[str] = ()
    sized_by: Facts | None = None  # the host's, unless the user said how many jobs

    @property
    def receipt(self) -> dict[str, Any]:
        return (self.installed and self.installed.receipt) or {}


@frozen(kw_only=True)
class Builds(ChangesEnvironment, State[Found]):
    provides: ClassVar[tuple[Part, ...]] = (Part.PACKAGES,)
    needs: ClassVar[tuple[Part, ...]] = (Part.PYTHON, Part.TORCH)

    build_dir: HostPath | None = arg(**BUILD_DIR)
    build_on: str | None = arg(
        "The host that compiles for all with its fingerprint, or `slurm`.",
        None,
        variable="build_on",
        check=check_builder,
    )
    slurm_options: str = arg("Further options for sbatch.", "", variable="slurm_options")
    cache_dir: str | None = arg(**CACHE_DIR)
    ccache: Literal["auto", "true", "false"] = arg(
        "`auto` takes the host's, or else in a conda environment conda's.", "auto", variable="ccache"
    )

    def request(self, context: Context) -> Request:
        raise TaskError(f"{type(self).__name__} must define request")

    def recipe(self, package: Package, cuda: str) -> BuildRecipe:
        return build_recipe(package, has_cuda=cuda != CPU)

    def cuda_for(self, place: Place, python: Python) -> str:
        if not python.torch:
            raise Missing(f'"{place.name}" has no torch', made_by=Part.TORCH, fix="The torch task installs it.")
        return python.torch.cuda

    def environment_and_files(self, context: Context) -> Probe[tuple[Place, Python]]:
        """The environment. Its installed files are read in the same round trip, and the engine remembers that."""
        place = yield from self.place(context)
        python, _, _ = yield from gather(
            read_python(place.interpreter), read_compiled(place.interpreter), read_processor()
        )
        if not python:
            raise no_environment(place)
        return place, python

    def inspect(self, context: Context) -> Probe[Found]:
        account, request, decision = context.account, self.request(context), context.earlier(Decision)
        place, python = yield from self.environment_and_files(context)
        cuda = self.cuda_for(place, python)
        recipe = self.recipe(request.package, cuda)
        check_tools(request, recipe, cuda)
        setting = Setting(python, cuda, request.toolchain, request.arch_list)
        solver = yield from self.conda_setup(context, place.conda)
        source = recipe.repo if is_url(recipe.repo) else source_folder(recipe.repo, context.scope)
        repo = without_credentials(str(source))
        ref = request.package.ref or recipe.ref_to_try(request.chosen_ref)
        locked = decision.lock_entry.builds if decision and decision.lock_entry else {}
        wanted = wanted_revision(recipe, repo, ref, python, locked)
        build_dir = posixpath.join(account.home, self.build_dir or f"{account.folders.cache}/build")
        terms = dependency_terms(context)
        if isinstance(source, Path) or is_git_or_local(source):
            revision, git = yield from find_revision(source, wanted, checkout_folder(build_dir, repo, place), solver)
        else:
            target = yield from read_interpreter(account, solver.network, python, [], terms)
            revision, git = (yield from find_file(source, request, wanted, target)), None
        build = Build(
            account,
            recipe,
            repo,
            request.release[0] if request.release else wanted.name_for(revision.commit) or recipe.default_branch,
            revision,
            setting,
            request.jobs,
            build_dir,
            solver.network,
            slurm=shlex.split(self.slurm_options) if self.build_on == SLURM else None,
            variables=input_digests(account.environment, context.environment, recipe, setting.toolchain),
            locked_source=wanted.built.get("identity") if wanted.built else None,
            secret_flags=secret_flags(recipe, context.scope.project.secrets),
            processor=(yield from read_processor()),
            terms=terms,
        )
        build.check_lock()
        compiler_is_pinned = bool(decision and decision.spec.compiler)
        found = Found(place, wanted, compiler_is_pinned, build, None, ChangedFiles(), git, solver)
        if decision and not decision.spec.max_jobs and request.jobs == decision.plan_for(request.package.name).max_jobs:
            found = replace(found, sized_by=decision.facts)
        return (yield from with_installed(found))

    def inspect_again(self, context: Context, before: Found) -> Probe[Found]:
        try:
            found = yield from self.inspect(context)
        except (TaskError, InputError):
            # The source is looked at again only for the warning. One that has gone meanwhile must not fail the run.
            place, python = yield from self.environment(context)
            build = replace(before.build, setting=replace(before.build.setting, python=python))
            return (yield from with_installed(replace(before, place=place, build=build, git=None, is_settled=True)))
        is_settled = found.installed != before.installed or not has_other_source(found.receipt, before.build)
        overtaken = is_settled and has_other_source(found.receipt, found.build)
        return replace(found, is_settled=is_settled, overtaken=overtaken)

    def plan(self, found: Found) -> list[Change]:
        build, installed = found.build, found.installed
        old, new = compared(found.receipt, build.receipt_to_compare)
        if "flags" in old:  # an earlier release stored them as they were
            old["flags"] = build.as_stored(old["flags"])
        ignored = set(OF_THE_SOURCE) if found.is_settled else set()
        if not (found.compiler_is_pinned and build.recipe.compiles):
            ignored.add("compiler")
        reasons = [reason(name, old.get(name), new.get(name)) for name in differing(old, new) if name not in ignored]
        changed_paths = [*found.changed.damaged, *found.changed.edited]
        if not installed:
            summary = f"build {build.title}"
        elif reasons:
            summary = f"rebuild: {', '.join(reasons)}"
        elif not installed.whole:
            summary = "rebuild: files are missing"
        elif changed_paths:
            summary = f"restore: {changed_paths[0]} is not as it was installed"
        elif found.absent_modules:
            made = ", ".join(found.receipt.get("modules", ())) or "none"
            raise TaskError(
                f"the build of {build.repo} does not make {', '.join(found.absent_modules)} (it makes: {made})"
            )
        else:
            return []
        git = [Change("install git from conda", partial(converge_prefix, found.git))] if found.git else []
        diff = Diff(build.recipe.label, listing(old), listing(new))
        return [*git, Change(summary, partial(self.build_and_install, found), diff, writes=build.build_dir)]

    def refuse_if_replaced_in_use(self, found: Found, host: Host) -> None:
        """Before a build, by what is known then. Its wheel may yet turn out to replace something."""
        in_use = self.in_use(host, found.place, found.build.python)
        if in_use and (found.installed or found.build.python.version_of(found.build.recipe.package.name)):
            raise in_use

    def refuse_if_blocked(self, found: Found, host: Host) -> None:
        self.refuse_if_replaced_in_use(found, host)
        revision = found.build.revision
        # A commit's files are known only once it is checked out.
        folder = revision.folder if isinstance(revision, FolderRevision) and not revision.commit else None
        if folder and not any((folder / name).exists() for name in BUILD_FILES):
            raise unbuildable(found.build)

    def builder(self, build: Build) -> str | None:
        named = self.build_on if self.build_on != SLURM else None
        return named or WheelCache(self.cache_dir).last_builder(build.fingerprint)

    def wait_for_others(self, found: Found, host: Host) -> None:
        is_cached = WheelCache(self.cache_dir).entry(found.build.fingerprint).whole
        wait_for_builder(found.build, host, None if is_cached else self.builder(found.build))

    def resolved(self, found: Found, host: Host) -> Build:
        """The build with its ref looked up. On a host that had no git, that can be done only now."""
        build, revision = found.build, found.build.revision
        if not (found.git and isinstance(revision, GitRevision)):
            return build
        return replace(build, revision=host.read(git_revision(revision.git, revision.folder, found.wanted)))

    def sized(self, build: Build, facts: Facts | None, host: Host) -> Build:
        """The build with what the last one took, and with as many jobs as this package's own memory allows."""
        costs = WheelCache(self.cache_dir).costs(build.repo)
        if not (facts and build.python.torch and build.recipe.needs_torch):
            return replace(build, costs=costs)
        # Preflight may have looked hours ago, or while a build of ours that has ended since was running.
        now = host.read(read_machine(build.account))
        facts = replace(facts, cpus_free=now.cpus_free, memory_free_gib=now.memory_free_gib)
        jobs = jobs_for(build.recipe.package, costs, facts, build.python.torch.version, build.setting.cuda)
        return replace(build, costs=costs, jobs=jobs)

    def find_ccache(self, found: Found, host: Host) -> str | None:
        may_install = self.ccache == "true" or bool(found.place.conda)
        return None if self.ccache == "false" else find_ccache(found.solver, host, may_install, self.ccache == "true")

    def build_and_install(self, found: Found, host: Host) -> Result:
        build = self.sized(self.resolved(found, host), found.sized_by, host)
        self.refuse_if_replaced_in_use(found, host)
        places = (build.python.site, build.build_dir, build.account.folders.cache, build.account.folders.state)
        supply = Supply(build, host, WheelCache(self.cache_dir), self.builder(build), partial(self.find_ccache, found))
        with naming_full_disk(host, *places):
            wheel, path = supply.wheel()
        # Someone may have started work during the build. The wheel is kept for the next run.
        in_use = self.in_use(host, found.place, build.python)
        if in_use and build.python.version_of(wheel.distribution):
            raise in_use
        with naming_full_disk(host, *places):
            changed = host.read(changed_files(build.python, wheel.distribution))
            supply.warnings += save_edits(host, wheel.distribution, build.python.site, changed)
            install_wheel(supply.build, host, wheel, path, supply.dependencies, in_use)
        if "seconds" in supply.data and self.build_on not in (None, "", SLURM, host.peers.name):
            supply.warnings.append(f"{self.build_on} had no wheel of this host's fingerprint, so this host compiled")
        return Result(changed=True, message=supply.message, data=supply.data, warnings=supply.warnings)

    def describe(self, found: Found) -> Result:
        build, warnings = found.build, list(found.build.revision.warnings)
        if found.receipt.get("substituted"):
            suits = f"{build.ref} suits this {'torch' if build.recipe.needs_torch else 'host'}"
            warnings.append(f"{suits}, but {build.repo} has no such ref or has edits; it is taken as it is.")
        if found.overtaken:
            warnings.append(f"{build.repo} changed during the build; the next run builds it as it is now.")
        data = {name: found.receipt.get(name) for name in ("ref", "commit", "modules")}
        data["package"] = canonicalize_name(found.installed.name) if found.installed else None
        return Result(data=data, warnings=warnings)


@frozen(kw_only=True)
class BuildsFromArguments(Builds):
    """A build whose task has arguments for what preflight would plan, so that it also works without one."""

    toolchain: dict[str, Any] = arg("What cuda_toolkit provided.", {}, variable="build_toolchain")
    arch_list: list[str] = arg("GPU architectures.", [], variable="stack.arch_list", check=check_architectures)
    max_jobs: int = arg("Compilers that run at once.", 2, variable="stack.max_jobs")

    def request_for(self, context: Context, package: Package, chosen_ref: str | None = None) -> Request:
        decision = context.earlier(Decision)
        if planned := decision and decision.spec.package(package.name):
            package = with_package_options(package, planned)
        toolchain = provided_toolchain(context, self.toolchain)
        return Request(package, chosen_ref, toolchain, split_architectures(self.arch_list), self.max_jobs)


def with_package_options(package: Package, planned: Package) -> Package:
    """The package of a task's arguments, with what only `package_options` or a file says of it."""
    if package.name in ("torch", "extension"):  # these have no such options
        return package
    is_upstream = package.source == package.hook.recipe.source
    return replace(
        package,
        source=(is_upstream and planned.source) or package.source,
        variables=planned.variables,
        modules=planned.modules,
    )


def provided_toolchain(context: Context, argument: dict[str, Any]) -> Toolchain:
    """The toolchain that cuda_toolkit passed on, unless the playbook gave the task an argument of its own."""
    is_own = argument and argument != variable_value("build_toolchain", context.scope)
    passed_on = None if is_own else context.earlier(Toolchain)
    return passed_on or Toolchain(**argument)


def check_tools(request: Request, recipe: BuildRecipe, cuda: str) -> None:
    if recipe.uses_cuda and cuda == CPU:
        raise TaskError(f"torch is CPU-only, so the CUDA parts of {recipe.name} can't be built")
    if recipe.uses_cuda and not (request.toolchain.cuda_home and request.arch_list):
        fix = "Run preflight and cuda_toolkit before this task."
        raise Missing(f"{request.package.name} needs a toolkit and architectures", made_by=Part.TOOLCHAIN, fix=fix)


def with_installed(found: Found) -> Probe[Found]:
    """What was found, with the installed package that the build is compared with."""
    build, python = found.build, found.build.python
    same = (package for package in python.built if package.receipt and package.receipt["inputs"] == build.inputs)
    installed = next(same, None) or installed_from(python, build.repo, build.ref, list(build.recipe.options))
    changed = (yield from changed_files(python, installed.name)) if installed else ChangedFiles()
    absent = (yield from absent_modules(build.recipe, python, installed)) if installed else []
    return replace(found, installed=installed, changed=changed, absent_modules=absent)


def secret_flags(recipe: BuildRecipe, secrets: Secrets) -> dict[str, str]:
    """Each flag that holds a secret, and what a receipt has in its place."""
    flags = [flag for flag in recipe.options if recipe.options_may_be_secret and secrets.hide(flag) != flag]
    return {flag: f"{secrets.hide(flag)}#{short_hash(flag)}" for flag in flags}


def absent_modules(recipe: BuildRecipe, python: Python, installed: Distribution) -> Probe[list[str]]:
    """The modules that were asked for and are not installed. A receipt lists only those that can be imported."""
    unlisted = [name for name in recipe.modules if name not in (installed.receipt or {}).get("modules", ())]
    files = yield from each(Glob(f"{glob.escape(python.site)}/{name.replace('.', '/')}.*") for name in unlisted)
    return [name for name, paths in zip(unlisted, files, strict=True) if not any(map(is_library, paths))]


def is_library(path: str) -> bool:
    return path.endswith((".so", ".dylib"))


def has_other_source(receipt: dict[str, Any], build: Build) -> bool:
    return any(name in OF_THE_SOURCE for name in differing(*compared(receipt, build.receipt)))


def changed_files(python: Python, package: str) -> Probe[ChangedFiles]:
    compiled = yield from read_compiled(python.path)
    if isinstance(compiled, TaskError):
        raise compiled
    return compiled.ours.get(canonicalize_name(package), ChangedFiles())

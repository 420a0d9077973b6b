"""What the tasks that build share: a source becomes an installed wheel, once."""

import posixpath
import re
import shlex
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

from provisioner.build.cache import WheelCache
from provisioner.build.installing import install_wheel
from provisioner.build.recipe import Recipe, Setting
from provisioner.build.source import GitRevision, Revision, Wanted, folder_revision, git_revision, is_url
from provisioner.build.supply import Supply, wait_for_builder
from provisioner.build.toolchain import Toolchain
from provisioner.build.wheel import Build
from provisioner.language.secrets import without_credentials
from provisioner.probes.environment import Place
from provisioner.probes.git import RemoteRef
from provisioner.probes.python import Distribution, Python
from provisioner.stack.facts import CPU
from provisioner.store import short_hash
from provisioner.tasks.base import (
    Change,
    Context,
    Diff,
    Host,
    HostPath,
    Missing,
    Probe,
    Result,
    State,
    TaskError,
    arg,
)
from provisioner.tasks.conda.settings import ChangesEnvironment
from provisioner.tasks.conda.solver import Packages, Solver
from provisioner.tasks.conda.tools import find_ccache, find_git
from provisioner.tasks.gpu.checks import SLURM, check_architectures, check_builder, source_folder, split_architectures


@dataclass(frozen=True)
class Found:
    place: Place
    build: Build
    installed: Distribution | None  # built by us from this source, or from the same inputs
    git: Packages | None  # if git must be installed first
    solver: Solver
    configured: dict[str, str] | None = None  # what CMake found, if a build was to stop there
    overtaken: bool = False  # the source changed again while the task ran


@dataclass(frozen=True, kw_only=True)
class Builds(ChangesEnvironment, State[Found]):
    depends_on: ClassVar[tuple[str, ...]] = ("conda_env", "torch")

    toolchain: dict[str, Any] = arg("What cuda_toolkit provided.", {}, variable="build_toolchain")
    arch_list: list[str] = arg("GPU architectures.", [], variable="stack.arch_list", check=check_architectures)
    max_jobs: int = arg("Compilers that run at once.", 2, variable="stack.max_jobs")
    build_dir: HostPath | None = arg(
        "Where sources and objects go. By default in the cache.", None, variable="build_dir"
    )
    build_on: str | None = arg(
        "The host that compiles for all with its fingerprint, or `slurm`.",
        None,
        variable="build_on",
        check=check_builder,
    )
    slurm_options: str = arg("Further options for sbatch.", "", variable="slurm_options")
    cache_dir: str | None = arg("Where the controller keeps wheels.", None, variable="cache_dir")
    ccache: Literal["auto", "true", "false"] = arg(
        "`auto` takes the host's, or else in a conda environment conda's.", "auto", variable="ccache"
    )

    @property
    def default_branch(self) -> str:
        """What to call the source's default branch."""
        return "HEAD"

    def source(self) -> tuple[str, str | None, bool]:
        """The repository, the ref, and whether the user named that ref."""
        raise TaskError(f"{type(self).__name__} must define source")

    def located_source(self, context: Context) -> str | Path:
        given = self.source()[0]
        return given if is_url(given) else source_folder(given, context.scope)

    def recipe(self, has_cuda: bool) -> Recipe:
        raise TaskError(f"{type(self).__name__} must define recipe")

    def cuda_for(self, place: Place, python: Python) -> str:
        if not python.torch:
            raise Missing(f'"{place.name}" has no torch', made_by="torch", fix="The torch task installs it.")
        return python.torch.cuda

    def wanted(self, recipe: Recipe, earlier: Distribution | None) -> Wanted:
        if locked := self.locked.get("builds", {}).get(recipe.name):
            return Wanted(None, False, locked)
        return Wanted(*self.source()[1:], earlier.receipt if earlier else None)

    def inspect(self, context: Context) -> Probe[Found]:
        account = context.account
        place, python = yield from self.environment(account)
        cuda, source = self.cuda_for(place, python), self.located_source(context)
        recipe = self.recipe(cuda != CPU)
        setting = Setting(python, cuda, self.checked_toolchain(recipe, cuda), split_architectures(self.arch_list))
        solver = yield from self.solver(account, place.conda)
        repo = without_credentials(str(source))
        earlier = next((found for found in python.built if found.receipt and found.receipt["repo"] == repo), None)
        wanted = self.wanted(recipe, earlier)
        build_dir = posixpath.join(account.home, self.build_dir or f"{account.folders.cache}/build")
        revision, git = yield from find_revision(source, wanted, checkout_folder(build_dir, repo, python), solver)
        if wanted.built and wanted.built.get("identity", revision.identity) != revision.identity:
            raise TaskError(
                f"{repo} is not as the lock file has it", fix="Put back what it was, or remove the lock file."
            )
        ref = wanted.name_for(revision.commit) or self.default_branch
        slurm = shlex.split(self.slurm_options) if self.build_on == SLURM else None
        build = Build(account, recipe, repo, ref, revision, setting, self.max_jobs, build_dir, solver.network, slurm)
        same = (found for found in python.built if found.receipt and found.receipt["inputs"] == build.inputs)
        return Found(place, build, next(same, earlier), git, solver)

    def inspect_again(self, context: Context, before: Found) -> Probe[Found]:
        found = yield from self.inspect(context)
        source = installed_inputs(found).get("source")
        is_as_planned = found.installed != before.installed or source == before.build.revision.identity
        return replace(found, overtaken=is_as_planned and source != found.build.revision.identity)

    def checked_toolchain(self, recipe: Recipe, cuda: str) -> Toolchain:
        toolchain = Toolchain(**self.toolchain)
        if recipe.uses_cuda and cuda == CPU:
            raise TaskError(f"torch is CPU-only, so the CUDA parts of {recipe.name} can't be built")
        if recipe.uses_cuda and not (toolchain.cuda_home and self.arch_list):
            fix = "Run preflight and cuda_toolkit before this task."
            raise Missing(f"{recipe.name} needs a toolkit and architectures", made_by="cuda_toolkit", fix=fix)
        return toolchain

    def plan(self, found: Found) -> list[Change]:
        build, installed, old = found.build, found.installed, installed_inputs(found)
        differing = [name for name, value in build.inputs.items() if old.get(name) != value]
        if installed and installed.whole and differing == ["source"] * found.overtaken:
            return []
        reasons = ", ".join(f"{name} {spelt(old.get(name))} -> {spelt(build.inputs[name])}" for name in differing)
        at_ref = f" at {build.ref}" if build.revision.commit else ""
        summary = f"rebuild: {reasons or 'files are missing'}" if old else f"build {build.repo}{at_ref}"
        texts = ("".join(f"{name}: {spelt(value)}\n" for name, value in side.items()) for side in (old, build.inputs))
        git = [Change("install git from conda", found.git.install)] if found.git else []
        return [*git, Change(summary, partial(self.build_and_install, found), Diff(build.recipe.name, *texts))]

    def builder(self, build: Build) -> str | None:
        named = self.build_on if self.build_on != SLURM else None
        return named or WheelCache(self.cache_dir).last_builder(build.fingerprint)

    def wait_for_others(self, found: Found, host: Host) -> None:
        is_cached = WheelCache(self.cache_dir).entry(found.build.fingerprint).whole
        wait_for_builder(found.build, host, None if is_cached else self.builder(found.build))

    def resolved(self, found: Found, host: Host) -> Build:
        """On a host that had no git, the ref can be looked up only now."""
        build, revision = found.build, found.build.revision
        if not (found.git and isinstance(revision, GitRevision)):
            return build
        wanted = self.wanted(build.recipe, found.installed)
        return replace(build, revision=host.read(git_revision(revision.git, revision.folder, wanted)))

    def find_ccache(self, found: Found, host: Host) -> str | None:
        may_install = self.ccache == "true" or bool(found.place.conda)
        return None if self.ccache == "false" else find_ccache(found.solver, host, may_install, self.ccache == "true")

    def build_and_install(self, found: Found, host: Host) -> Result:
        build = self.resolved(found, host)
        self.refuse_if_in_use(host, found.place, build.python)
        supply = Supply(build, host, WheelCache(self.cache_dir), self.builder(build), partial(self.find_ccache, found))
        wheel, path = supply.wheel()
        # Someone may have started work during the build. The wheel is kept for the next run.
        self.refuse_if_in_use(host, found.place, build.python)
        install_wheel(supply.build, host, wheel, path)
        if "seconds" in supply.data and self.build_on not in (None, "", SLURM, host.peers.name):
            supply.warnings.append(f"{self.build_on} had no wheel of this host's fingerprint, so this host compiled")
        return Result(changed=True, message=supply.message, data=supply.data, warnings=supply.warnings)

    def describe(self, found: Found) -> Result:
        receipt = (found.installed and found.installed.receipt) or {}
        build = found.build
        suits = f"{build.ref} suits this {'torch' if build.recipe.needs_torch else 'host'}"
        substituted = f"{suits}, but {build.repo} has no such ref or has edits; it is taken as it is."
        overtaken = f"{build.repo} changed during the build; the next run builds it as it is now."
        data = {name: receipt.get(name) for name in ("ref", "commit", "modules")}
        return Result(
            data=data, warnings=[substituted] * bool(receipt.get("substituted")) + [overtaken] * found.overtaken
        )


def installed_inputs(found: Found) -> dict[str, Any]:
    return found.installed.receipt["inputs"] if found.installed and found.installed.receipt else {}


def checkout_folder(build_dir: str, repo: str, python: Python) -> str:
    """Each environment has its own, so that two can follow different refs."""
    name = re.sub(r"[^\w.-]", "", posixpath.basename(repo.rstrip("/")).removesuffix(".git"))
    return f"{build_dir}/{name}-{short_hash([repo, python.path])[:8]}"


def spelt(value: Any) -> str:
    text = " ".join(value) if isinstance(value, list) else value
    text = str(text or "none")
    return re.sub(r"\b([0-9a-f]{10})[0-9a-f]{30}\b", r"\1", text)


def find_revision(
    source: str | Path, wanted: Wanted, checkout: str, solver: Solver
) -> Probe[tuple[Revision, Packages | None]]:
    if isinstance(source, Path):
        return folder_revision(source, wanted), None
    git, missing = yield from find_git(solver, source)
    if missing:  # the ref is looked up once there is a git to do it with
        return GitRevision(git, checkout, RemoteRef(wanted.commit_to_stay_at or wanted.ref or "HEAD"), None), missing
    return (yield from git_revision(git, checkout, wanted)), None

"""What `apex` and `extension` share: a source becomes an installed wheel, once."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from provisioner.build.recipe import Recipe
from provisioner.build.source import GitRevision, Revision, Wanted, folder_revision, git_revision, is_url
from provisioner.build.toolchain import Toolchain
from provisioner.build.wheel import Build
from provisioner.events import duration
from provisioner.language.project import not_found, search
from provisioner.language.scope import Scope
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
from provisioner.tasks.conda.tools import find_git
from provisioner.tasks.gpu.preflight import check_architectures, split_architectures


def source_folder(repo: str, scope: Scope) -> Path:
    """As typed on the command line, or beside the playbook."""
    places = [Path(repo).expanduser(), *search(repo, scope.folders, "files")]
    if folder := next((place for place in places if repo and place.is_dir()), None):
        return folder.resolve()
    error = not_found(places[0], "folder")
    error.fix = error.fix or "A plain path is a folder on this machine; for one on the host, write file:///PATH."
    raise error


def check_source(repo: str, _: Mapping[str, Any], scope: Scope) -> None:
    if not is_url(repo):
        source_folder(repo, scope)


@dataclass(frozen=True)
class Found:
    place: Place
    build: Build
    installed: Distribution | None  # built by us from this source, or from the same inputs
    git: Packages | None  # if git must be installed first


@dataclass(frozen=True, kw_only=True)
class Builds(ChangesEnvironment, State[Found]):
    depends_on = ("conda_env", "torch")

    toolchain: dict[str, Any] = arg("What cuda_toolkit provided.", {}, variable="build_toolchain")
    arch_list: list[str] = arg("GPU architectures.", [], variable="stack.arch_list", check=check_architectures)
    max_jobs: int = arg("Compilers that run at once.", 2, variable="stack.max_jobs")
    build_dir: HostPath | None = arg(
        "Where sources and objects go. By default in the cache.", None, variable="build_dir"
    )

    @property
    def default_branch(self) -> str:
        """What to call the source's default branch."""
        return "HEAD"

    def source(self) -> tuple[str, str | None, bool]:
        """The repository, the ref, and whether the user named that ref."""
        raise TaskError(f"{type(self).__name__} must define source")

    def recipe(self, has_cuda: bool) -> Recipe:
        raise TaskError(f"{type(self).__name__} must define recipe")

    def inspect(self, context: Context) -> Probe[Found]:
        account = context.account
        place, python = yield from self.environment(account)
        if not python.torch:
            raise Missing(f'"{place.name}" has no torch', made_by="torch", fix="The torch task installs it.")
        recipe = self.recipe(python.torch.cuda != CPU)
        toolchain = self.checked_toolchain(recipe, python.torch.cuda)
        solver = yield from self.solver(account, place.conda)
        given, ref, named = self.source()
        source = given if is_url(given) else source_folder(given, context.scope)
        repo = without_credentials(str(source))
        earlier = next((found for found in python.built if found.receipt and found.receipt["repo"] == repo), None)
        wanted = Wanted(ref, named, earlier.receipt if earlier else None)
        build_dir = posixpath.join(account.home, self.build_dir or f"{account.folders.cache}/build")
        revision, git = yield from find_revision(source, wanted, checkout_folder(build_dir, repo, python), solver)
        build = Build(
            account=account,
            recipe=recipe,
            repo=repo,
            ref=wanted.name_for(revision.commit) or self.default_branch,
            revision=revision,
            python=python,
            torch=python.torch,
            toolchain=toolchain,
            arch_list=split_architectures(self.arch_list),
            jobs=self.max_jobs,
            build_dir=build_dir,
            network=solver.network,
        )
        same = (found for found in python.built if found.receipt and found.receipt["inputs"] == build.inputs)
        return Found(place, build, next(same, earlier), git)

    def checked_toolchain(self, recipe: Recipe, cuda: str) -> Toolchain:
        toolchain = Toolchain(**self.toolchain)
        if recipe.uses_cuda and cuda == CPU:
            raise TaskError(f"torch is CPU-only, so the CUDA parts of {recipe.name} can't be built")
        if recipe.uses_cuda and not (toolchain.cuda_home and self.arch_list):
            fix = "Run preflight and cuda_toolkit before this task."
            raise Missing(f"{recipe.name} needs a toolkit and architectures", made_by="cuda_toolkit", fix=fix)
        return toolchain

    def plan(self, found: Found) -> list[Change]:
        build, installed = found.build, found.installed
        old = installed.receipt["inputs"] if installed and installed.receipt else {}
        differing = [name for name, value in build.inputs.items() if old.get(name) != value]
        if installed and installed.whole and not differing:
            return []
        reasons = ", ".join(f"{name} {spelt(old.get(name))} -> {spelt(build.inputs[name])}" for name in differing)
        at_ref = f" at {build.ref}" if build.revision.commit else ""
        summary = f"rebuild: {reasons or 'files are missing'}" if old else f"build {build.repo}{at_ref}"
        texts = ("".join(f"{name}: {spelt(value)}\n" for name, value in side.items()) for side in (old, build.inputs))
        git = [Change("install git from conda", found.git.install)] if found.git else []
        return [*git, Change(summary, partial(self.build_and_install, found), Diff(build.recipe.name, *texts))]

    def build_and_install(self, found: Found, host: Host) -> Result:
        build = found.build
        self.refuse_if_in_use(host, found.place, build.python)
        if found.git and isinstance(build.revision, GitRevision):
            revision = git_revision(build.revision.git, build.revision.folder, Wanted(*self.source()[1:], None))
            build = replace(build, revision=host.read(revision))
        if isinstance(build.revision, GitRevision) and not host.read(build.find_wheel()):
            build = replace(build, revision=build.revision.synced(host, build.recipe.submodules, build.recipe.depth))
        message, data = "installed the wheel that was built earlier", {}
        if not host.read(build.find_wheel()):
            invocation = build.prepare(host)
            build.install_tools(host)
            state = build.compile(host, invocation)
            data = {"seconds": round(state.seconds, 1), "cpu_seconds": round(state.cpu_seconds, 1), "jobs": build.jobs}
            message = f"built in {duration(state.seconds)} ({duration(state.cpu_seconds)} of CPU, {build.jobs} jobs)"
            # Someone may have started work during the build. The wheel is kept for the next run.
            self.refuse_if_in_use(host, found.place, build.python)
        build.install(host, str(host.read(build.find_wheel())))
        return Result(changed=True, message=message, data=data)

    def describe(self, found: Found) -> Result:
        receipt = (found.installed and found.installed.receipt) or {}
        build = found.build
        warning = f"{build.ref} suits this torch, but {build.repo} has no such ref or has edits; it is taken as it is."
        data = {name: receipt.get(name) for name in ("ref", "commit", "modules")}
        return Result(data=data, warnings=[warning] * bool(receipt.get("substituted")))


def checkout_folder(build_dir: str, repo: str, python: Python) -> str:
    """Each environment has its own, so that two can follow different refs."""
    name = re.sub(r"[^\w.-]", "", posixpath.basename(repo.rstrip("/")).removesuffix(".git"))
    return f"{build_dir}/{name}-{short_hash([repo, python.path])[:8]}"


def spelt(value: Any) -> str:
    text = " ".join(value) or "none" if isinstance(value, list) else str(value)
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

"""The environment that preflight planned, as the tasks `solve` and `env` see it."""

import re
from dataclasses import replace
from pathlib import Path

from provisioner.environments.conda import CondaRequest, CondaSetup
from provisioner.environments.programs import Conflict, Programs
from provisioner.environments.resolved import PythonChanges, Release, Resolved
from provisioner.environments.solve import solve
from provisioner.environments.target import Contents, Target, read_prefix_and_python, read_target
from provisioner.environments.torch import TorchBuild
from provisioner.frozen import frozen
from provisioner.remote.network import Network
from provisioner.stack.rules.compiled import compiling_with_pip
from provisioner.stack.spec import Package
from provisioner.stack.versions import CPU, matches
from provisioner.stack.wanted import Listed
from provisioner.tasks.base import Context, Host, InputError, Probe, TaskError, gather
from provisioner.tasks.conda.projects import Upload
from provisioner.tasks.conda.settings import ChangesEnvironment, no_environment
from provisioner.tasks.conda.with_compiled import due_of, packages_after, terms_of
from provisioner.tasks.gpu.decision import Decision
from provisioner.tasks.gpu.toolkit_sources import conda_toolchain


def without_local_label(item: Listed) -> Listed:
    """The plan has the CUDA that a label such as `+cu124` names, and the same build may be on PyPI without it."""
    return replace(item, text=re.sub(r"^(torch(?:vision|audio)?\s*==)=?\s*([\d.]+)\+\w+", r"\1\2", item.text))


def contents_of(decision: Decision, uploads: dict[str, Upload]) -> Contents:
    spec, plan = decision.spec, decision.plan
    listed = [uploads[item.local_path].on_host(item) if item.local_path else item for item in spec.wanted.python]
    torch = None
    if plan.torch and plan.cuda and not spec.builds_torch:
        # Where a playbook is not for torch, torchvision comes only when it is asked for.
        is_incidental = decision.kind.goal == "environment" and spec.torchvision == "auto"
        torchvision = "false" if is_incidental else spec.torchvision
        listed = list(map(without_local_label, listed))
        torch = TorchBuild(plan.torch, plan.cuda, torchvision, spec.torch_source, spec.torch_index_url)
    has_conda = bool(decision.place.conda)
    return Contents(
        replace(spec.wanted, python=tuple(listed), conda=spec.wanted.conda if has_conda else ()),
        makes_conda_env=has_conda,
        python=plan.python,
        torch=torch,
        conda_limits=tuple(pin for pin in plan.packages if pin.startswith("mkl")),
        lock=decision.lock_entry,
        torch_index_url=spec.torch_index_url,
        glibc=decision.facts.os.glibc,
        finds_compiled=spec.torch != "ignored",
        due=tuple(due_of(package, decision) for package in decision.due),
    )


def conda_torch(resolved: Resolved) -> tuple[str, str] | None:
    """The version and the CUDA of the torch that conda is to install, if its build says which."""
    for package in resolved.conda.add if resolved.conda else ():
        if package.name == "pytorch" and (build := re.search(r"cuda(\d+?)\.?(\d)(?![\d.])|cpu", package.build)):
            return package.version, f"{build[1]}.{build[2]}" if build[1] else CPU
    return None


@frozen
class Planned:
    decision: Decision
    target: Target
    uploads: dict[str, Upload]  # by their paths on the controller
    new_venv: str | None = None  # the Python that is to make the venv, if that is not there
    solution: "Solution | None" = None

    @property
    def torch_is_free(self) -> bool:
        """Whether the planned torch is only the chooser's preference."""
        return not (self.decision.plan.keeps_torch or self.decision.spec.torch_version)

    def is_like(self, other: "Planned") -> bool:
        """Whether a solve of one holds for the other."""
        return (self.target.contents, self.installed) == (other.target.contents, other.installed)

    @property
    def installed(self) -> set[tuple[str, str]]:
        """What a solve of it starts from."""
        conda, python = self.target.conda, self.target.python
        records = (
            {(record.name, record.url or record.build) for record in conda.prefix.records.values()} if conda else set()
        )
        return records | {(name, found.version) for name, found in (python.distributions if python else {}).items()}

    def with_torch(self, host: Host, version: str | None, cuda: str | None = None) -> "Planned":
        decision, target = self.decision.with_torch(version, cuda), self.target
        contents = replace(contents_of(decision, self.uploads), wanted=target.contents.wanted)
        return replace(self, decision=decision, target=host.read(read_target(target.setup, target.place, contents)))

    def with_compiled(self, host: Host, changes: PythonChanges) -> "Planned | None":
        """With the compiled packages that a solve found. None if the plan has them all, in their order."""
        decision, target = self.decision, self.target
        # As the spec has each, before a project on the controller became a path on the host.
        as_listed = dict(zip(target.contents.wanted.python, decision.spec.wanted.python, strict=True))
        by_name = {
            release.name: listed
            for release in changes.releases
            for item, listed in as_listed.items()
            if target.asked(item).is_for(release.name, release.version)
        }
        packages = packages_after(decision, changes, by_name)
        if tuple(packages) == decision.spec.compiled:
            return None
        decision = decision.with_packages(packages, [as_listed[source.listed] for source in changes.sources])
        contents = contents_of(decision, self.uploads)
        return replace(self, decision=decision, target=host.read(read_target(target.setup, target.place, contents)))

    def torch_that_packages_need(self, programs: Programs) -> str | None:
        """The torch that a solve takes when it is free to. None if there is no solution then either."""
        try:
            free = solve(programs, replace(self.target, contents=replace(self.target.contents, torch=None)))
        except Conflict:
            return None
        return free.python.version_of("torch") if free.python else None

    def refuse_torch_for_nothing(self, programs: Programs, changes: PythonChanges) -> None:
        """Our builds need a torch, whose gigabytes must not come unasked with a package that has no use for it."""
        decision, spec = self.decision, self.decision.spec
        others = [release for release in changes.releases if not release.uses_torch]
        is_asked_for = decision.kind.goal != "environment" or spec.torch_version or spec.torchvision == "true"
        if not others or len(others) < len(spec.compiled) or is_asked_for or decision.lock_entry:
            return
        has_torch = decision.python_before and decision.python_before.torch
        if changes.version_of("torch") and not (has_torch or self.torch_that_packages_need(programs)):
            name, installed = others[0].name, others[0].replaces
            fix = f"List torch too. Or leave it to the installer, with the line `--no-binary {name}` in env_file."
            if installed:  # which that line would keep
                command = compiling_with_pip("python", name, others[0].version)
                fix = f"List torch too. Or activate the environment on the host, and run `{command}`."
            raise TaskError(f"{name} does not use torch, and no_binary or package_options would install one", fix=fix)

    def solved(self, programs: Programs, may_choose: bool = True) -> "Solution":
        """Packages may turn out to need torch, or another torch than the planned one. The chooser then has its say."""
        host, spec, plan = programs.host, self.decision.spec, self.decision.plan
        is_free = may_choose and self.target.contents.torch and self.torch_is_free
        try:
            resolved = solve(programs, self.target)
        except Conflict:
            needed = self.torch_that_packages_need(programs) if is_free else None
            if not needed or matches(needed, str(plan.torch)):
                raise
            return self.with_torch(host, needed).solved(programs, may_choose=False)
        if resolved.python and (more := self.with_compiled(host, resolved.python)):
            return more.solved(programs, may_choose)
        if resolved.python:
            self.refuse_torch_for_nothing(programs, resolved.python)
        if spec.torch == "optional" and not plan.torch and resolved.python and resolved.python.version_of("torch"):
            return self.with_torch(host, None).solved(programs)
        if (found := conda_torch(resolved)) and spec.compiled and found != (plan.torch, plan.cuda):
            return Solution(replace(self, decision=self.decision.with_torch(*found)), resolved)
        return Solution(self, resolved)

    def is_sure_to_build(self, package: Package, resolved: Resolved) -> bool:
        if not package.is_from_index or package.hook.recipe.compiles_at_first_use:
            return True
        releases = [r for r in (resolved.python.releases if resolved.python else ()) if r.name == package.name]
        wheels = [file for release in releases for file in release.wheels if not file.name.endswith("-any.whl")]
        return bool(releases) and not (package.prebuilt and (wheels or self.decision.spec.wheel_indexes))

    def toolchains(self, resolved: Resolved) -> Probe[list[CondaRequest]]:
        """The prefix of conda's toolkit and compiler, if a build needs those and they are not there yet."""
        plan = self.decision.plan
        if not any(self.is_sure_to_build(package, resolved) for package in self.decision.spec.compiled):
            return []
        cuda, gcc = plan.cuda if plan.toolkit == "conda" else None, plan.gcc if plan.compiler == "conda" else None
        request = yield from conda_toolchain(self.target.setup, cuda, gcc, self.decision.spec.builds_torch)
        return [request] if request and request.difference and request.job_state.state != "running" else []


@frozen
class Solution:
    """What `solve` passes on to `env`."""

    planned: Planned
    resolved: Resolved

    def release(self, name: str) -> Release | None:
        releases = self.resolved.python.releases if self.resolved.python else ()
        return next((release for release in releases if release.name == name), None)


class Unsolved:
    """What `solve` passes on in check mode, where it can't run a solver without leaving something on the host."""


@frozen(kw_only=True)
class OfThePlan(ChangesEnvironment):
    def inspect(self, context: Context) -> Probe[Planned]:
        account = context.account
        unconfigured = CondaSetup(account, None, Network(), (), False)
        # These need no plan, so they can be read before preflight has made one.
        (located, _), _ = yield from gather(
            self.read_there(context, lambda place: read_prefix_and_python(unconfigured, place)), self.network(account)
        )
        if not (decision := context.earlier(Decision)):
            raise InputError("this task has no plan to follow", fix="Run preflight before it.")
        # conda may have been installed since preflight looked.
        place = located if located.name == decision.place.name else decision.place
        setup = yield from self.conda_setup(context, place.conda)
        paths = [item.local_path for item in decision.spec.wanted.python if item.local_path]
        uploads = {path: Upload.of(Path(path), account) for path in paths}
        target = yield from read_target(setup, place, contents_of(decision, uploads))
        if not (target.python or place.conda or decision.venv_maker):
            raise no_environment(place)
        return Planned(decision, target, uploads, None if target.python else decision.venv_maker)


def dependency_terms(context: Context) -> Contents | None:
    """What the dependencies of this run's compiled packages must keep to. None if there was no preflight."""
    decision, solution = context.earlier(Decision), context.earlier(Solution)
    return terms_of(decision, solution.resolved.python if solution else None) if decision else None

import json
import re
import shlex
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from provisioner.builder.compiling import compile_wheel, place_source
from provisioner.builder.hooks.pytorch import PytorchBuild, parse_options
from provisioner.builder.overlay import Overlay
from provisioner.builder.supply import synced
from provisioner.builder.wheel import Build
from provisioner.environments.converge import converge_prefix
from provisioner.environments.pip_comparison import unmet
from provisioner.events import duration
from provisioner.frozen import frozen
from provisioner.language.values import to_bool
from provisioner.probes.environment import Place
from provisioner.probes.python import Python, read_python
from provisioner.remote.jobs import Job
from provisioner.stack.spec import Package
from provisioner.stack.versions import CPU
from provisioner.tasks.base import Change, Context, Host, Probe, ReadText, Result, TaskError, arg
from provisioner.tasks.conda.tools import provide_programs
from provisioner.tasks.gpu import variables
from provisioner.tasks.gpu.building import BuildsFromArguments, Found
from provisioner.tasks.gpu.checks import AUTO, check_source
from provisioner.tasks.gpu.revisions import Request
from provisioner.tasks.parts import Part

TEST_PACKAGES = ("expecttest", "hypothesis", "psutil", "pytest", "numpy")


@frozen(kw_only=True)
class PytorchSource(BuildsFromArguments):
    """Build and install PyTorch from source.

    A build that was asked for CUDA or cuDNN stops as soon as CMake configures without it.
    """

    provides = (Part.TORCH,)
    needs = (Part.PYTHON, Part.LIBRARIES, Part.TOOLCHAIN)

    repo: str = arg(**variables.PYTORCH_REPO, check=check_source)
    ref: str = arg(variables.A_REF, AUTO, variable="stack.pytorch_ref")
    chosen_ref: str | None = arg(
        "preflight's choice, which a source may lack.", None, variable="stack.pytorch_chosen_ref"
    )
    version: str = arg("The version that the source is taken to be.", "", variable="stack.torch")
    cuda: str = arg("The CUDA to build for, or `cpu`.", variable="stack.cuda")
    options: Any = arg(**variables.PYTORCH_OPTIONS)
    configure_only: bool = arg("Stop after CMake, and show what it found.", False, variable="configure_only")
    tests: str = arg(
        "Then run PyTorch's own tests: `true`, or the arguments of its run_test.py.", "", variable="pytorch_tests"
    )

    def request(self, context: Context) -> Request:
        package = Package.of(
            "pytorch",
            source=self.repo,
            ref=None if self.ref in (AUTO, self.chosen_ref) else self.ref,
            variables=tuple(parse_options(self.options).items()),
            version=self.version,
        )
        return self.request_for(context, package, chosen_ref=variables.unless_auto(self.ref))

    def cuda_for(self, place: Place, python: Python) -> str:
        if (torch := python.distributions.get("torch")) and torch.installer == "conda":
            fix = "Remove it with conda, or build in another environment with -e env_name=NAME."
            raise TaskError(f"\"{place.name}\" has conda's torch, which pip can't replace cleanly", fix=fix)
        return self.cuda

    def recipe(self, package: Package, cuda: str) -> PytorchBuild:
        recipe = PytorchBuild(package, cuda != CPU, configure_only=self.configure_only)
        ref = package.ref or recipe.ref_to_try(variables.unless_auto(self.ref))
        return replace(recipe, is_release=bool(re.fullmatch(r"v[\d.]+", ref or "")))

    def inspect(self, context: Context) -> Probe[Found]:
        found = yield from super().inspect(context)
        return (yield from self.with_summary(found))

    def inspect_again(self, context: Context, before: Found) -> Probe[Found]:
        found = yield from super().inspect_again(context, before)
        # A source that has changed since would be configured in another folder.
        return (yield from self.with_summary(before)) if self.configure_only and not found.configured else found

    def with_summary(self, found: Found) -> Probe[Found]:
        record = (yield from ReadText(f"{found.build.work}/configured.json")) if self.configure_only else None
        with suppress(ValueError, KeyError):  # one that is cut short is made again
            return replace(found, configured=json.loads(record or "{}")["summary"])
        return replace(found, configured=None)

    def plan(self, found: Found) -> list[Change]:
        if self.configure_only:
            git = [Change("install git from conda", partial(converge_prefix, found.git))] if found.git else []
            return [] if found.configured else [*git, Change("configure", partial(self.configure, found))]
        changes = super().plan(found)
        if self.tests and to_bool(self.tests) is not False:
            changes.append(Change("test", partial(self.test, found), repeats=True, spares_environment=True))
        return changes

    def resolved(self, found: Found, host: Host) -> Build:
        """While it configures, PyTorch clones NCCL, which it then builds with make."""
        build = super().resolved(found, host)
        names = ("git", "make") if build.recipe.uses_cuda else ("git",)
        return replace(build, programs=provide_programs(found.solver, host, names))

    def configure(self, found: Found, host: Host) -> Result:
        compile_wheel(synced(self.resolved(found, host), host), host, partial(self.find_ccache, found))
        summary = host.read(ReadText(f"{found.build.work}/configured.json"))
        return Result(changed=True, message=configured_with(json.loads(summary or "{}").get("summary", {}), found))

    def test(self, found: Found, host: Host) -> Result:
        build = synced(self.resolved(found, host), host)
        python = host.read(read_python(build.python.path)) or build.python
        place_source(build, host)
        overlay = Overlay(python, f"{build.work}/test-tools")
        if missing := unmet(TEST_PACKAGES, python):
            overlay.install(host, missing, build.network)
        step = [python.path, "run_test.py", *([] if to_bool(self.tests) else shlex.split(self.tests))]
        job, folder = Job.named(build.account, "tests", build.fingerprint, self.tests), f"{build.source}/test"
        login = build.account.environment
        environment = overlay.ahead_of({**login, "PATH": f"{python.bin}:{login.get('PATH', '')}"})
        # From test/, so that the installed torch is imported and not the source's own folder.
        state = job.complete(host, "PyTorch's tests", [step], environment, build.work, cwd=folder)
        return Result(message=f"its tests passed in {duration(state.seconds)}")

    def describe(self, found: Found) -> Result:
        if self.configure_only:
            return Result(message=configured_with(found.configured or {}, found), data={"summary": found.configured})
        return super().describe(found)


def configured_with(summary: dict[str, str], found: Found) -> str:
    return f"{', '.join(f'{name} {value}' for name, value in summary.items())}; in {found.build.source}/build"

import posixpath
import re
import shlex
from dataclasses import dataclass
from functools import partial
from typing import Literal

from provisioner.build.pip import is_installed_from, is_met, keeping_torch, parse_requirement, pip_argv, pip_environment
from provisioner.probes.environment import Place, locate
from provisioner.probes.python import Python, read_python
from provisioner.remote.account import Account
from provisioner.remote.jobs import Job, JobState
from provisioner.remote.network import Network
from provisioner.remote.reads import Which
from provisioner.tasks.base import (
    Change,
    Context,
    Host,
    HostPath,
    InputError,
    Missing,
    Probe,
    ReadText,
    Result,
    State,
    arg,
)
from provisioner.tasks.conda.settings import ChangesEnvironment, check_env_name, no_environment


@dataclass(frozen=True)
class Found:
    place: Place
    python: Python | None  # None if the virtualenv must be made first
    wanted: list[str]
    network: Network
    job: Job
    job_state: JobState


@dataclass(frozen=True, kw_only=True)
class Pip(ChangesEnvironment, State[Found]):
    """Install or remove Python packages.

    They go into `virtualenv`, `env_python` or `env_name` if one is set, and otherwise to the host's own Python.
    """

    one_of = ("name", "requirements")
    at_most_one_of = (("virtualenv", "executable"),)

    name: list[str] = arg("Requirements, paths or URLs.", [])
    version: str | None = arg("The version, for a single name.", None)
    requirements: HostPath | None = arg("A requirements file on the host.", None)
    state: Literal["present", "latest", "absent", "forcereinstall"] = arg("What is wanted.", "present")
    extra_args: str = arg("Further arguments for pip.", "")
    editable: bool = arg("Install with -e.", False)
    chdir: HostPath | None = arg("The folder to run pip in.", None)
    executable: HostPath | None = arg("The pip to use.", None)
    virtualenv: HostPath | None = arg("A virtual environment, which is made if need be.", None)
    virtualenv_command: str | None = arg("What makes it. By default, the host's `python3 -m venv`.", None)
    env_name: str = arg("A conda environment.", "", variable="env_name", check=check_env_name)

    def interpreter(self, account: Account) -> Probe[str | None]:
        """None for the conda environment."""
        if self.virtualenv:
            return f"{self.virtualenv}/bin/python"
        if not self.executable:
            return self.env_python or (None if self.env_name else account.python)
        script = self.executable if "/" in self.executable else (yield from Which(self.executable))
        first_lines = (yield from ReadText(script, limit=1000)) if script else None
        if not (match := re.search(r"""(?:^#! ?|exec' "?)(?:/usr/bin/env )?(\S*python[\d.]*)""", first_lines or "")):
            raise Missing(
                f"there is no pip at {self.executable}"
                if first_lines is None
                else f"can't tell which Python {script} is for"
            )
        return match[1]

    def inspect(self, context: Context) -> Probe[Found]:
        account = context.account
        place = yield from locate(account, self.conda_prefix, self.env_name, (yield from self.interpreter(account)))
        python = yield from read_python(place.interpreter)
        if not python and not self.virtualenv:
            raise no_environment(place)
        job = Job.named(account, "pip", place.interpreter, self.arguments(), self.chdir)
        return Found(
            place, python, (yield from self.wanted()), (yield from self.network(account)), job, (yield from job)
        )

    def names(self) -> list[str]:
        if self.version and len(self.name) != 1:
            raise InputError("version goes with a single name")
        operator = "" if not self.version or self.version[0] in "<>=!~" else "=="
        return [f"{name}{operator}{self.version or ''}" for name in self.name]

    def wanted(self) -> Probe[list[str]]:
        if not self.requirements:
            return self.names()
        text = yield from ReadText(posixpath.join(self.chdir or "", self.requirements))
        if text is None:
            raise Missing(f"there is no requirements file {self.requirements} on the host")
        return list(filter(None, (re.sub(r"(^|\s)#.*", "", line).strip() for line in text.splitlines())))

    def arguments(self) -> list[str]:
        verb = {"latest": ["--upgrade"], "forcereinstall": ["--upgrade", "--force-reinstall"]}.get(self.state, [])
        names = [word for name in self.names() for word in (["--editable", name] if self.editable else [name])]
        targets = ["--requirement", self.requirements] if self.requirements else names
        return [
            *(["uninstall", "--yes"] if self.state == "absent" else ["install", *verb]),
            *shlex.split(self.extra_args),
            *targets,
        ]

    def plan(self, found: Found) -> list[Change]:
        python, requirements = found.python, list(map(parse_requirement, found.wanted))
        if self.state == "absent":
            present = [str(r) for r in requirements if r and python and python.version_of(r.name)]
            left = present or found.wanted * bool(python and found.job_state.unfinished)
            return [Change(f"remove {' '.join(left)}", partial(self.run_pip, found))] if left else []
        unmet = [str(r) for r in requirements if r and not (python and is_met(r, python))]
        if unmet or not python or found.job_state.unfinished:
            return [Change(f"install {' '.join(unmet or found.wanted)}", partial(self.run_pip, found))]
        upgrades = self.state != "present" or bool({"-U", "--upgrade"} & set(self.arguments()))
        unsure = [text for text in found.wanted if not parse_requirement(text) and not is_installed_from(text, python)]
        if found.wanted and (upgrades or unsure):
            # Only pip can tell, so it runs, and the packages before and after say whether anything changed.
            return [Change(f"install {' '.join(found.wanted)}", partial(self.run_pip, found), repeats=True)]
        return []

    def run_pip(self, found: Found, host: Host) -> Result:
        place, python = found.place, found.python or self.make_virtualenv(found.place, host)
        if place.conda or self.env_python:
            self.refuse_if_in_use(host, place, python)
        arguments = self.arguments()
        names = {requirement.name.lower() for requirement in map(parse_requirement, found.wanted) if requirement}
        if self.state in ("present", "latest") and "torch" not in names and (place.conda or self.env_python):
            arguments += keeping_torch(python)
        steps, cwd = [pip_argv(python, *arguments)], self.chdir or host.account.home
        state = found.job.complete(host, "pip", steps, pip_environment(found.network), python.prefix, cwd=cwd)
        after = host.read(read_python(python.path))
        sure = not found.python or found.job_state.unfinished or self.state == "forcereinstall"
        return Result(
            changed=sure or not after or after.distributions != python.distributions, data={"stdout": state.log}
        )

    def make_virtualenv(self, place: Place, host: Host) -> Python:
        command = shlex.split(self.virtualenv_command or "") or [host.account.python, "-m", "venv"]
        host.run([*command, place.prefix]).checked(f"can't make the virtualenv {place.prefix}")
        if python := host.read(read_python(place.interpreter)):
            return python
        raise no_environment(place)

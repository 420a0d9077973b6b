"""Asking uv on a host to solve Python requirements, beside what is installed there."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import field

from packaging.version import InvalidVersion, Version

from provisioner.environments.once import once_for_kind
from provisioner.environments.pip import parse_requirement
from provisioner.environments.pip_settings import PipSettings
from provisioner.environments.programs import Conflict, Programs, failure_of
from provisioner.environments.pylock import Solved, parse_pylock
from provisioner.errors import TaskError
from provisioner.frozen import frozen
from provisioner.remote.network import Network
from provisioner.stack.versions import older

# The glibc versions that uv has a platform for, beyond every one from 2.31 on.
OLD_GLIBCS = ("2.28", "2.17")
BUILD_FAILURE = re.compile(r"Failed to (?:download and )?build|The build backend returned an error")
FAILED_RELEASE = re.compile(r"Failed to (?:download and )?build `([\w.-]+)==([^`]+)`")


class Unbuildable(TaskError):
    """uv had to build a package to learn what it needs, and could not."""


@frozen
class Held:
    """A package that the environment has, or will have. The solver keeps it if it can."""

    version: str
    requires: Sequence[str] = ()


@frozen
class Metadata:
    """What a release needs, so that uv does not ask its setup.py. With no version, it is for every other release."""

    name: str
    version: str | None = None
    requires: Sequence[str] | None = ()

    def as_toml(self) -> str:
        fields = {"name": self.name, "version": self.version, "requires-dist": list(self.requires or ())}
        return "[[dependency-metadata]]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in fields.items() if v)


def is_version(text: str) -> bool:
    try:
        Version(text)
    except InvalidVersion:
        return False
    return True


def platform_for(machine: str, glibc: str) -> str:
    known = glibc if not older(glibc, "2.31") else next((v for v in OLD_GLIBCS if not older(glibc, v)), OLD_GLIBCS[-1])
    return f"{machine}-manylinux_{known.replace('.', '_')}"


@frozen
class UvSolver:
    programs: Programs
    network: Network
    settings: PipSettings
    interpreter: str  # it builds the sdists, and need not be of the version that is solved for
    python_version: str
    glibc: str | None = None  # if it is to solve for an older one than this host's
    held: Mapping[str, Held] = field(default_factory=dict)
    preferred: Mapping[str, str] = field(default_factory=dict)  # versions of packages that are not held
    # With any of these, no isolated build gets torch either: it would download gigabytes, to compile for another one.
    metadata: Sequence[Metadata] = ()

    def solve(self, lines: Sequence[str], constraints: Sequence[str] = (), options: Sequence[str] = ()) -> list[Solved]:
        """Raises Conflict if there is no solution."""
        account = self.programs.host.account
        held = [[name, found.version, list(found.requires)] for name, found in sorted(self.held.items())]
        question: list[object] = [
            account.system,
            account.machine,
            self.glibc or account.glibc,
            self.python_version,
            held,
        ]
        question += [list(lines), list(constraints), list(options), vars(self.settings.indexes)]
        question += [self.settings.constraint_files, dict(self.preferred), [entry.as_toml() for entry in self.metadata]]
        # Another host may have other files under the same names.
        if self.settings.is_local or any(re.search(r"^(-e )?[/.]|file:", line) for line in lines):
            question += [account.node, account.home]
        return once_for_kind(self.programs.host, question, lambda: self.run(lines, constraints, options))

    def run(self, lines: Sequence[str], constraints: Sequence[str], options: Sequence[str]) -> list[Solved]:
        programs, account = self.programs, self.programs.host.account
        held = {name: found for name, found in self.held.items() if is_version(found.version)}
        # uv keeps the versions in the file that it is to write, where it can.
        versions = {**self.preferred, **{name: found.version for name, found in held.items()}}
        preferred = [f"[[packages]]\nname = {json.dumps(n)}\nversion = {json.dumps(v)}" for n, v in versions.items()]
        files = {
            "requirements.txt": "\n".join(lines),
            "constraints.txt": "\n".join(constraints),
            "pylock.toml": "\n".join(
                ['lock-version = "1.0"', 'created-by = "provision"', *(preferred or ["packages = []"])]
            ),
        }
        uv = programs.uv(self.interpreter, self.network)
        argv = [uv, "pip", "compile", "requirements.txt", "--output-file=pylock.toml", "--no-header", "--no-progress"]
        argv += [f"--python={self.interpreter}", f"--python-version={self.python_version}", "--no-sources"]
        argv += [f"--constraints={path}" for path in ("constraints.txt", *self.settings.constraint_files)]
        argv += [f"--python-platform={platform_for(account.machine, self.glibc)}"] if self.glibc else []
        argv += [*self.settings.uv_options(), *options]
        if self.metadata:
            files |= {"uv.toml": "".join(entry.as_toml() for entry in self.metadata), "builds.txt": "torch<0"}
            argv += ["--config-file=uv.toml", "--build-constraints=builds.txt"]
        else:
            argv.append("--no-config")
        environment = self.settings.uv_environment(account, self.network)
        # In the variable, since an option would take its place.
        environment["UV_FIND_LINKS"] = ",".join(["installed", *self.settings.indexes.find_links])
        # uv allows no package from an index to depend on a URL, and the installed one is what counts here anyway.
        installed = [
            (name, str(Version(found.version)), [text for text in found.requires if parse_requirement(text)])
            for name, found in held.items()
        ]
        programs.host.progress("solving Python's packages")
        done = programs.solve({"argv": argv, "files": files, "installed": installed}, environment)
        if done.ok:
            return parse_pylock(done.stdout, "/provision-solve-")
        said = "\n".join(line for line in done.stderr.splitlines() if line and not line.startswith("warning: "))
        if BUILD_FAILURE.search(said):
            error = failure_of("building a package's metadata", said)
            raise Unbuildable(error.message, fix=error.fix, data={**error.data, "said": said})
        if "No solution found" in said:
            raise Conflict(said.partition("cause: ")[2] or said, data={"failure": "conflict"})
        raise failure_of("uv's solve", said or done.last_words)

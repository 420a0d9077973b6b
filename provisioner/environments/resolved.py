"""What the solvers give: every file that an environment is to get, by its hash."""

from dataclasses import field

from provisioner.environments.pylock import IndexFile
from provisioner.frozen import frozen
from provisioner.stack.lock import CondaPackage, PipPackage
from provisioner.stack.wanted import Listed


@frozen
class CondaChanges:
    add: list[CondaPackage] = field(default_factory=list)  # each after those that it depends on
    remove: list[CondaPackage] = field(default_factory=list)  # among them the old versions of those that are added
    projects: dict[str, str] = field(default_factory=dict)  # the Python packages that `add` brings, and their versions
    size: int = 0  # in bytes, as far as the channels say

    def version_of(self, name: str) -> str | None:
        return next((package.version for package in self.add if package.name == name), None)


@frozen
class PythonFile:
    """One Python package to install, without its dependencies."""

    package: PipPackage
    replaces: str | None = None  # the version that is installed
    written: str | None = None  # for one that comes from no index, the line that asked for it, credentials and all
    size: int = 0
    is_wheel: bool = True

    @property
    def line(self) -> str:
        """As a requirements file has it."""
        package = self.package
        if self.written or package.url:
            return self.written or (f"-e {package.url}" if package.editable else f"{package.name} @ {package.url}")
        pinned = f"{package.name}==={package.version}"
        return f"{pinned} --hash=sha256:{package.sha256}" if package.sha256 else pinned


@frozen
class Release:
    """The files that the indexes have of one version of a compiled package."""

    name: str
    version: str
    sdist: IndexFile | None
    wheels: list[IndexFile]  # those whose names suit this host
    requires: list[str] | None  # as its sdist has them
    replaces: str | None = None  # the version that is installed
    uses_torch: bool = True  # False for one that is built only because that was asked for


@frozen
class CompiledSource:
    """A listed URL or path that turned out to compile against torch."""

    listed: Listed
    name: str
    source: str
    ref: str | None


@frozen
class PythonChanges:
    add: list[PythonFile] = field(default_factory=list)
    remove: dict[str, str] = field(default_factory=dict)  # names and versions
    # pip's arguments for what uv can't solve, such as a setup.py that imports another package. pip runs last.
    left_to_pip: list[str] = field(default_factory=list)
    # If it was solved before conda's part was in place: the versions that it took conda's packages to have.
    assumed: dict[str, str] = field(default_factory=dict)
    is_provisional: bool = False  # it must be solved again by the environment's own Python
    # Each of these has a task of its own, after the rest is installed.
    releases: list[Release] = field(default_factory=list)
    sources: list[CompiledSource] = field(default_factory=list)
    # What only the releases need. It comes with them, once they have passed their checks.
    with_releases: list[PythonFile] = field(default_factory=list)

    def version_of(self, name: str) -> str | None:
        return next((file.package.version for file in self.add if file.package.name == name), None)


@frozen
class Resolved:
    """A part is None if it needs no change. One that can't be solved before conda exists is `deferred`."""

    conda: CondaChanges | None = None
    python: PythonChanges | None = None
    deferred: str = ""  # why
    warnings: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        conda, python = self.conda or CondaChanges(), self.python or PythonChanges()
        return conda.size + sum(file.size for file in (*python.add, *python.with_releases))

    def listing(self) -> dict[str, list[str]]:
        """Each package that is added, changed or removed, under that word."""
        conda, python = self.conda or CondaChanges(), self.python or PythonChanges()
        before = {f"{package.name} (conda)": package.version for package in conda.remove}
        after = {f"{package.name} (conda)": package.version for package in conda.add}
        files = [*python.add, *python.with_releases]
        before |= {file.package.name: file.replaces for file in files if file.replaces} | python.remove
        before |= {release.name: release.replaces for release in python.releases if release.replaces}
        after |= {file.package.name: file.package.version for file in files}
        after |= {release.name: release.version for release in python.releases}
        return {
            "add": [f"{name} {version}".strip() for name, version in sorted(after.items()) if name not in before],
            "change": [f"{name} {before[name]} -> {after[name]}" for name in sorted(after) if name in before],
            "remove": [f"{name} {version}" for name, version in sorted(before.items()) if name not in after],
            "left to pip": python.left_to_pip,
        }


@frozen
class Realised:
    """The Python packages that this run has solved and installed on a host, by name. A lock takes them as they are."""

    python: dict[str, PipPackage] = field(default_factory=dict)

    def plus(self, done: list[Resolved]) -> "Realised":
        files = [file for resolved in done if resolved.python for file in resolved.python.add]
        return Realised(self.python | {file.package.name: file.package for file in files})

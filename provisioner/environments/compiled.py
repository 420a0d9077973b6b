"""Finding the packages of a solve that are compiled against torch, without running their setup.py.

Such a setup.py imports torch, or downloads a wheel. So uv is told that the package needs nothing, until a solution has
named its release. That release's sdist is then read, and the solve is made again with what it really needs.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from packaging.utils import canonicalize_name

from provisioner.env_files.pip_syntax import ARCHIVE
from provisioner.environments.index_files import Examined, IndexAccess
from provisioner.environments.once import once_for_kind
from provisioner.environments.pylock import IndexFile, Solved
from provisioner.environments.requirements import Asked
from provisioner.environments.resolved import CompiledSource, Release
from provisioner.environments.uv_solver import FAILED_RELEASE, Metadata, Unbuildable, UvSolver
from provisioner.errors import TaskError
from provisioner.stack.ranges import in_range
from provisioner.stack.recipes import index_recipe, package_recipes
from provisioner.stack.spec import HOST_FOLDER, SDIST
from provisioner.stack.wanted import Listed

GIT_URL = re.compile(r"(?:[\w.-]+\s*@\s*)?git\+(?P<repo>\w+://[^/]*/[^@#\s]+)(?:@(?P<ref>[^#\s]+))?(?:#egg=[\w.-]+)?")
# A conflict makes uv try one older release after another.
MOST_RELEASES = 12


def buildable_source(asked: Asked) -> tuple[str, str | None] | None:
    """The source and the ref with which we could build a listed URL or path. None for any other requirement."""
    source = asked.source
    if not source or source.editable or source.subdirectory or source.location.endswith(".whl"):
        return None
    if asked.requirement and asked.requirement.marker:
        return None
    if url := GIT_URL.fullmatch(asked.text):
        return url["repo"], url["ref"]
    if source.location.startswith("/"):
        is_sdist = ARCHIVE.search(source.location)
        return f"{SDIST}file://{quote(source.location)}" if is_sdist else f"{HOST_FOLDER}{source.location}", None
    written = re.search(r"https?://\S+", asked.text)
    return (f"{SDIST}{written[0]}", None) if written and source.location.startswith("http") else None


def split_checksum(source: str) -> IndexFile:
    """The file of a source that is an sdist."""
    url, _, fragment = source.removeprefix(SDIST).partition("#")
    checksum = re.search(r"sha256=(\w+)", fragment)
    return IndexFile(url, checksum[1] if checksum else None, 0)


def sdist_of(solver: UvSolver, name: str, version: str) -> IndexFile | None:
    """The sdist of one release, if an index has it."""
    asking = replace(solver, held={}, preferred={}, metadata=[Metadata(name)])
    solution = asking.solve([f"{name}==={version}"], options=["--no-deps"])
    return next((file for solved in solution for file in solved.files if not file.is_wheel), None)


@dataclass
class CompiledFinder:
    solver: UvSolver
    due: set[str]  # the names that are known to be compiled
    cuda: str
    hashed: list[tuple[Asked, tuple[str, ...]]]  # the listed packages whose file must have one of some hashes
    unread: set[str] = field(default_factory=set)  # the names whose setup.py uv must not run
    ordinary: set[str] = field(default_factory=set)
    releases: dict[tuple[str, str], Release] = field(default_factory=dict)

    def __post_init__(self) -> None:
        built = {recipe.package for recipe in package_recipes() if recipe.is_from_index and not recipe.prebuilt}
        self.unread = built | {name for name in self.due if not index_recipe(name)}

    @property
    def access(self) -> IndexAccess:
        return IndexAccess(self.solver.programs.host.account, self.solver.network, self.solver.settings)

    @property
    def metadata(self) -> list[Metadata]:
        read = [Metadata(r.name, r.version, r.requires) for r in self.releases.values() if r.requires is not None]
        return [*read, *map(Metadata, sorted(self.unread))]

    def examine(self, kind: str, url: str, sha256: str | None = None, ref: str | None = None) -> Examined:
        host = self.solver.programs.host
        place = [] if url.startswith("http") else [host.account.node, host.account.home]

        def read() -> Examined:
            host.progress(f"reading {url.rpartition('/')[2]}")
            found = host.read(self.access.examine(kind, url, sha256, ref))
            if found.error:
                raise TaskError(f"can't read {url.rpartition('/')[2]}: {found.error}")
            return found

        return once_for_kind(host, [kind, url, sha256, ref, place], read)

    def compiled_source(self, item: Listed, asked: Asked) -> CompiledSource | None:
        """A listed URL or path, if it compiles against torch."""
        if not (found := buildable_source(asked)):
            return None
        source, ref = found
        try:
            if source.startswith(SDIST):
                file = split_checksum(source)
                examined = self.examine("archive", file.url, file.sha256)
            elif source.startswith(HOST_FOLDER):
                examined = self.examine("folder", source.removeprefix(HOST_FOLDER))
            else:
                examined = self.examine("git", self.solver.network.mirrored(source), ref=ref)
        except TaskError:
            return None  # the solver meets the same fault, and reports it
        if not examined.is_compiled:
            return None
        if item.hashes and f"sha256:{examined.sha256}" not in item.hashes:
            raise TaskError(f"the file of {examined.name} has no hash that {item.where} allows")
        name = asked.name or examined.name or source.rstrip("/").rpartition("/")[2].removesuffix(".git")
        return CompiledSource(item, canonicalize_name(name), source, ref)

    def suspects(self, error: Unbuildable) -> bool:
        """Whether the next solve can get past a release whose setup.py failed, so that its sdist can be read."""
        names = {canonicalize_name(name) for name, _ in FAILED_RELEASE.findall(error.data["said"])[:1]}
        new = names - self.unread - self.ordinary
        self.unread |= new
        return bool(new)

    def is_compiled_by_name(self, solved: Solved) -> bool:
        recipe = index_recipe(solved.name)
        return solved.name in self.due or bool(
            recipe and not recipe.prebuilt and in_range(solved.version, recipe.versions)
        )

    def read_release(self, solved: Solved) -> Release | None:
        """None if it is an ordinary package."""
        allowed = next((hashes for asked, hashes in self.hashed if asked.is_for(solved.name, solved.version)), None)
        files = [file for file in solved.files if not allowed or f"sha256:{file.sha256}" in allowed]
        wheels, sdist = [file for file in files if file.is_wheel], next((f for f in files if not f.is_wheel), None)
        recipe, is_known = index_recipe(solved.name), self.is_compiled_by_name(solved)
        if not is_known and (wheels or not sdist):
            return None
        if not files:
            raise TaskError(f"no file of {solved.name} {solved.version} for this host has a hash that its line allows")
        if not sdist or (recipe and recipe.prebuilt):
            return Release(solved.name, solved.version, None, wheels, None)
        try:
            examined = self.examine("archive", sdist.url, sdist.sha256)
        except TaskError:
            if is_known:
                raise
            return None
        if not (is_known or examined.is_compiled):
            return None
        requires = recipe.requirements(examined.requires, solved.version, self.cuda) if recipe else examined.requires
        sdist, uses_torch = replace(sdist, sha256=examined.sha256), bool(recipe) or examined.is_compiled
        return Release(solved.name, solved.version, sdist, wheels, requires, uses_torch=uses_torch)

    def learn(self, solution: Sequence[Solved]) -> bool:
        """Reads the releases that are new in a solution. Returns whether the solve must be made again."""
        before = self.metadata
        for solved in solution:
            name = solved.name
            if solved.is_stand_in or solved.url or name in self.ordinary or (name, solved.version) in self.releases:
                continue
            if sum(known == name for known, _ in self.releases) >= MOST_RELEASES:
                raise TaskError(f"the newest {MOST_RELEASES} releases of {name} all conflict with the other packages")
            if release := self.read_release(solved):
                self.releases[name, solved.version] = release
            else:
                self.ordinary.add(name)
            if not release or release.requires is None:
                self.unread.discard(name)  # uv reads a wheel's needs itself
        return self.metadata != before

    def releases_in(self, solution: Sequence[Solved]) -> list[Release]:
        keys = [(solved.name, solved.version) for solved in solution if not solved.is_stand_in]
        return [self.releases[key] for key in keys if key in self.releases]

"""From Python requirements to the files that an environment is to gain."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from provisioner.environments.compiled import CompiledFinder
from provisioner.environments.conda import spec_name
from provisioner.environments.pip_settings import without_dead_ends
from provisioner.environments.programs import Conflict
from provisioner.environments.pylock import Solved
from provisioner.environments.requirements import location_of
from provisioner.environments.resolved import CompiledSource, CondaChanges, PythonChanges, PythonFile
from provisioner.environments.solve_conda import project_of
from provisioner.environments.target import Target, without_revision
from provisioner.environments.torch import FAMILY, TorchBuild
from provisioner.environments.torch_family import TorchFamily
from provisioner.environments.uv_solver import Held, Metadata, Unbuildable, UvSolver
from provisioner.errors import TaskError
from provisioner.probes.python import Distribution
from provisioner.remote.reads import Stat
from provisioner.stack.lock import PipPackage
from provisioner.stack.versions import series
from provisioner.stack.wanted import Listed


def is_named_in(name: str | None, text: str) -> bool:
    return bool(name and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", text))


def pip_arguments(item: Listed) -> list[str]:
    return ["--editable", item.text] if item.editable else [item.text]


@dataclass
class PythonSolve:
    """One solve of a target's Python packages, as they will be once conda's changes are made."""

    target: Target
    solver: UvSolver
    conda: CondaChanges
    may_use_pip: bool = True
    listed: list[Listed] = field(default_factory=list)
    left_to_pip: list[Listed] = field(default_factory=list)
    from_torch_index: dict[str, Solved] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    finder: CompiledFinder | None = None
    sources: list[CompiledSource] = field(default_factory=list)

    @property
    def torch(self) -> TorchBuild | None:
        return self.target.torch_from_pip

    @property
    def family(self) -> TorchFamily:
        return TorchFamily(self.target, self.solver, self.listed, self.from_torch_index)

    @property
    def installed(self) -> dict[str, Distribution]:
        """The packages that conda's changes leave as they are."""
        python, new_python = self.target.python, self.conda.version_of("python")
        if not python or (new_python and series(new_python) != series(python.version)):
            return {}
        gone = {*self.conda.projects, *(project_of(package.name) for package in self.conda.remove)}
        return {name: found for name, found in python.distributions.items() if name not in gone}

    @property
    def replaced(self) -> set[str]:
        """The packages that must come anew, whatever their version: two builds of one torch can have the same."""
        torch, python = self.torch, self.target.python
        due = {due.name for due in self.target.contents.due}
        if torch and not torch.is_in(python):
            return due | {"torch", "torchvision"}
        return due | {"torchvision"} if torch and torch.brings_torchvision(python) else due

    def held(self) -> dict[str, Held]:
        held = {name: Held(found.version, found.requires) for name, found in self.installed.items()}
        held |= {name: Held(version) for name, version in self.conda.projects.items()}
        held |= {package.name: Held(package.version) for package in self.target.unlike_lock}
        return {name: found for name, found in held.items() if name not in self.replaced}

    def fixed(self) -> dict[str, str]:
        """The held packages that no other may move, and why."""
        target, held = self.target, self.held()
        named = {target.asked(item).name for item in self.listed}
        from_conda = {project_of(spec_name(item.text)): item.where for item in target.contents.wanted.conda}
        reasons = {name: f"conda's, from {where or 'its list'}" for name, where in from_conda.items()}
        reasons |= {name: "built here" for name, found in self.installed.items() if found.receipt}
        reasons |= {"torch": "installed, and kept"}
        if target.contents.torch:
            named.discard("torch")
        reasons = {name: reason for name, reason in reasons.items() if name not in named}
        reasons |= {
            package.name: "in the lock file" for package in (target.contents.lock.pip if target.contents.lock else ())
        }
        return {name: reason for name, reason in reasons.items() if name in held}

    def line_for(self, item: Listed) -> str:
        source = self.target.asked(item).source
        if source and source.location.startswith("/") and "file:" not in item.text:
            # The solver runs in a folder of its own.
            text = re.sub(r"^[^\[;]*", lambda _: f"file://{quote(source.location)}", item.text).replace(";", " ; ", 1)
        else:
            text = item.text
        # uv has no editable checkouts, so those are solved as plain ones, and pip installs them.
        return f"-e {text}" if item.editable and source and source.location.startswith("/") else text

    def explained(self, conflict: Conflict) -> Conflict:
        said, held = re.sub(r"\n\s+", "\n", conflict.message.strip()), self.held()
        listed = [*self.listed, *self.target.contents.wanted.constraints]
        named = [item for item in listed if is_named_in(self.target.asked(item).name, said)]
        asked = [f"{item.text} ({item.where})" if item.where else item.text for item in named]
        asked += [
            f"{name} {held[name].version} ({why})" for name, why in self.fixed().items() if is_named_in(name, said)
        ]
        if "torch" in self.replaced and is_named_in("torch", said):
            asked.append(f"{self.torch} (planned for this host)")
        lines = ["Python's packages conflict, or are in no index:", said]
        if asked:
            lines.append(f"Asked for: {', '.join(asked)}")
        return Conflict("\n".join(lines), fix="Nothing was changed.", data=conflict.data)

    def culprits(self, error: Unbuildable) -> list[Listed]:
        """The listed packages behind a build that failed. uv names the chain in backquotes."""
        quoted = " ".join(re.findall(r"`([^`]+)`", error.data["said"]))
        listed = [item for item in self.listed if item not in [due.listed for due in self.target.contents.due]]
        found = [item for item in listed if is_named_in(self.target.asked(item).name, quoted)]
        return found or [item for item in listed if self.target.asked(item).source] or listed

    def run_solver(self, family: Sequence[str], metadata: Sequence[Metadata], pins: Sequence[str] = ()) -> list[Solved]:
        held, constraints = self.held(), [*(item.text for item in self.target.contents.wanted.constraints), *pins]
        constraints += [f"{name}==={held[name].version}" for name in self.fixed()]
        names = [str(self.target.asked(item).name) for item in self.listed] if self.target.contents.upgrade else []
        lines = [*self.family.lines(family), *map(self.line_for, self.listed)]
        options = [f"--upgrade-package={name}" for name in names]
        preferred = {due.name: due.preferred for due in self.target.contents.due if due.preferred}
        solver = replace(self.solver, held=held, preferred=preferred, metadata=metadata)
        return solver.solve(lines, constraints, options) if lines else []

    def solution(self) -> list[Solved]:
        family = self.family.wanted(self.installed)
        while True:
            try:
                solution = self.run_solver(family, self.finder.metadata if self.finder else ())
            except Conflict as conflict:
                raise self.explained(conflict) from None
            except Unbuildable as error:
                if self.finder and self.finder.suspects(error):
                    continue
                if not (culprits := self.culprits(error)) or not self.has_pip:
                    raise
                self.leave_to_pip(culprits)
                continue
            if self.finder and self.finder.learn(solution):
                continue
            pulled_in = [
                s.name for s in solution if s.name in FAMILY and not (s.is_stand_in or s.url or s.name in family)
            ]
            if not (pulled_in and self.torch and self.torch.index(self.target.account)):
                return solution
            family += pulled_in  # the usual index has them for another CUDA

    @property
    def has_pip(self) -> bool:
        python = self.target.python
        return self.may_use_pip and (not python or bool(self.target.place.conda or python.version_of("pip")))

    def leave_to_pip(self, items: Sequence[Listed]) -> None:
        self.left_to_pip += items
        self.listed = [item for item in self.listed if item not in items]

    def look_for_compiled(self) -> None:
        """Takes the listed URLs and paths that compile against torch out of the solve, and has it find the others."""
        target, contents = self.target, self.target.contents
        hashed = [(target.asked(item), item.hashes) for item in self.listed if item.hashes]
        cuda = contents.torch.cuda if contents.torch else "13"
        self.finder = CompiledFinder(self.solver, {due.name for due in contents.due}, cuda, hashed)
        current = [match.wanted.text for match in target.comparison.matches if match.is_current]
        for item in [item for item in self.listed if item.text not in current]:
            if source := self.finder.compiled_source(item, target.asked(item)):
                self.sources.append(source)
                self.listed.remove(item)

    def needed_without(self, names: Sequence[str], solution: Sequence[Solved]) -> set[str]:
        """The packages of a solution that are needed whether or not some compiled ones come."""
        assert self.finder
        pins = [f"{s.name}==={s.version}" for s in solution if s.version and not s.url]
        family = list(dict.fromkeys([*self.family.wanted(self.installed), *self.from_torch_index]))
        return {solved.name for solved in self.run_solver(family, list(map(Metadata, names)), pins)}

    def listed_for(self, solved: Solved) -> Listed | None:
        place = without_revision(location_of(solved.url)) if solved.url else None
        for item in self.listed:
            asked = self.target.asked(item)
            if asked.is_for(solved.name, solved.version) or (
                asked.source and without_revision(asked.source.location) == place
            ):
                return item
        return None

    def installed_version(self, name: str) -> str | None:
        return self.target.python.version_of(name) if self.target.python else None

    def file_for(self, solved: Solved) -> PythonFile | None:
        """None if what is installed will do."""
        item, old = self.listed_for(solved), self.installed_version(solved.name)
        solved = self.from_torch_index.get(solved.name, solved)
        if solved.url:
            found = self.installed.get(solved.name)
            is_current = [m.is_current for m in self.target.comparison.matches if item and m.wanted.text == item.text]
            if found and (any(is_current) or (not item and location_of(found.origin) == location_of(solved.url))):
                return None
            package = PipPackage(solved.name, solved.version, solved.url)
            is_wheel = solved.url.endswith(".whl")
            return PythonFile(package, old, self.line_for(item) if item else None, is_wheel=is_wheel)
        if solved.is_stand_in:
            return None
        if not (file := solved.best_file(item.hashes if item else ())):
            where = item.where if item else "its line"
            raise TaskError(f"no file of {solved.name} {solved.version} for this host has a hash that {where} allows")
        package = PipPackage(solved.name, solved.version, None, file.sha256, solved.name in self.from_torch_index)
        return PythonFile(package, old, size=file.size, is_wheel=file.is_wheel)

    def set_aside(self) -> None:
        """Leaves to pip, before the solve, what only pip can read or do."""
        target, programs = self.target, self.solver.programs
        asked = {item: target.asked(item) for item in self.listed}
        if target.settings.only_for_pip or any(not (found.name or found.source) for found in asked.values()):
            self.leave_to_pip(list(asked))
        elif programs.scratch:
            # Asking a folder for its requirements writes into it.
            paths = {item: found.source.location for item, found in asked.items() if found.source}
            local = {item: programs.host.read(Stat(path)) for item, path in paths.items() if path.startswith("/")}
            self.leave_to_pip([item for item, file in local.items() if not file or file.kind == "directory"])

    def is_settled(self) -> bool:
        """Whether the lock, or what is installed, answers every requirement, so that no index need be asked."""
        held = self.held()
        for asked in map(self.target.asked, self.listed):
            found = held.get(str(asked.name))
            if asked.source or not (found and asked.requirement) or asked.requirement.extras:
                return False
            if not asked.requirement.specifier.contains(found.version, True):
                return False
        is_whole = not (self.target.comparison.lacking and not self.target.unlike_lock)
        return is_whole and not self.family.wanted(self.installed) and not self.target.contents.upgrade

    def run(self) -> PythonChanges:
        target, python = self.target, self.target.python
        self.listed = target.requirements
        self.set_aside()
        self.listed += [due.listed for due in target.contents.due]
        solution = []
        if not self.is_settled():
            settings = self.solver.programs.host.read(
                without_dead_ends(target.settings, target.account, target.network)
            )
            self.solver, self.warnings = replace(self.solver, settings=settings), list(settings.warnings)
            if target.contents.finds_compiled:
                self.look_for_compiled()
            solution = self.solution()
        releases = self.finder.releases_in(solution) if self.finder else []
        compiled = [release.name for release in releases]
        needed = self.needed_without(compiled, solution) if compiled else {solved.name for solved in solution}
        add = [PythonFile(package, self.installed_version(package.name)) for package in target.unlike_lock]
        files = list(filter(None, (self.file_for(solved) for solved in solution if solved.name not in compiled)))
        add += [file for file in files if file.package.name in needed]
        checkouts = [item for item in self.listed if item.editable and not self.line_for(item).startswith("-e ")]
        wanted_checkouts = [item for item in checkouts if any(file.written == item.text for file in add)]
        add = [file for file in add if file.written not in [item.text for item in checkouts]]
        arguments = [word for item in (*self.left_to_pip, *wanted_checkouts) for word in pip_arguments(item)]
        is_stand_in = not python or self.solver.interpreter != python.path
        return PythonChanges(
            add,
            left_to_pip=arguments,
            assumed={s.name: s.version for s in solution if s.is_stand_in and s.name in self.conda.projects},
            is_provisional=is_stand_in and bool(self.left_to_pip or not all(file.is_wheel for file in add)),
            releases=[replace(release, replaces=self.installed_version(release.name)) for release in releases],
            sources=self.sources,
            with_releases=[file for file in files if file.package.name not in needed],
        )

"""An environment as it is, beside what it must hold. Reading one runs neither conda nor pip."""

import glob
import re
from collections.abc import Sequence
from dataclasses import field, replace

from packaging.utils import canonicalize_name

from provisioner.environments.conda import CondaRequest, CondaSetup, satisfies, spec_name
from provisioner.environments.overwritten import Overwritten, find_overwritten
from provisioner.environments.pip_comparison import Comparison, compare
from provisioner.environments.pip_request import Options, Request, read_request
from provisioner.environments.pip_settings import PipSettings, read_pip_values
from provisioner.environments.requirements import Asked, location_of, parse_asked
from provisioner.environments.torch import CONDA_NAMES, TorchBuild
from provisioner.errors import TaskError
from provisioner.frozen import frozen
from provisioner.probes.environment import Place
from provisioner.probes.python import Python, read_python
from provisioner.remote.account import Account
from provisioner.remote.network import Network
from provisioner.remote.probe import Probe, each, gather, known, outcome_of
from provisioner.remote.reads import Glob, ReadText, Stat
from provisioner.stack.candidates import USUAL_PYTHON
from provisioner.stack.lock import Entry, PipPackage
from provisioner.stack.recipes import name_in
from provisioner.stack.versions import CPU, series
from provisioner.stack.wanted import Indexes, Listed, Wanted

# Every environment gets these anew, whoever installed them.
REPLACEABLE = ("pip", "setuptools", "wheel")


@frozen
class Due:
    """A compiled package from an index that is solved with the rest, and then installed by a task of its own."""

    name: str
    listed: Listed
    preferred: str | None  # a version


@frozen
class Contents:
    """What an environment must hold. Whatever else it holds stays, as far as that goes with these."""

    wanted: Wanted = field(default_factory=Wanted)
    makes_conda_env: bool = False  # or else its conda packages are left alone, unless torch needs some
    python: str | None = None  # a new conda environment's; None keeps the one that it has
    torch: TorchBuild | None = None
    conda_limits: tuple[str, ...] = ()  # specs that count only for a package that is installed
    lock: Entry | None = None
    torch_index_url: str | None = None  # for a locked torch
    upgrade: bool = False  # to the newest of each package that is named
    glibc: str | None = None  # the oldest of the hosts that share the environment
    finds_compiled: bool = False  # whether there are tasks to come for the packages that compile against torch
    due: tuple[Due, ...] = ()


@frozen
class Target:
    setup: CondaSetup
    place: Place
    contents: Contents
    python: Python | None  # None if it is yet to be made, or is half made
    conda: CondaRequest | None
    settings: PipSettings
    comparison: Comparison = field(default_factory=Comparison)
    overwritten: list[Overwritten] = field(default_factory=list)
    stranded: list[str] = field(default_factory=list)  # pip packages that the wanted Python would not see
    warnings: list[str] = field(default_factory=list)

    @property
    def account(self) -> Account:
        return self.setup.account

    @property
    def network(self) -> Network:
        return self.setup.network

    @property
    def conda_python(self) -> str:
        """The version of a Python that does not start, or that is to be made for a venv."""
        record = self.conda and self.conda.prefix.records.get("python")
        return record.version if record else self.contents.python or self.account.python_version

    def asked(self, listed: Listed) -> Asked:
        return parse_asked(listed.text, listed.editable, self.account.home)

    @property
    def torch_from_pip(self) -> TorchBuild | None:
        """The torch that is wanted, unless it is for conda to install, or is in the lock."""
        torch, lock = self.contents.torch, self.contents.lock
        if lock and any(package.name == "torch" for package in lock.pip):
            return None
        asks_conda = self.conda and not set(map(spec_name, self.conda.specs)).isdisjoint(CONDA_NAMES)
        return None if torch and torch.source == "conda" and asks_conda else torch

    @property
    def unlike_lock(self) -> list[PipPackage]:
        locked = self.contents.lock.pip if self.contents.lock else []
        return [package for package in locked if not self.python or not is_as_locked(package, self.python)]

    @property
    def requirements(self) -> list[Listed]:
        """The Python packages to solve for, apart from torch itself. Those that the lock has are settled."""
        torch, python, listed = self.torch_from_pip, self.python, list(self.contents.wanted.python)
        if torch:
            names = {self.asked(item).name for item in listed}
            for text in torch.row.needs if torch.is_in(python) else torch.companions:
                name = str(parse_asked(text, False, "/").name)
                if name not in names and (not torch.is_in(python) or (python and python.version_of(name))):
                    listed.append(Listed(text, f"as {torch} needs"))
        lock, due = self.contents.lock, {due.name for due in self.contents.due}
        listed = [item for item in listed if self.asked(item).name not in due]
        return [item for item in listed if not (lock and is_settled_by(lock, self.asked(item)))]

    @property
    def conda_difference(self) -> str | None:
        difference = self.conda.difference if self.conda else None
        if self.overwritten:
            return f"undo pip's changes to {', '.join(package.name for package in self.overwritten)}"
        return difference

    @property
    def python_difference(self) -> str | None:
        torch, python = self.torch_from_pip, self.python
        parts = [f"{len(self.unlike_lock)} pip packages as locked"] if self.unlike_lock else []
        if torch and not torch.is_in(python):
            parts.append(f"{torch} from pip")
        elif torch and torch.brings_torchvision(python):
            parts.append("torchvision")
        if python and not self.contents.upgrade:
            parts += [match.wanted.text for match in self.comparison.outdated] + self.comparison.lacking
        else:
            parts += [item.text for item in self.requirements if item in self.contents.wanted.python]
        return f"install {', '.join(parts)}" if parts else None

    @property
    def differences(self) -> list[str]:
        return list(filter(None, [self.conda_difference, self.python_difference]))

    @property
    def is_sure_to_replace(self) -> bool:
        """As far as that can be told without a solve."""
        torch, python, conda = self.torch_from_pip, self.python, self.conda
        held = [*map(spec_name, conda.unmet), *(package.name for package in conda.unlike_lock)] if conda else []
        if conda and (self.overwritten or not conda.prefix.records.keys().isdisjoint(held)):
            return True
        is_other_torch = python and python.torch and torch and not torch.is_in(python)
        is_unlike_lock = python and any(python.version_of(package.name) for package in self.unlike_lock)
        return bool(is_other_torch or is_unlike_lock or any(match.installed for match in self.comparison.outdated))

    def refuse_stranding(self) -> None:
        if self.stranded and self.conda:
            old = series(self.conda.prefix.records["python"].version)
            message = f'{self.conda.specs[0]} would strand the pip packages of "{self.place.name}": '
            fix = f"Keep Python {old} with -e python_version={old}, or make a new environment with -e env_name=NAME."
            raise TaskError(message + ", ".join(self.stranded), fix=fix)

    def with_indexes(self, indexes: Indexes) -> "Target":
        return replace(self, settings=PipSettings.of(self.settings.values, indexes))

    def read_again(self) -> Probe["Target"]:
        return read_target(self.setup, self.place, self.contents)


def is_as_locked(package: PipPackage, python: Python) -> bool:
    found = python.distributions.get(package.name)
    if not found or found.version != package.version:
        return False
    return not (package.url and found.commit) or package.url.partition("#")[0].endswith(f"@{found.commit}")


def without_revision(url: str) -> str:
    """A git URL without the `@ref` that follows its path."""
    return re.sub(r"(://[^/]*/[^@]*)@.*", r"\1", url)


def pinned_url(origin: str, commit: str, subdirectory: str) -> str | None:
    """Where an installed package came from, if not from an index. A git URL ends in its commit."""
    url = f"{without_revision(origin)}@{commit}" if commit else origin
    return f"{url}#subdirectory={subdirectory}" if url and subdirectory else url or None


def is_settled_by(lock: Entry, asked: Asked) -> bool:
    """Whether a requirement from a URL is in the lock, at whatever commit. A name is judged by what is installed."""
    places = {without_revision(location_of(package.url)) for package in lock.pip if package.url}
    return bool(asked.source and "://" in asked.source.location and without_revision(asked.source.location) in places)


def conda_request(found: CondaRequest, contents: Contents, python: Python | None) -> CondaRequest:
    """With the specs that the contents come to. Python's is first, and always named, so that no other moves it."""
    wanted, torch, records = contents.wanted, contents.torch, found.prefix.records
    specs, channels, cuda = [item.text for item in wanted.conda], list(wanted.channels or found.channels), None
    names = set(map(spec_name, specs))
    if torch and torch.source == "conda":
        # conda would take a host with no driver to be unable to run a CUDA build.
        cuda = "" if torch.cuda == CPU else torch.cuda
        if names.isdisjoint(CONDA_NAMES) and (not torch.is_in(python) or torch.brings_torchvision(python)):
            more_channels, more = torch.conda_specs(torch.brings_torchvision(python))
            specs += [spec for spec in more if spec_name(spec) not in names]
            channels = list(dict.fromkeys([*more_channels, *channels]))
    specs += [spec for spec in contents.conda_limits if spec_name(spec) in records and spec_name(spec) not in names]
    if contents.makes_conda_env or specs:
        current = records["python"].version if "python" in records else USUAL_PYTHON
        listed = [spec for spec in specs if spec_name(spec) == "python"]
        # A file's `python>=3.8` is met by the planned one.
        exact = [spec for spec in listed if re.match(r"python ?==?\d+\.\d", spec.rpartition("::")[2])]
        first = exact or [f"python={contents.python or series(current)}"]
        specs = list(dict.fromkeys([*first, *([] if "pip" in names else ["pip"]), *specs]))
    origins = {item.text: item.where for item in wanted.conda if item.where}
    return replace(found, specs=specs, channels=channels, cuda=cuda, origins=origins)


def stranded_by(request: CondaRequest) -> Probe[list[str]]:
    """The pip packages that the wanted Python would leave behind. A new patch release keeps its site-packages."""
    current = request.prefix.records.get("python")
    wanted = re.match(r"python ?==?(\d+\.\d+)", request.specs[0].rpartition("::")[2]) if request.specs else None
    if not (current and wanted) or satisfies(current, f"python={wanted[1]}"):
        return []
    site = f"{glob.escape(request.prefix.path)}/lib/python{series(current.version)}/site-packages"
    files = yield from Glob(f"{site}/*.dist-info/INSTALLER")
    installers = zip(files, (yield from each(map(ReadText, files))), strict=True)
    names = [file.split("/")[-2].partition("-")[0] for file, installer in installers if "conda" not in str(installer)]
    return [name for name in names if canonicalize_name(name) not in REPLACEABLE]


def read_prefix_and_python(
    setup: CondaSetup, place: Place
) -> Probe[tuple[CondaRequest | None, Python | TaskError | None, dict[str, str]]]:
    """The first reads of any environment, which do not depend on what it must hold."""
    return gather(
        setup.want(place.prefix, [], {"bin/python": "python"}) if place.conda else known(None),
        outcome_of(read_python(place.interpreter)),
        read_pip_values(setup.account, place.prefix),
    )


def read_interpreter(
    account: Account, network: Network, python: Python, requirements: Sequence[str], terms: Contents | None = None
) -> Probe[Target]:
    """The target of some Python packages alone, for an interpreter that has been read.

    `terms` has the indexes, constraints and torch that they must keep to.
    """
    setup, place = CondaSetup(account, None, network, (), False), Place(python.path, python.path, None, "")
    terms = terms or Contents()
    contents = replace(terms, wanted=replace(terms.wanted, python=tuple(map(Listed, requirements))))
    settings = PipSettings.of((yield from read_pip_values(account, python.prefix)), contents.wanted.indexes)
    target = Target(setup, place, contents, python, None, settings)
    return replace(target, comparison=(yield from compare_python(target, python)))


def compare_python(target: Target, python: Python) -> Probe[Comparison]:
    if not (listed := target.requirements):
        return Comparison()
    request: Request = yield from read_request(
        Options(constraint=target.settings.constraint_files), target.account.home
    )
    request.wanted += map(target.asked, listed)
    request.constraints += map(target.asked, target.contents.wanted.constraints)
    found = yield from compare(request, python.distributions, python.distributions, python, True)
    due = {due.name for due in target.contents.due}
    return replace(found, lacking=[text for text in found.lacking if name_in(text) not in due])


def read_target(setup: CondaSetup, place: Place, contents: Contents) -> Probe[Target]:
    found, python, pip_values = yield from read_prefix_and_python(setup, place)
    if isinstance(python, TaskError):
        if not (found and contents.makes_conda_env and found.difference):
            raise python
        python = None  # a half-made environment's may not start
    torch = contents.torch
    if torch and torch.source == "conda" and not place.conda and not torch.is_in(python):
        raise TaskError("torch_source is conda, but env_python has no conda", fix="Use -e torch_source=pip.")
    target = Target(setup, place, contents, python, None, PipSettings.of(pip_values, contents.wanted.indexes))
    conda = conda_request(found, contents, python) if found else None
    if conda and conda.specs:
        if conda.is_unfinished and (yield from Stat(f"{place.prefix}/pyvenv.cfg")):
            raise TaskError(f"{place.prefix} is a venv", fix=f"Use it with -e env_python={place.interpreter}")
        lock = contents.lock
        stranded, overwritten = yield from gather(
            stranded_by(conda), find_overwritten(setup.account, place.prefix, lock) if lock else known([])
        )
        conda = replace(conda, without_files=[*conda.without_files, *(package.name for package in overwritten)])
        target = replace(target, conda=conda, stranded=stranded, overwritten=overwritten)
    return replace(target, comparison=(yield from compare_python(target, python))) if python else target

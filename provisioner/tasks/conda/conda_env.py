import glob
import re
from dataclasses import dataclass, replace
from functools import partial

from provisioner.probes.environment import Place, locate
from provisioner.probes.python import Python, read_python
from provisioner.stack.candidates import USUAL_PYTHON
from provisioner.stack.versions import series
from provisioner.tasks.base import (
    Change,
    Context,
    Glob,
    Host,
    InputError,
    Missing,
    Probe,
    ReadText,
    Result,
    Stat,
    State,
    TaskError,
    arg,
    each,
    gather,
    known,
)
from provisioner.tasks.conda.channels import check_terms
from provisioner.tasks.conda.locked_pip import locked_pip_changes
from provisioner.tasks.conda.overwritten import Overwritten, find_overwritten, without_overwritten
from provisioner.tasks.conda.settings import DEFAULT_ENV, ChangesEnvironment, check_env_name
from provisioner.tasks.conda.solver import Packages, check_specs, satisfies, spec_name
from provisioner.tasks.parts import Part

# Every environment gets these anew, whoever installed them.
REPLACEABLE = ("pip", "setuptools", "wheel")


def check_python(version: str, *_: object) -> None:
    if not re.fullmatch(r"auto|\d\.\d+(\.\d+)?", version):
        raise InputError(f"'{version}' is not a Python version, such as 3.11")


def check_packages(specs: list[str], *rest: object) -> None:
    check_specs(specs)
    check_terms([spec for spec in specs if "::" in spec], *rest)  # type: ignore[arg-type]


@dataclass(frozen=True)
class Found:
    place: Place
    packages: Packages
    stranded: list[str]
    python: Python | None  # read only under a lock
    overwritten: list[Overwritten]  # likewise


def pip_packages(prefix: str, python: str) -> Probe[list[str]]:
    files = yield from Glob(f"{glob.escape(prefix)}/lib/python{series(python)}/site-packages/*.dist-info/INSTALLER")
    installers = yield from each(map(ReadText, files))
    names = [
        file.split("/")[-2].partition("-")[0]
        for file, by in zip(files, installers, strict=True)
        if "conda" not in str(by)
    ]
    return [name for name in names if name not in REPLACEABLE]


@dataclass(frozen=True, kw_only=True)
class CondaEnv(ChangesEnvironment, State[Found]):
    """Make a conda environment, add packages to it, or repair a half-made one.

    With `--lock`, a locked conda package that pip has since replaced or removed is put back.
    """

    provides = (Part.PYTHON,)

    python: str | None = arg("Its Python. By default it keeps the one that it has.", None, check=check_python)
    packages: list[str] = arg("conda packages that it must hold.", [], variable="conda_packages", check=check_packages)
    env_name: str = arg(
        "The environment.", DEFAULT_ENV, variable="env_name", names=("name", "env_name"), check=check_env_name
    )
    torch_index_url: str | None = arg("Where a locked torch comes from.", None, variable="torch_index_url")

    def inspect(self, context: Context) -> Probe[Found]:
        place = yield from locate(context.account, self.conda_prefix, self.env_name, None)
        if not (place.conda and place.conda.version):
            where = place.conda.path if place.conda else None
            raise Missing(
                f"there is no conda in {where}", made_by=Part.CONDA, fix="The conda task installs it.", path=where
            )
        solver = yield from self.solver(context.account, place.conda)
        packages = yield from solver.want(place.prefix, [], {"bin/python": "python"})
        if not packages.has_history and (yield from Stat(f"{place.prefix}/pyvenv.cfg")):
            raise TaskError(f"{place.prefix} is a venv", fix=f"Use it with -e env_python={place.interpreter}")
        current = record.version if (record := packages.prefix.records.get("python")) else None
        specs = self.specs(current)
        changes_series = current and not satisfies(packages.prefix.records["python"], series_spec(specs[0]))
        stranded = (yield from pip_packages(place.prefix, current)) if current and changes_series else []
        is_whole = self.locked and not packages.without_files and not packages.unlike_lock
        python, overwritten = yield from gather(
            read_python(place.interpreter) if is_whole else known(None),
            find_overwritten(context.account, place.prefix, self.locked) if self.locked else known([]),
        )
        return Found(place, replace(packages, specs=specs), stranded, python, overwritten)

    def specs(self, current: str | None) -> list[str]:
        """Python's comes first. It is always named, so that no other package moves it."""
        listed = [spec for spec in self.packages if spec_name(spec) == "python"]
        version = self.python if self.python not in (None, "auto") else series(current or USUAL_PYTHON)
        others = [spec for spec in self.packages if spec not in listed]
        return [listed[0] if listed else f"python={version}", "pip", *others]

    def plan(self, found: Found) -> list[Change]:
        if found.stranded:
            old = series(found.packages.prefix.records["python"].version)
            message = f'{found.packages.specs[0]} would strand the pip packages of "{self.env_name}": '
            fix = f"Keep Python {old} with -e python_version={old}, or make a new environment with -e env_name=NAME."
            raise TaskError(message + ", ".join(found.stranded), fix=fix)
        difference = found.packages.difference
        if found.overwritten:
            restoring = f"undo pip's changes to {', '.join(package.name for package in found.overwritten)}"
            difference = f"{difference}, and {restoring}" if difference else restoring
        changes = []
        if difference:
            summary = f'{difference} in "{self.env_name}"'
            changes.append(Change(summary, partial(self.install, found), writes=found.place.prefix))
        guard, network = partial(self.refuse_if_in_use, place=found.place), found.packages.solver.network
        return changes + locked_pip_changes(
            self.locked, found.place, found.python, network, self.torch_index_url, guard
        )

    def refuse_if_blocked(self, found: Found, host: Host) -> None:
        self.refuse_if_in_use(host, found.place)

    def install(self, found: Found, host: Host) -> None:
        self.refuse_if_in_use(host, found.place)
        without_overwritten(found.packages, found.overwritten, host).install(host)

    def describe(self, found: Found) -> Result:
        return Result(data={"prefix": found.place.prefix, "python": found.place.interpreter})


def series_spec(spec: str) -> str:
    """A new patch release shares its site-packages with the old one."""
    return re.sub(r"^python==?(\d+\.\d+)\.\d+$", r"python=\1", spec)

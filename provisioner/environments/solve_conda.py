"""From conda's specs to the files that a prefix is to gain and lose."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from packaging.utils import canonicalize_name

from provisioner.environments.conda import CondaRequest, CondaSetup, satisfies, spec_name
from provisioner.environments.once import once_for_kind
from provisioner.environments.programs import Conflict, NoProgram, Programs, failure_of
from provisioner.environments.resolved import CondaChanges
from provisioner.frozen import frozen
from provisioner.probes.conda import Record
from provisioner.probes.mirrors import conda_settings
from provisioner.probes.processor import read_processor
from provisioner.remote.probe import gather, tolerate
from provisioner.remote.reads import Completed, ReadText
from provisioner.stack.lock import CondaPackage

CONFLICT = re.compile(r"Could not solve|Unsatisfiable|PackagesNotFound")
# The packages that pip knows by another name. A wrong guess costs one more solve, once conda's part is in place.
PIP_NAMES = {
    "pytorch": "torch",
    "torchtriton": "triton",
    "matplotlib-base": "matplotlib",
    "seaborn-base": "seaborn",
    "dask-core": "dask",
    "pytables": "tables",
    "msgpack-python": "msgpack",
    "python-graphviz": "graphviz",
    "brotli-python": "brotli",
}


@frozen
class CondaProgram:
    """micromamba, which is several times quicker, or else the host's conda."""

    path: str
    root_prefix: str | None  # None for conda
    channels: Sequence[str] = ()

    @classmethod
    def find(cls, programs: Programs, setup: CondaSetup) -> "CondaProgram":
        root = setup.root
        # In conda's own folder it reads conda's settings, and keeps its files on the disk that was chosen for them.
        is_ours = root and root.version and root.env_folders[0].startswith(f"{root.path}/")
        try:
            path = programs.micromamba(setup.channels)
        except NoProgram:
            if not setup.program:
                raise
            return cls(setup.program, None, setup.channels)
        return cls(path, root.path if root and is_ours else f"{programs.cache}/micromamba-root")

    def command(self, verb: str, prefix: str) -> list[str]:
        root = ["--root-prefix", self.root_prefix] if self.root_prefix else []
        return [self.path, verb, "--yes", *root, "--prefix", prefix]

    def removing(self, prefix: str) -> list[str]:
        """The command that takes out the packages named after it, and no others."""
        # With the channels of its own settings, conda would stop at Anaconda's terms, though it fetches nothing.
        options = ["--no-prune-deps"] if self.root_prefix else channel_options(self.channels)
        return [*self.command("remove", prefix), "--force", *options]


def channel_options(channels: Iterable[str]) -> list[str]:
    return ["--override-channels", *(word for channel in channels for word in ("--channel", channel))]


def package_of(record: Record) -> CondaPackage:
    return CondaPackage(record.name, record.version, record.build, record.url or "", record.sha256, record.md5)


def project_of(name: str) -> str:
    """The name that pip has for a conda package."""
    return PIP_NAMES.get(name) or canonicalize_name(name)


def is_for_python(name: str, depends: Iterable[str]) -> bool:
    return name != "python_abi" and any(spec_name(spec) == "python" for spec in depends)


def as_locked(request: CondaRequest) -> CondaChanges:
    """By URL and checksum, with no solve."""
    records = request.prefix.records
    add = [p for p in request.locked if p in request.unlike_lock or p.name in request.without_files]
    # A lock is in the order of names, and a package for Python can be linked only once Python is.
    add.sort(key=lambda package: package.name != "python")
    remove = [package_of(records[package.name]) for package in add if package.name in records]
    projects = {project_of(p.name): p.version for p in add if p.build.startswith("py") or "_py" in p.build}
    return CondaChanges(add, remove, projects)


def lock_suffices(request: CondaRequest) -> bool:
    records = request.prefix.records | {p.name: Record(p.name, p.version, p.build) for p in request.locked}
    names = {package.name for package in request.locked}
    is_met = all(satisfies(records.get(spec_name(spec)), spec) for spec in request.specs)
    return bool(names) and is_met and names.issuperset([*request.lost, *request.without_files])


def explain(request: CondaRequest, done: Completed, answer: dict[str, Any]) -> Exception:
    logged = [entry["message"] for entry in answer.get("log_history", ()) if entry["level"] in ("error", "critical")]
    said = "\n".join(logged) or str(answer.get("error") or done.last_words)
    if not CONFLICT.search(said):
        return failure_of("conda's solve", f"error: {said}")
    named = [spec for spec in request.specs if re.search(rf"(?<![\w.-]){re.escape(spec_name(spec))}[ =<>!\[]", said)]
    asked = [f"{spec} ({request.origins[spec]})" if spec in request.origins else spec for spec in named]
    lines = [f"conda's packages conflict, or are not in {', '.join(request.channels)}:"]
    lines += logged[0].splitlines()[1:] if logged else said.splitlines()
    if asked:
        lines.append(f"Asked for: {', '.join(asked)}")
    fix = "Nothing was changed."
    if request.locked:
        fix += " The lock file holds every package that it has at its version."
    elif any(re.fullmatch(r"[^=]+==?[^=]+=[^=]+", spec) for spec in named):
        fix += " A build string ties a file to one channel and platform; `conda env export --from-history` has none."
    return Conflict("\n".join(lines), fix=fix, data={"failure": "conflict"})


def changes_in(actions: dict[str, Any], request: CondaRequest) -> CondaChanges:
    # conda gives a file's URL only among what it would fetch.
    files = {file["name"]: file for file in actions.get("FETCH", ())}
    linked = [files.get(file["name"], {}) | file for file in actions.get("LINK", ())]
    add = [CondaPackage(f["name"], f["version"], f["build"], f["url"], f.get("sha256"), f.get("md5")) for f in linked]
    names = {file["name"] for file in actions.get("UNLINK", ())} | {package.name for package in add}
    remove = [package_of(record) for name, record in sorted(request.prefix.records.items()) if name in names]
    projects = {project_of(f["name"]): f["version"] for f in linked if is_for_python(f["name"], f["depends"])}
    return CondaChanges(add, remove, projects, sum(file.get("size") or 0 for file in linked))


def run_solver(programs: Programs, request: CondaRequest, specs: list[str]) -> CondaChanges:
    setup, prefix = request.setup, request.prefix
    program = CondaProgram.find(programs, setup)
    environment = dict(setup.environment)
    if request.cuda is not None:
        environment["CONDA_OVERRIDE_CUDA"] = request.cuda
    if not program.root_prefix or "CONDA_PKGS_DIRS" not in setup.account.environment:
        # A cache for the channels' listings alone, which is there before conda is.
        environment["CONDA_PKGS_DIRS"] = f"{programs.cache}/repodata"
    broken = [prefix.records[name] for name in request.without_files if name in prefix.records]
    left_out = [*prefix.damaged, *(f"{prefix.path}/conda-meta/{r.name}-{r.version}-{r.build}.json" for r in broken)]
    argv = [*program.command("install", "{folder}/prefix"), "--dry-run", "--json", *channel_options(request.channels)]
    programs.host.progress("solving conda's packages")
    done = programs.solve({"argv": [*argv, *specs], "prefix": prefix.path, "left_out": left_out}, environment)
    try:
        answer = json.loads(done.stdout)
    except ValueError:
        raise failure_of("conda's solve", done.stderr + done.stdout or done.last_words) from None
    if not done.ok:
        raise explain(request, done, answer)
    return changes_in(answer.get("actions", {}), request)


def specs_for(request: CondaRequest) -> list[str]:
    """The wanted packages, the locked ones as they are locked, and those that are to be put back."""
    records = request.prefix.records
    specs = [*request.specs, *(f"{p.name}=={p.version}={p.build}" for p in request.locked)]
    specs += [f"{name}={records[name].version}" for name in request.without_files if name in records]
    named = set(map(spec_name, specs))
    return [*specs, *(name for name in request.lost if name not in named)]


def solve_conda(programs: Programs, request: CondaRequest) -> CondaChanges:
    if lock_suffices(request):
        return as_locked(request)
    host, account, specs = programs.host, request.setup.account, specs_for(request)
    root = request.setup.root.path if request.setup.root else "~"
    # The driver and the processor decide which builds a solver may take.
    hardware = gather(tolerate(ReadText("/proc/driver/nvidia/version")), read_processor())
    own = tolerate(ReadText(f"{request.prefix.path}/conda-meta/pinned"))
    settings, (driver, processor), pinned = host.read(gather(conda_settings(account, root), hardware, own))
    installed = sorted((record.name, record.version, record.build) for record in request.prefix.records.values())
    question = [
        [account.system, account.machine, account.glibc, (driver or "").partition("\n")[0], processor],
        [settings, pinned, list(request.channels), request.cuda, specs, installed, request.without_files],
    ]
    return once_for_kind(host, question, lambda: run_solver(programs, request, specs))

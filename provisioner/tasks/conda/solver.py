"""Installing conda packages into a prefix, with the host's conda or, where it has none, with micromamba."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from provisioner.errors import InputError, TaskError
from provisioner.language.urls import channel_without_credentials
from provisioner.probes.conda import TOOL_PREFIX, CondaRoot, Prefix, Record, read_prefix
from provisioner.remote.account import Account
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job, JobState
from provisioner.remote.network import Network
from provisioner.remote.probe import Probe, each, gather
from provisioner.remote.reads import Environment, Stat
from provisioner.stack.versions import older
from provisioner.store import LOCKED_ENVIRONMENT
from provisioner.tasks.conda.micromamba import ensure_micromamba


def spec_name(spec: str) -> str:
    return re.split(r"[\s<>=!~\[]", spec.rpartition("::")[2].strip())[0].lower()


def check_specs(specs: Sequence[str], *_: object) -> None:
    for spec in specs:
        satisfies(Record(spec_name(spec) or "none", "0", "0", []), spec)


def satisfies(record: Record | None, spec: str) -> bool:
    if record is None or spec == record.name:
        return record is not None
    # The usual form is judged here, since rattler takes longer to import than a round trip.
    if (plain := re.fullmatch(rf"{re.escape(record.name)}=(\d+(?:\.\d+)*)", spec)) and f"{record.version}.".startswith(
        f"{plain[1]}."
    ):
        return True
    from rattler import BuildString, MatchSpec, PackageRecord
    from rattler.exceptions import InvalidMatchSpecError

    try:
        wanted = MatchSpec(spec.rpartition("::")[2])
    except InvalidMatchSpecError as error:
        raise InputError(f"'{spec}' is not a conda package specification: {error}") from None
    return wanted.matches(PackageRecord(record.name, record.version, BuildString(record.build), 0, "noarch"))


def remove_damaged_records(host: Host, prefix: str) -> None:
    """An install that was killed can leave one cut short, and then neither conda nor micromamba will start."""
    for record in host.read(read_prefix(prefix)).damaged:
        host.remove(record)


@dataclass(frozen=True)
class Solver:
    account: Account
    root: CondaRoot | None
    network: Network
    channels: tuple[str, ...]
    accept_terms: bool
    locked: Mapping[str, list[dict[str, Any]]] = field(default_factory=dict)  # as in a lock file's entry

    @property
    def environment(self) -> Environment:
        # With CI=true, conda accepts Anaconda's terms on its own.
        terms = {"CI": None, "CONDA_PLUGINS_AUTO_ACCEPT_TOS": "yes" if self.accept_terms else "no"}
        # Without these, packages in ~/.local would be taken for conda's own.
        return {**self.network.environment, **terms, "PYTHONPATH": None, "PYTHONNOUSERSITE": "1"}

    def command(self, host: Host, verb: str, prefix: str) -> list[str]:
        if self.root and self.root.version:
            return [self.root.program, verb, "--yes", "--prefix", prefix]
        cache = prefix if self.root and prefix == self.root.path else f"{self.account.folders.cache}/micromamba"
        return [ensure_micromamba(host, self.channels), verb, "--yes", "--root-prefix", cache, "--prefix", prefix]

    def install_command(self, host: Host, prefix: str, extra_channels: Sequence[str] = ()) -> list[str]:
        channels = [word for channel in (*extra_channels, *self.channels) for word in ("--channel", channel)]
        return [*self.command(host, "install", prefix), "--override-channels", *channels]

    def with_credentials(self, url: str) -> str:
        """A locked package's URL, with the login or token of the channel that it is in. A lock holds neither."""
        package = channel_without_credentials(url)
        for channel in (channel.rstrip("/") for channel in self.channels):
            public = channel_without_credentials(channel)
            if package.startswith(f"{public}/"):
                return channel + package.removeprefix(public)
        return url

    def want(
        self, prefix: str, specs: Sequence[str], programs: Mapping[str, str], extra_channels: Sequence[str] = ()
    ) -> Probe["Packages"]:
        """`programs` maps a file in the prefix to the package that must have brought it."""
        job = Job.named(self.account, "conda", prefix)
        files = each(Stat(f"{prefix}/{name}") for name in ("", "conda-meta/history", *programs))
        found, state, (folder, history, *present) = yield from gather(read_prefix(prefix), job, files)
        absent = [package for package, file in zip(programs.values(), present, strict=True) if not file]
        return Packages(self, found, specs, extra_channels, job, state, absent, bool(folder), bool(history))


@dataclass(frozen=True)
class Packages:
    """What a prefix should hold, beside what it does."""

    solver: Solver
    prefix: Prefix
    specs: Sequence[str]
    extra_channels: Sequence[str]
    job: Job
    job_state: JobState
    without_files: list[str]
    has_folder: bool
    has_history: bool
    environment: Environment = field(default_factory=dict)

    @property
    def unmet(self) -> list[str]:
        return [spec for spec in self.specs if not satisfies(self.prefix.records.get(spec_name(spec)), spec)]

    @property
    def lacking(self) -> list[str]:
        """Dependencies of the wanted packages that are not there. The rest of an environment is its owner's affair."""
        seen, waiting = set(), [spec_name(spec) for spec in self.specs]
        while waiting:
            name = waiting.pop()
            if name not in seen and (record := self.prefix.records.get(name)):
                waiting += [spec_name(spec) for spec in record.depends if "when=" not in spec and spec[:2] != "__"]
            seen.add(name)
        return sorted(seen - set(self.prefix.records) - set(map(spec_name, self.specs)))

    @property
    def unlike_lock(self) -> list[dict[str, Any]]:
        name = posixpath.basename(self.prefix.path)
        locked = self.solver.locked.get(name if name.startswith(TOOL_PREFIX) else LOCKED_ENVIRONMENT, [])
        have = {(record.name, record.version, record.build) for record in self.prefix.records.values()}
        return [package for package in locked if (package["name"], package["version"], package["build"]) not in have]

    @property
    def difference(self) -> str | None:
        if self.unlike_lock:
            return f"install {len(self.unlike_lock)} conda packages as locked"
        if self.unmet:
            return f"install {' '.join(self.unmet)}"
        broken = self.lacking or self.without_files or self.prefix.damaged or not self.has_history
        return "repair a half-made install" if broken or self.job_state.unfinished else None

    def install(self, host: Host) -> None:
        """Never `conda create`: given an existing name, it deletes that environment before it even solves."""
        path = self.prefix.path
        command = self.solver.install_command(host, path, self.extra_channels)
        if self.job.rejoin(host, "conda") and not self.after_job(host).difference:
            return  # otherwise it was installing something else, and ours follows it
        remove_damaged_records(host, path)
        if not self.has_history:
            host.write(f"{path}/conda-meta/history", b"")
        if self.unlike_lock:
            self.install_locked(host)
            now = replace(self, prefix=host.read(read_prefix(path)))
            if not (now.unmet or now.lacking):
                return
        records = [self.prefix.records[name] for name in self.without_files if name in self.prefix.records]
        steps = [[*command, "--force-reinstall", *(f"{r.name}={r.version}" for r in records)]] if records else []
        steps.append([*command, *self.specs, *self.lacking])
        try:
            self.job.complete(host, "conda", steps, {**self.solver.environment, **self.environment}, path)
        except TaskError:
            if (
                not self.has_folder
                and host.read(self.job).state == "collected"
                and not host.read(read_prefix(path)).records
            ):
                host.remove(path)
            raise

    def after_job(self, host: Host) -> "Packages":
        """As they are once another run's conda has succeeded. It does not bring back a package's lost files."""
        lost = [name for name in self.without_files if name in self.prefix.records]
        prefix, state = host.read(gather(read_prefix(self.prefix.path), self.job))
        return replace(self, prefix=prefix, job_state=state, without_files=lost, has_history=True)

    def install_locked(self, host: Host) -> None:
        """By URL and checksum, with no solve."""
        root, path = self.solver.root, self.prefix.path
        # An old conda would take a SHA-256 for part of the URL.
        checksum = "md5" if root and root.version and older(root.version, "24.9") else "sha256"
        lines = [
            f"{self.solver.with_credentials(p['url'])}#{p[checksum] or p['md5'] or ''}".rstrip("#")
            for p in self.unlike_lock
        ]
        host.write(listing := f"{path}/conda-meta/provision-locked.txt", "\n".join(["@EXPLICIT", *lines, ""]).encode())
        steps = [[*self.solver.install_command(host, path), "--file", listing], ["rm", listing]]
        self.job.complete(host, "conda", steps, self.solver.environment, path)

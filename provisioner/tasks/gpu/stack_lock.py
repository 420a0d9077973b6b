import glob
import posixpath
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from packaging.utils import canonicalize_name

from provisioner.environments.pip import pip_argv, pip_environment, torch_index
from provisioner.language.urls import channel_without_credentials
from provisioner.probes.conda import TOOL_PREFIX, read_prefix
from provisioner.probes.python import Distribution, Python, read_python
from provisioner.remote.jobs import Job, JobFailed
from provisioner.remote.reads import Digest
from provisioner.stack.lock import Chosen, CondaPackage, Entry, Kind, PipPackage, Source, build_key
from provisioner.stack.tables import torch_row
from provisioner.stack.versions import numbers
from provisioner.store import LOCKED_ENVIRONMENT
from provisioner.tasks.base import Action, Context, Glob, Host, Result, TaskError, arg, each
from provisioner.tasks.network import Downloads


def conda_packages(host: Host, prefix: str) -> list[CondaPackage]:
    records = sorted(host.read(read_prefix(prefix)).records.values(), key=lambda record: record.name)
    return [
        CondaPackage(r.name, r.version, r.build, channel_without_credentials(r.url), r.sha256, r.md5)
        for r in records
        if r.url
    ]


def pinned_url(found: Distribution) -> str | None:
    repository = found.origin.rpartition("@")[0] if "@" in found.origin.rpartition("/")[2] else found.origin
    return f"{repository}@{found.commit}" if found.commit else found.origin or None


def sources_of(python: Python) -> dict[str, Source]:
    receipts = {name: found.receipt for name, found in sorted(python.distributions.items()) if found.receipt}
    recipes = [receipt["recipe"] for receipt in receipts.values()]
    return {
        build_key(receipt["recipe"], name, recipes): Source(
            receipt["repo"], receipt["ref"], receipt["commit"], receipt["inputs"]["source"]
        )
        for name, receipt in receipts.items()
    }


@dataclass(frozen=True, kw_only=True)
class StackLock(Downloads, Action):
    """Record this host in the lock file, or say what it holds beyond its entry. `run --lock` adds this task."""

    stack: dict[str, Any] = arg("What preflight chose.", variable="stack")
    toolchain: dict[str, Any] = arg("What cuda_toolkit provided.", {}, variable="build_toolchain")
    torch_index_url: str | None = arg("Where torch came from.", None, variable="torch_index_url")

    def run(self, host: Host, context: Context) -> Result:
        lock, python = context.lock, host.read(read_python(self.stack["interpreter"]))
        if not (lock and python):
            raise TaskError("stack_lock needs `run --lock FILE`, and an environment to record")
        entry = self.entry(host, python)
        if self.stack["lock"]:
            beyond = ", ".join(sorted(entry.contents() - msgspec.convert(self.stack["lock"], Entry).contents()))
            return Result(warnings=[f"the environment also holds {beyond}, which {lock.path} lacks"] if beyond else [])
        with host.peers.idle():
            lock.adding.acquire()
        try:
            if lock.join(entry):
                return Result(message=f"recorded in {lock.path}, with its like")
            hashed = self.with_hashes(host, python, entry.pip)
            lock.add(replace(entry, pip=hashed), entry)
        finally:
            lock.adding.release()
        lost = ", ".join(sorted({package.name for package in entry.pip} - {package.name for package in hashed}))
        warnings = [f"no index has {lost}, so it is not locked"] if lost else []
        return Result(message=f"recorded in {lock.path}", warnings=warnings)

    def entry(self, host: Host, python: Python) -> Entry:
        stack, kind = self.stack, msgspec.convert(self.stack["kind"], Kind)
        torch = stack["torch"] and ".".join(map(str, numbers(stack["torch"])))
        refs = stack["apex_ref"], stack["pytorch_ref"]
        chosen = Chosen(stack["python"], torch, stack["cuda"], tuple(stack["arch_list"]) or None, *refs)
        prefixes = {posixpath.basename(path): path for path in self.tool_prefixes()}
        prefixes |= {LOCKED_ENVIRONMENT: python.prefix} if kind.env != "env_python" else {}
        conda = {name: conda_packages(host, path) for name, path in sorted(prefixes.items())}
        from_pip = {name: found for name, found in python.distributions.items() if found.installer in ("pip", "uv")}
        pip = [self.pip_package(name, found) for name, found in sorted(from_pip.items()) if not found.receipt]
        return Entry(kind, (host.peers.name,), chosen, conda, pip, sources_of(python))

    def tool_prefixes(self) -> set[str]:
        tools = self.toolchain
        compilers_home = tools.get("cxx") and posixpath.dirname(posixpath.dirname(tools["cxx"]))
        paths = filter(None, [tools.get("cuda_home"), compilers_home, *tools.get("prefixes", ())])
        return {path for path in paths if posixpath.basename(path).startswith(TOOL_PREFIX)}

    def pip_package(self, name: str, found: Distribution) -> PipPackage:
        is_torchs = name in ("torch", "torchvision") and self.stack["torch"]
        elsewhere = is_torchs and (self.torch_index_url or self.stack["cuda"] != torch_row(self.stack["torch"]).pypi)
        # We install torch from files that we fetch from its index first.
        url = None if is_torchs and "/provision/downloads/" in found.origin else pinned_url(found)
        return PipPackage(
            name, found.version, url, None, bool(not url and (elsewhere or (is_torchs and "+" in found.version)))
        )

    def with_hashes(self, host: Host, python: Python, packages: list[PipPackage]) -> list[PipPackage]:
        """pip keeps no checksum of what it installed, so each file is fetched again, from its cache if it is there."""
        found = [package for package in packages if package.url]
        for from_torch_index in (False, True):
            group = [p for p in packages if not p.url and p.from_torch_index == from_torch_index]
            found += self.download(host, python, group) if group else []
        return sorted(found, key=lambda package: package.name)

    def download(self, host: Host, python: Python, group: list[PipPackage]) -> list[PipPackage]:
        environment = pip_environment(host.read(self.network(host.account)))
        if group[0].from_torch_index:
            environment["PIP_INDEX_URL"] = torch_index(self.torch_index_url, self.stack["cuda"])
        with host.temporary_folder() as folder:
            step = pip_argv(
                python, "download", "--no-deps", "--dest", folder, *(f"{p.name}==={p.version}" for p in group)
            )
            try:
                Job.named(host.account, "lock", python.path).complete(
                    host, "pip download", [step], environment, python.prefix
                )
            except JobFailed as failure:
                gone = [p for p in group if f"distribution found for {p.name}===" in failure.state.log]
                if not gone or failure.data["failure"] != "no-such-release":
                    raise
                rest = [package for package in group if package not in gone]
                return self.download(host, python, rest) if rest else []
            files = host.read(Glob(f"{glob.escape(folder)}/*"))
            digests = dict(zip(map(project_of, files), host.read(each(map(Digest, files))), strict=True))
        return [replace(package, sha256=digests[package.name]) for package in group]


def project_of(path: str) -> str:
    name = posixpath.basename(path)
    return canonicalize_name(name.partition("-")[0] if name.endswith(".whl") else name.rpartition("-")[0])

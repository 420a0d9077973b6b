"""The commands with which uv, or for an old Python pip, installs exactly the solved files into a folder."""

import json
from collections.abc import Sequence
from typing import Any

from packaging.utils import canonicalize_name

from provisioner.environments.pip import pip_environment, require_pip
from provisioner.environments.pip_settings import PipSettings
from provisioner.environments.programs import Programs
from provisioner.environments.resolved import PythonFile
from provisioner.frozen import frozen
from provisioner.probes.python import Python
from provisioner.probes.scripts import source_of
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job
from provisioner.remote.network import Network
from provisioner.remote.reads import Environment
from provisioner.stack.versions import older

# uv does not promise to work with an older Python.
OLDEST_FOR_INSTALLS = "3.8"


def only_set(variables: Environment) -> dict[str, str]:
    return {name: value for name, value in variables.items() if value is not None}


@frozen
class Installer:
    host: Host
    network: Network
    settings: PipSettings
    prefix: str  # of the environment that the files are for
    torch_index: str | None = None

    @property
    def environment(self) -> Environment:
        """For the job. It clears uv's variables, and each command sets its own."""
        account = self.host.account
        variables = self.settings.uv_environment(account, self.network)
        cleared: dict[str, str | None] = {name: None for name in account.environment if name in variables}
        if account.umask & 0o044 and not self.prefix.startswith(f"{account.home}/"):
            # An environment shares its files with the cache, and those in the usual one are for this account alone.
            cleared["UV_CACHE_DIR"] = f"{account.folders.cache}/uv-for-all"
        return {name: value for name, value in cleared.items() if name.startswith("UV_")}

    def groups(self, files: Sequence[PythonFile]) -> list[tuple[PipSettings, list[PythonFile]]]:
        """The files that one command can install. It takes one set of indexes, and pip wants all hashes or none."""
        if self.host.relay:
            self.host.relay.expect({(file.package.name, file.package.version): file.package.sha256 for file in files})
        groups: dict[tuple[bool, bool, bool], list[PythonFile]] = {}
        for file in files:
            is_local = (file.package.url or "").startswith("file:")
            groups.setdefault((file.package.from_torch_index, "--hash=" in file.line, is_local), []).append(file)
        return [
            (self.settings.only_from(self.torch_index) if is_torchs and self.torch_index else self.settings, group)
            for (is_torchs, _, _), group in groups.items()
        ]

    def build_variables(self, files: Sequence[PythonFile]) -> str:
        """A uv.toml with which an sdist finds the environment's own tools, such as pg_config.

        uv keeps a build under its variables. So no other environment gets it, with a run path into this one.
        """
        path = json.dumps(f"{self.prefix}/bin", ensure_ascii=False)
        names = sorted({canonicalize_name(file.package.name) for file in files})
        return "[extra-build-variables]\n" + "".join(f"{name}.PATH = {path}\n" for name in names)

    def with_uv(self, interpreter: str, files: Sequence[PythonFile], options: Sequence[str]) -> list[dict[str, Any]]:
        uv, commands = Programs(self.host).uv(interpreter, self.network), []
        for settings, group in self.groups(files):
            argv = [
                uv,
                "pip",
                "install",
                "--no-deps",
                "--no-sources",
                f"--python={interpreter}",
                *settings.uv_options(),
            ]
            if (group[0].package.url or "").startswith("file:"):
                # The cache would answer for a folder that has changed, and would share a file that gets damaged.
                argv += ["--no-cache", "--link-mode=copy"] if all(file.is_wheel for file in group) else ["--refresh"]
            environment = only_set(settings.uv_environment(self.host.account, self.network))
            lines = [file.line for file in group]
            command = {"argv": [*argv, *options], "lines": lines, "environment": environment, "shows_bytes": True}
            commands.append(command | {"config": self.build_variables(group)})
        return commands

    def with_pip(self, python: Python, files: Sequence[PythonFile], bytecode: bool) -> list[dict[str, Any]]:
        require_pip(python)
        argv = [python.path, "-m", "pip", "install", "--no-deps", "--ignore-installed", "--no-warn-script-location"]
        if not all(file.is_wheel for file in files):
            argv.append("--no-cache-dir")  # or it might get a build with a run path into another environment
        return [
            {
                "argv": argv if bytecode else [*argv, "--no-compile"],
                "lines": [file.line for file in group],
                "environment": {**pip_environment(self.network), **settings.pip_environment(), "PIP_USER": "0"},
                "shows_bytes": False,
            }
            for settings, group in self.groups(files)
        ]

    def commands(self, python: Python, files: Sequence[PythonFile], bytecode: bool = True) -> list[dict[str, Any]]:
        if not files:
            return []
        if older(python.version, OLDEST_FOR_INSTALLS):
            return self.with_pip(python, files, bytecode)
        # uv compiles none unless asked, and a read-only environment would then do so at every import.
        commands = self.with_uv(python.path, files, [])
        if bytecode:
            commands[-1]["argv"].append("--compile-bytecode")  # it covers the whole folder
        return commands

    def begin(self, job: Job, what: str, interpreter: str, order: dict[str, Any], more: Environment) -> None:
        """Starts on_host/install_packages.py."""
        step = [interpreter, "-c", source_of(__package__, "install_packages")]
        changes = order.get("folder") or self.prefix
        # What it puts into uv's cache becomes the environment's, with the modes that it has there.
        job.begin(
            self.host, what, [step], {**self.environment, **more}, changes, stdin=json.dumps(order), is_for=self.prefix
        )

    def fill_folder(self, folder: str, python: Python, files: Sequence[PythonFile]) -> None:
        """Installs into a folder beside the environment, whose site-packages is then `folder/packages`."""
        job = Job.named(self.host.account, "pip", folder, [file.line for file in files])
        order = {"folder": folder, "commands": self.commands(python, files, bytecode=False)}
        self.begin(job, "the install", python.path, order, {})
        job.finish(self.host, "the install")

"""Somebody else's wheel in place of a build, if it fits: by its name, by its contents, and then by its kernels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import field, replace
from pathlib import Path

from provisioner.builder.archives import FileRevision
from provisioner.builder.installing import FailedChecks, install_wheel, trial_folder, try_wheel
from provisioner.builder.wheel import Build
from provisioner.builder.wheel_file import WheelFile
from provisioner.builder.wheel_names import NamedWheel, WheelHost
from provisioner.environments.index_files import IndexAccess
from provisioner.environments.programs import Conflict
from provisioner.environments.pylock import IndexFile
from provisioner.errors import TaskError
from provisioner.frozen import frozen
from provisioner.language.urls import without_credentials
from provisioner.probes.scripts import ask, source_of
from provisioner.remote.host import Host
from provisioner.remote.jobs import JobFailed
from provisioner.remote.probe import Probe, each
from provisioner.remote.reads import Digest
from provisioner.stack.recipes import Recipe
from provisioner.stack.versions import variant_of
from provisioner.store import short_hash

# Each may be hundreds of megabytes.
MOST_DOWNLOADS = 6
JUDGE_SECONDS = 900


@frozen
class Offers:
    """The wheels that are worth a download, the best first, and what is to be said of the others."""

    wheels: list[NamedWheel] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def with_variant(indexes: Sequence[str], cuda: str) -> list[str]:
    return [index.replace("{variant}", variant_of(cuda)) for index in indexes]


def find_offers(
    access: IndexAccess,
    name: str,
    recipe: Recipe,
    host: WheelHost,
    known: Sequence[IndexFile],
    allows: Callable[[str], bool],
) -> Probe[Offers]:
    """From the `known` files of the solved release, and from the further indexes. `allows` judges a version."""
    indexes = access.further_indexes
    listings = dict(zip(indexes, (yield from each(access.wheels_in(index, name) for index in indexes)), strict=True))
    warnings = [f"{without_credentials(url)} was left out: {fault}" for url, (_, fault) in listings.items() if fault]
    files = {file.url: file for file in [*(file for files, _ in listings.values() for file in files), *known]}
    named = [wheel for file in files.values() if (wheel := NamedWheel.of(file, name, host))]
    misfits = [(wheel, wheel.misfit(host, not recipe.prebuilt)) for wheel in named if allows(str(wheel.version))]
    counts = Counter(reason for _, reason in misfits if reason)
    notes = [f"Passed over {count} wheel{'s' if count > 1 else ''} {reason}." for reason, count in counts.items()]
    fitting = sorted(
        (wheel for wheel, reason in misfits if not reason), key=lambda wheel: wheel.rank(host), reverse=True
    )
    return Offers(fitting, notes, warnings)


@frozen
class WheelTrial:
    """`build` has the package and its environment. It lacks the source, which each wheel is in its turn."""

    build: Build
    host: Host
    access: IndexAccess
    gpus: Sequence[str]  # the capabilities that it must have code for
    in_use: Callable[[], TaskError | None]  # asked just before the install

    def judged(self, build: Build, file: IndexFile, path: str, folder: str) -> WheelFile | str:
        """The wheel, with a receipt, or else why it does not fit."""
        recipe, data, sealed = build.recipe, build.recipe.data, f"{folder}/{file.name}"
        order = {
            "path": path,
            "sealed": sealed,
            "work": folder,
            "receipt": build.receipt | {"wheel": file.name},
            "modules": recipe.modules,
            "libraries": data.libraries.replace("{cuda}", build.setting.cuda.partition(".")[0])
            if data.libraries and recipe.has_cuda
            else None,
            "loads_own_modules": data.loads_own_modules or data.prebuilt,
            "gpus": list(self.gpus) if recipe.has_cuda else [],
            "needs_device_code": bool(recipe.modules and (data.limits.cuda or data.with_cuda.modules)),
        }
        self.host.progress(f"reading {file.name}")
        answer = self.host.read(ask(build.python.path, source_of(__package__, "judge_wheel"), order, JUDGE_SECONDS))
        return answer["fault"] or WheelFile(Path(sealed), file.name, answer["receipt"], answer["requirements"])

    def install(self, offer: NamedWheel) -> str | None:
        """Returns why the wheel was passed over, if it was. The environment is then as it was."""
        host, file = self.host, offer.file
        path = f"{host.account.folders.cache}/prebuilt/{file.sha256 or short_hash(file.url)}/{file.name}"
        try:
            self.access.download(host, file, path)
        except JobFailed as failure:
            return failure.state.log.strip().rpartition("\n")[2].removeprefix("error: ")
        revision = FileRevision(str(host.read(Digest(path))), self.access, lambda _: file)
        build = replace(self.build, ref=str(offer.version), revision=revision)
        if build.locked_source not in (None, revision.identity):
            return "it is not the file that the lock has"
        try:
            with trial_folder(build, host) as folder:
                wheel = self.judged(build, file, path, folder)
                if isinstance(wheel, str):
                    return wheel
                dependencies = try_wheel(build, host, wheel, str(wheel.path))
                install_wheel(build, host, wheel, str(wheel.path), dependencies, self.in_use())
        except FailedChecks as failure:
            return "; ".join(failure.faults)
        except Conflict as conflict:
            return f"what it needs can't be had: {conflict.message}"
        return None

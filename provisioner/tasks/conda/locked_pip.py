"""Installing a lock file's pip packages, each by its checksum or its commit, and nothing that they depend on."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from provisioner.environments.pip import pip_argv, pip_environment, tidy_after_pip, torch_index
from provisioner.probes.environment import Place
from provisioner.probes.python import Python, read_python
from provisioner.remote.jobs import Job
from provisioner.remote.network import Network
from provisioner.store import RECEIPT_FORMAT
from provisioner.tasks.base import Change, Host
from provisioner.tasks.conda.settings import no_environment

Locked = Mapping[str, Any]


def unlike_lock(locked: Locked, python: Python | None) -> list[Locked]:
    return [
        package
        for package in locked.get("pip", ())
        if not python or python.version_of(package["name"]) != package["version"]
    ]


def locked_pip_changes(
    locked: Locked,
    place: Place,
    python: Python | None,
    network: Network,
    index: str | None,
    guard: Callable[[Host], None],
) -> list[Change]:
    count = len(unlike_lock(locked, python))
    if locked.get("pip") and not count and python and python.has_unfinished_pip:
        return [Change("clear what an interrupted pip left", partial(tidy_after_pip, python), repeats=True)]
    apply = partial(install, locked, place, network, index, guard)
    return [Change(f"install {count} pip packages as locked", apply)] if count else []


def line_for(package: Locked) -> str:
    if package["url"]:
        return f"{package['name']} @ {package['url']}"
    return f"{package['name']}==={package['version']} --hash=sha256:{package['sha256']}"


def install(
    locked: Locked, place: Place, network: Network, index: str | None, guard: Callable[[Host], None], host: Host
) -> None:
    guard(host)
    if not (python := host.read(read_python(place.interpreter))):
        raise no_environment(place)
    packages, chosen = unlike_lock(locked, python), locked["chosen"]
    if any(package["name"] == "torch" for package in packages):
        receipt = {"format": RECEIPT_FORMAT, "torch": chosen["torch_version"], "cuda": chosen["cuda_version"]}
        host.write(place.torch_receipt, json.dumps(receipt).encode())
    # pip wants a hash for every line of a file or for none, and one index for all.
    for by_url, from_torch_index in sorted({(bool(p["url"]), p["from_torch_index"]) for p in packages}):
        lines = [line_for(p) for p in packages if (bool(p["url"]), p["from_torch_index"]) == (by_url, from_torch_index)]
        host.write(listing := f"{place.notes}/locked.txt", "\n".join([*lines, ""]).encode())
        environment = pip_environment(network)
        environment |= {"PIP_INDEX_URL": torch_index(index, chosen["cuda_version"])} if from_torch_index else {}
        steps = [pip_argv(python, "install", "--no-deps", "--requirement", listing), ["rm", listing]]
        Job.named(host.account, "pip", python.path, lines).complete(host, "pip", steps, environment, python.prefix)

"""Running an interpreter's pip."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from packaging.version import InvalidVersion

from provisioner.errors import TaskError
from provisioner.language.secrets import without_credentials
from provisioner.probes.python import Python
from provisioner.probes.scripts import source_of
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job
from provisioner.remote.network import Network
from provisioner.stack.facts import CPU
from provisioner.stack.versions import series
from provisioner.store import UNFINISHED

if TYPE_CHECKING:
    from packaging.requirements import Requirement

PYTORCH_INDEX = "https://download.pytorch.org/whl/{variant}"


def variant_of(cuda: str) -> str:
    return CPU if cuda == CPU else f"cu{cuda.replace('.', '')}"


def torch_index(named: str | None, cuda: str) -> str:
    return (named or PYTORCH_INDEX).replace("{variant}", variant_of(cuda))


def pip_argv(python: Python, verb: str, *arguments: str) -> list[str]:
    if not python.version_of("pip"):
        raise TaskError(
            f"{python.path} has no pip", fix=f"Get it with `{python.path} -m ensurepip`, or from the system."
        )
    if verb in ("install", "uninstall") and not {"--target", "--dry-run"} & set(arguments):
        return [python.path, "-c", source_of(__package__, "run_pip"), UNFINISHED, verb, *arguments]
    return [python.path, "-m", "pip", verb, *arguments]


def pip_environment(network: Network) -> dict[str, str]:
    return network.environment | {
        "PIP_NO_INPUT": "1",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_ROOT_USER_ACTION": "ignore",
    }


def parse_requirement(text: str) -> "Requirement | None":
    """None for what only pip can judge: a path, a URL or an option."""
    from packaging.requirements import InvalidRequirement, Requirement  # slow to import, and many runs need none

    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        return None
    return None if requirement.url or text.endswith((".whl", ".zip", ".tar.gz")) else requirement


def is_met(requirement: "Requirement", python: Python) -> bool:
    host = {"python_version": series(python.version), "python_full_version": python.version}
    if requirement.marker and not requirement.marker.evaluate(host):
        return True
    version = python.version_of(requirement.name)
    try:
        return version is not None and (not requirement.specifier or requirement.specifier.contains(version, True))
    except InvalidVersion:
        return False


def is_installed_from(text: str, python: Python) -> bool:
    """For an absolute path or a URL, with or without `name @` before it."""
    url = re.sub(r"^[\w.\[\],-]+\s*@\s*(?=\w[\w+]*://)|#.*", "", text)
    url = Path(url).as_uri() if url.startswith("/") else without_credentials(url)
    return any(found.origin == url for found in python.distributions.values())


def unmet(requirements: Iterable[str], python: Python) -> list[str]:
    from packaging.requirements import Requirement

    return [text for text in requirements if not is_met(Requirement(text), python)]


def keeping_torch(python: Python) -> Sequence[str]:
    """Named beside other packages, this stops pip from replacing torch to please one of them."""
    return [f"torch==={version}"] if (version := python.version_of("torch")) else []


def install_beside_torch(host: Host, python: Python, requirements: Sequence[str], network: Network) -> None:
    step = pip_argv(python, "install", *requirements, *keeping_torch(python))
    job = Job.named(host.account, "pip", python.path, requirements)
    job.complete(host, "pip", [step], pip_environment(network), python.prefix)

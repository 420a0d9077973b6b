"""The environment that a playbook works in: a named conda one, or any existing interpreter."""

import json
import posixpath
from dataclasses import dataclass

from provisioner.errors import TaskError
from provisioner.probes.conda import CondaRoot, find_env, find_root
from provisioner.probes.python import Python, read_python
from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, gather
from provisioner.remote.reads import ReadText, Which
from provisioner.stack.facts import Env
from provisioner.stack.versions import matches
from provisioner.store import short_hash


@dataclass(frozen=True)
class Place:
    """Where an environment is, or will be."""

    name: str
    interpreter: str
    conda: CondaRoot | None
    notes: str  # a folder for what we must remember of it

    @classmethod
    def in_conda(cls, name: str, prefix: str, root: CondaRoot) -> "Place":
        # The notes are inside the environment, so that they go when it goes.
        return cls(name, f"{prefix}/bin/python", root, f"{prefix}/etc/provision")

    @property
    def prefix(self) -> str:
        return posixpath.dirname(posixpath.dirname(self.interpreter))

    @property
    def torch_receipt(self) -> str:
        return f"{self.notes}/torch.json"


def locate(account: Account, conda_prefix: str | None, env_name: str, env_python: str | None) -> Probe[Place]:
    if env_python:
        interpreter = env_python if "/" in env_python else (yield from Which(env_python))
        if not interpreter:
            raise TaskError(f"env_python is '{env_python}', which is not on this host's PATH")
        interpreter = posixpath.join(account.home, interpreter)
        return Place(interpreter, interpreter, None, f"{account.folders.state}/envs/{short_hash(interpreter)}")
    root = yield from find_root(account, conda_prefix)
    return Place.in_conda(env_name, (yield from find_env(root, env_name)), root)


def summary_of(python: Python, torch_receipt: str | None) -> Env:
    torch, apex = python.torch, python.distributions.get("apex")
    receipt = json.loads(torch_receipt or "{}")
    ours = bool(torch and receipt and matches(torch.version, receipt["torch"]) and torch.cuda == receipt["cuda"])
    return Env(
        python=python.version,
        torch=torch.version if torch else None,
        torch_cuda=torch.cuda if torch else None,
        torch_is_ours=ours if torch else None,
        torchvision=python.version_of("torchvision"),
        apex=apex.version if apex else None,
        apex_ref=apex.receipt["ref"] if apex and apex.receipt else None,
    )


def read_environment(place: Place) -> Probe[tuple[Python | None, Env]]:
    python, receipt = yield from gather(read_python(place.interpreter), ReadText(place.torch_receipt))
    return python, summary_of(python, receipt) if python else Env()

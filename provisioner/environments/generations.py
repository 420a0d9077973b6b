"""Changing an environment beside its current generation, and switching to the result in one step."""

import json
import shlex
from typing import Literal

import msgspec

from provisioner.environments.disk_space import naming_full_disk
from provisioner.errors import TaskError
from provisioner.probes.generations import IN_USE, NextGeneration
from provisioner.probes.scripts import source_of, text_of
from provisioner.remote.host import Host
from provisioner.remote.jobs import JOB_VARIABLE
from provisioner.stack.rules.compiled import compiling_with_pip
from provisioner.store import GENERATION_FORMAT


def take_step(host: Host, to: NextGeneration, verb: Literal["make", "prepare", "switch", "go back"]) -> str:
    """Runs on_host/change_generation.py, and returns what it printed."""
    account = host.account
    order = vars(to) | {"verb": verb, "format": GENERATION_FORMAT, "in_use": IN_USE}
    order["is_shared"] = not to.link.startswith(f"{account.home}/")
    order["hook"] = text_of(__package__, "stay_in_generation") if verb == "prepare" else ""
    argv = [account.python, "-I", "-c", source_of(__package__, "change_generation")]
    with naming_full_disk(host, to.path):
        done = host.run(argv, cwd="/", environment={JOB_VARIABLE: "1"}, stdin=json.dumps(order))
        if not done.ok:
            raise TaskError(done.last_words)
    return done.stdout


class Broken(msgspec.Struct):
    """A program or a module that the next generation lacks libraries for."""

    path: str
    lost: list[str]
    release: tuple[str, str] | None  # the name and the version of its package, if an index has that


def prepare(host: Host, to: NextGeneration) -> None:
    """Gets it ready for the switch. Raises TaskError if that would break what was compiled for the current one."""
    broken = msgspec.json.decode(take_step(host, to, "prepare").strip() or "[]", type=list[Broken])
    if not broken:
        return
    lost: dict[str, set[str]] = {}
    for one in broken:
        lost.setdefault(" ".join(one.release) if one.release else one.path, set()).update(one.lost)
    lines = [f"{user} needs {', '.join(sorted(names))}" for user, names in lost.items()]
    fix = [
        "The current generation is as it was. Pin the version that has the library, or mend the new generation:",
        f"after `conda activate {shlex.quote(to.path)}`, compile each again or remove it. Then run this again.",
        *dict.fromkeys(f"    {compiling_with_pip('python', *one.release)}" for one in broken if one.release),
    ]
    raise TaskError("\n".join(["the change takes away a library that is needed:", *lines]), fix="\n".join(fix))

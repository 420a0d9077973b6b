"""All that the chooser needs to know of a host."""

import glob
import posixpath
from dataclasses import dataclass, replace

from provisioner.errors import TaskError
from provisioner.probes.compiler import find_compilers
from provisioner.probes.conda import CondaRoot, version_in
from provisioner.probes.environment import Place, read_environment
from provisioner.probes.gpu import read_gpus
from provisioner.probes.python import Python
from provisioner.probes.system import GIB, read_machine
from provisioner.probes.toolkit import find_toolkits
from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, gather
from provisioner.remote.reads import FreeSpace, Glob
from provisioner.stack.facts import Env, Facts


@dataclass(frozen=True)
class Survey:
    place: Place
    python: Python | None
    facts: Facts


def tool_folders(account: Account, root: CondaRoot | None) -> tuple[str, ...]:
    """Where our toolkits and compilers go: beside the environments, on the disk that the user chose for those."""
    return root.env_folders if root else (f"{account.folders.data}/tools",)


def read_conda_env(place: Place) -> Probe[tuple[Python | None, Env]]:
    """A half-made environment's Python may not start; its records still tell what it was meant to be."""
    try:
        python, env = yield from read_environment(place)
    except TaskError:
        if not place.conda:
            raise
        python, env = None, Env()
    if not python and place.conda:
        env = Env(python=version_in((yield from Glob(f"{glob.escape(place.prefix)}/conda-meta/python-[0-9]*.json"))))
    return python, env


def survey(
    account: Account, place: Place, *, gpu_stack: bool = True, toolkit: str | None = None, compiler: str | None = None
) -> Probe[Survey]:
    """`toolkit` and `compiler` are paths that the user named. Without `gpu_stack`, only conda and Python are read."""
    basics = gather(read_machine(account), FreeSpace(place.prefix), read_conda_env(place))
    stack = [
        read_gpus(account),
        find_toolkits(account, tool_folders(account, place.conda), toolkit),
        find_compilers(account, compiler),
    ]
    (machine, free, (python, env)), *gpu_parts = yield from gather(basics, *(stack if gpu_stack else []))
    root = place.conda
    facts = Facts(
        os=machine.os,
        cpus=machine.cpus,
        memory_gib=machine.memory_gib,
        memory_free_gib=machine.memory_free_gib,
        disk_free_gib=round(free / GIB, 1),
        conda={"prefix": root.path, "version": root.version} if root and root.version else None,
        envs={place.name: env} if env.python else {},
    )
    if gpu_parts:
        (driver, gpus), toolkits, compilers = gpu_parts
        facts = replace(facts, driver=driver, gpus=gpus, toolkits=toolkits, compilers=compilers)
    return Survey(place, python, facts)


def survey_all_environments(account: Account, place: Place, toolkit: str | None, compiler: str | None) -> Probe[Facts]:
    facts = (yield from survey(account, place, toolkit=toolkit, compiler=compiler)).facts
    if not place.conda:
        return facts
    patterns = [f"{glob.escape(folder)}/*/bin/python" for folder in place.conda.env_folders]
    found = yield from each(map(Glob, [f"{glob.escape(place.conda.path)}/bin/python", *patterns]))
    prefixes = [path.removesuffix("/bin/python") for paths in found for path in paths]
    names = ["base" if prefix == place.conda.path else posixpath.basename(prefix) for prefix in prefixes]
    places = [Place.in_conda(name, prefix, place.conda) for name, prefix in zip(names, prefixes, strict=True)]
    envs = yield from each(map(read_conda_env, places))
    return replace(facts, envs={name: env for name, (_, env) in zip(names, envs, strict=True)} | facts.envs)

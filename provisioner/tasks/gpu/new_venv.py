"""Planning for an `env_python` that is not there, as a venv that is yet to be made."""

import glob
import posixpath
from dataclasses import replace

from provisioner.probes.survey import Survey
from provisioner.remote.account import Account
from provisioner.remote.reads import Walk, Which
from provisioner.stack.candidates import allows, pythons_in
from provisioner.stack.facts import Env
from provisioner.stack.spec import Spec
from provisioner.stack.versions import series
from provisioner.tasks.base import Glob, Probe, Run, Stat, TaskError, each, gather
from provisioner.tasks.conda.settings import no_environment

# What `python -m venv` makes before it links the interpreter.
BEGUN = {"bin", "include", "lib", "lib64", "pyvenv.cfg", ".gitignore"}


def has_room_for_venv(interpreter: str, prefix: str) -> Probe[bool]:
    """Whether the path is that of a venv's Python, in a folder that is there and holds nothing of anybody's."""
    if interpreter not in (f"{prefix}/bin/python", f"{prefix}/bin/python3"):
        return False
    contents = each(Glob(f"{glob.escape(prefix)}/{pattern}") for pattern in ("bin/*", "lib/*/*/*"))
    parent, folder, (programs, packages) = yield from gather(Stat(posixpath.dirname(prefix)), Stat(prefix), contents)
    entries = {posixpath.basename(entry.path) for entry in (yield from Walk(prefix, depth=1))} if folder else set()
    return bool(parent) and entries <= BEGUN and not (programs or packages)


def find_maker(spec: Spec, account: Account) -> Probe[tuple[str, str]]:
    """The path and the version of a Python of the host's that keeps the pins."""
    if allows(account.python_version, spec.python_version, spec.python_range):
        return account.python, account.python_version
    wanted = [spec.python_version] if spec.python_version else pythons_in(spec.python_range)
    for path in filter(None, (yield from each(Which(f"python{series(version)}") for version in wanted))):
        version = (
            yield from Run([path, "-c", "import platform; print(platform.python_version())"], "/")
        ).stdout.strip()
        if version and allows(version, spec.python_version, spec.python_range):
            return path, version
    message = f"this host has no Python {spec.python_version or spec.python_range} to make the venv with"
    raise TaskError(message, fix="Leave out env_python, and conda brings that Python.")


def with_new_venv(found: Survey, spec: Spec, account: Account) -> Probe[Survey]:
    """The survey as it will be once the venv is made. Raises Missing if none can be made there."""
    place = found.place
    if not (yield from has_room_for_venv(place.interpreter, place.prefix)):
        raise no_environment(place)
    maker, version = yield from find_maker(spec, account)
    return replace(found, facts=replace(found.facts, envs={place.name: Env(python=version)}), venv_maker=maker)

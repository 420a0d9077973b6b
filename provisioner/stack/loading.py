"""Judging what the loader made of an environment's compiled modules, whoever installed them."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import field

from provisioner.frozen import frozen
from provisioner.stack.diagnosis import diagnose
from provisioner.stack.facts import Env
from provisioner.stack.particulars import rebuild_command
from provisioner.stack.plan import Finding, warn
from provisioner.stack.recipes import index_recipe
from provisioner.stack.rules.compiled import (
    compiling_with_pip,
    env_variable,
    fix_for,
    is_from_elsewhere,
    option,
    rebuild_from_origin,
)
from provisioner.stack.tables import Failure, rows

DRIVER = "the driver"
STEERING = ("LD_LIBRARY_PATH", "LD_PRELOAD", "PYTHONPATH")
OF_THE_STACK = re.compile(r"lib(cu(?!rl|da\.so)|nv(?!idia)|nccl|torch|c10)")
# Compiling a package here mends these.
REBUILT = (
    "built-for-another-torch",
    "built-for-another-cuda",
    "built-for-torch-with-cuda",
    "built-for-another-python",
    "glibc-too-old",
    "libstdcxx-too-old",
)


@frozen
class Loaded:
    """One package's modules, or the driver's library."""

    error: str | None = None
    is_fatal: bool = False  # the package does not import
    libraries: dict[str, str] = field(default_factory=dict)  # the path of each that it brought in, by name
    borrowed: list[str] = field(default_factory=list)  # those of another environment, of which this one has its own
    code: list[str] = field(default_factory=list)  # its architectures
    lacks: list[str] = field(default_factory=list)  # the host's GPUs that none of them runs on
    version: str = ""
    origin: str = ""
    installer: str = ""
    editable: bool = False
    is_for_torch: bool = False
    is_for_numpy_1: bool = False  # and NumPy 2 is installed
    lost: list[str] = field(default_factory=list)  # the libraries in its RECORD that are not there
    for_other_pythons: list[str] = field(default_factory=list)


@frozen
class Login:
    variables: dict[str, str]
    places: dict[str, str | None]  # for each folder in them, the file and line that puts it there
    has_answered: bool


@frozen
class Loading:
    """An environment as its user's jobs find it."""

    name: str
    prefix: str
    python: str
    env: Env
    login: Login
    as_user: dict[str, Loaded]
    unsteered: dict[str, Loaded]  # without the login's LD_LIBRARY_PATH and its like
    folders: dict[str, list[str]]  # those of LD_LIBRARY_PATH, with the names of their libraries

    @property
    def place(self) -> str:
        return option(env_variable("/" in self.name), self.name)


def hidden_by_login(loading: Loading, package: str) -> list[tuple[str, str]]:
    """Each library of which LD_LIBRARY_PATH offers another copy than the package would load, and that copy's folder."""
    loaded = loading.unsteered.get(package, Loaded()).libraries
    return [
        (name, folder)
        for folder, names in loading.folders.items()
        for name in names
        if (name in loaded and posixpath.dirname(loaded[name]) != posixpath.normpath(folder))
        or (package == DRIVER and name == "libcuda.so.1" and not loaded)
    ]


def take_out(loading: Loading, folder: str) -> str:
    rest = [part for part in loading.login.variables["LD_LIBRARY_PATH"].split(":") if part and part != folder]
    command = f"export LD_LIBRARY_PATH={shlex.quote(':'.join(rest))}" if rest else "unset LD_LIBRARY_PATH"
    place = loading.login.places.get(folder)
    return f"Take {folder} out of LD_LIBRARY_PATH{f', at {place}' if place else ''}. For one shell: `{command}`."


def steered_wrongly(loading: Loading, package: str, error: str) -> Finding:
    """It loads without the login's variables, so they are the cause."""
    hidden = sorted(hidden_by_login(loading, package), key=lambda pair: pair[0] not in error)
    if hidden:
        name, folder = hidden[0]
        message = f"{package} fails with the {name} that LD_LIBRARY_PATH leads to, in {folder}: {error}"
        return warn("shadowed-library", message, take_out(loading, folder))
    names = [name for name in STEERING if name in loading.login.variables]
    message = f"{package} fails with this login's {' and '.join(names)}, and works without: {error}"
    folders = [folder for name in names for folder in loading.login.variables[name].split(":")]
    places = " and ".join(dict.fromkeys(filter(None, map(loading.login.places.get, folders))))
    where = f"See the line at {places}. " if places else ""
    return warn("shadowed-library", message, f"{where}For one shell: `unset {' '.join(names)}`.")


def how_to_compile_without_torch(loading: Loading, package: str) -> str:
    command = compiling_with_pip(loading.python, package, loading.as_user[package].version)
    return f"`{command}` on the host compiles it there. Activate the environment first."


def how_to_rebuild(loading: Loading, package: str) -> str:
    found, recipe = loading.as_user[package], index_recipe(package)
    if ours := next((built for built in loading.env.builds or () if built.name == package), None):
        return fix_for(ours, loading.name, "/" in loading.name)
    if package in ("torchvision", "torchaudio") or (recipe and recipe.prebuilt) or found.installer == "conda":
        return f"Install the build of {package} that is for torch {loading.env.torch}, from where that torch came."
    if package != "apex" and is_from_elsewhere(package, found.origin, found.installer):
        return rebuild_from_origin(package, found.origin, found.editable, loading.python, loading.place)
    if not (found.is_for_torch or recipe or package == "apex"):
        return how_to_compile_without_torch(loading, package)
    return f"`{rebuild_command(package)} {loading.place}` compiles it for this host and this torch, with your -i."


def how_to_get_code(loading: Loading, package: str) -> str:
    if package == "torch":
        return "`provision doctor pytorch -e env_name=new` names a build that has."
    if loading.as_user[package].is_for_torch or index_recipe(package):
        return how_to_rebuild(loading, package)
    # Such as CuPy or ONNX Runtime, whose indexes may have no source, and whose builds choose GPUs in their own ways.
    return f"To use {package} on that GPU, install a release or a build of it that has code for it."


def how_to_reinstall(loading: Loading, package: str) -> str:
    found = loading.as_user[package]
    is_ours = any(built.name == package for built in loading.env.builds or ())
    if is_ours or is_from_elsewhere(package, found.origin, found.installer):
        return how_to_rebuild(loading, package)
    if package == "torch" or found.installer == "conda" or "+" in found.version:  # not from the default index
        return f"Install {package} again from where it came, with --force-reinstall."
    command = [loading.python, "-m", "pip", "install", "--force-reinstall", "--no-deps", f"{package}=={found.version}"]
    return f"`{shlex.join(command)}` on the host installs it again."


def unusable_files(loading: Loading, package: str) -> Finding | None:
    """Of a package that does not import. Its error often blames something else."""
    found = loading.as_user[package]
    if re.search(r"undefined symbol|version \S+ not found", found.error or ""):  # of a file that is there
        return None
    if found.for_other_pythons:
        name = posixpath.basename(found.for_other_pythons[0])
        message = f"{package} does not import: its {name} is for another Python than {loading.env.python}."
        return warn("built-for-another-python", message, how_to_reinstall(loading, package))
    if found.is_for_numpy_1 and re.search(r"numpy\.(core\.\w+ failed|dtype size)|_ARRAY_API", found.error or ""):
        message = f"{package} does not import: it was compiled for NumPy 1, and NumPy 2 is installed."
        return warn("numpy-too-new", message, f"Take a newer {package}, or run with -e pip_packages='numpy<2'.")
    if found.lost:
        message = f"{package} does not import: {found.lost[0]} was installed with it, and is gone."
        return warn("files-lost", message, how_to_reinstall(loading, package))
    return None


def borrowing(loading: Loading, package: str) -> Iterator[Finding]:
    """As a build does that pip's cache has kept from another environment."""
    found = loading.unsteered.get(package, Loaded())
    names = [name for name in found.borrowed if not OF_THE_STACK.match(name)]  # those may be from a toolkit's prefix
    if names and not found.is_for_torch:
        message = f"{package} loads {found.libraries[names[0]]}, in place of this environment's own."
        yield warn("another-environments-library", message, how_to_rebuild(loading, package))


def judge_package(loading: Loading, package: str) -> Iterator[Finding]:
    found = loading.as_user[package]
    if found.lacks:
        message = f"{package} has code for {' '.join(found.code)}, and none for this host's {' or '.join(found.lacks)}."
        yield warn("no-code-for-gpu", message, how_to_get_code(loading, package))
    yield from borrowing(loading, package)
    if not found.error:
        return
    known = diagnose(found.error)
    error = found.error.strip().splitlines()[-1] if "Traceback" in found.error else found.error.strip()
    is_certain = any(row.name == known.entry and row.rank != "general" for row in rows(Failure))
    # Loading a library late, as we do, may itself use up the static TLS.
    if not found.is_fatal and (not is_certain or known.name == "static-tls"):
        return  # a part that it can do without, or a GPU that this login is denied
    if not loading.unsteered.get(package, found).error:
        yield steered_wrongly(loading, package, error)
    elif found.is_fatal and (unusable := unusable_files(loading, package)):
        yield unusable
    else:
        # What is not linked to torch has no use for torch's CUDA, and wants the libraries of its own.
        is_rebuilt = known.name in REBUILT and (found.is_for_torch or known.name != "built-for-another-cuda")
        fix = how_to_rebuild(loading, package) if is_rebuilt and package != "torch" else known.fix
        if known.name == "built-for-another-cuda" and not loading.env.torch:
            fix = "Install that library, or a build for the CUDA that is here. Its folder may need LD_LIBRARY_PATH."
        message = f"{package} does not load: {known.error or error}\n{known.cause}".strip()
        yield warn(known.name or "does-not-load", message, fix or f"Install {package} again.")


def quietly_shadowed(loading: Loading) -> Iterator[Finding]:
    """It loads, and may fail at its first use. cuDNN looks for its parts only then."""
    own, used = (run.get("torch", Loaded()).libraries for run in (loading.unsteered, loading.as_user))
    by_folder: dict[str, list[str]] = {}
    for name, folder in hidden_by_login(loading, "torch"):
        is_used = used.get(name) != own[name] or name.startswith("libcudnn")
        is_foreign = own[name].startswith(f"{loading.prefix}/") and not folder.startswith(f"{loading.prefix}/")
        if OF_THE_STACK.match(name) and is_used and is_foreign:
            by_folder.setdefault(folder, []).append(name)
    for folder, names in by_folder.items():
        message = f"LD_LIBRARY_PATH gives torch the {', '.join(names)} of {folder}, in place of the environment's own."
        yield warn("shadowed-library", message, take_out(loading, folder))


def judge_loading(loading: Loading) -> Iterator[Finding]:
    if not loading.login.has_answered:
        message = "the login shell did not answer, so the modules were loaded without its variables."
        yield warn("login-unread", message, "See that its startup files end, where there is no terminal.")
    for package in loading.as_user:
        yield from judge_package(loading, package)
    if not loading.as_user["torch"].error:
        yield from quietly_shadowed(loading)

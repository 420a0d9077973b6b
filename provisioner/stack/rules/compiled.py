"""Packages that were compiled against torch, and that break when it changes."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from provisioner.stack.facts import Built, Env
from provisioner.stack.plan import Finding, warn
from provisioner.stack.recipes import index_recipe, recipe_named
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.spec import HOST_FOLDER, INDEX, SDIST, is_git_or_local

REINSTALL = (
    "Install a build for the new torch, or compile it again: `provision run extension -e extension_repo=SOURCE`."
)


def option(name: str, value: Any) -> str:
    if isinstance(value, str) and re.fullmatch(r"[\w@%+:./~-]+", value):
        return f"-e {name}={value}"
    return f"-e {shlex.quote(json.dumps({name: value}))}"


def env_variable(env_is_fixed: bool) -> str:
    """The variable by which a command names such an environment."""
    return "env_python" if env_is_fixed else "env_name"


def command_for(built: Built, env: str, env_is_fixed: bool) -> str:
    """The shipped playbook's command that builds it again from the same source."""
    recipe = recipe_named(built.recipe)
    variables: dict[str, Any] = {}
    playbook = recipe.playbook if is_git_or_local(built.repo) else None
    if built.repo.startswith(INDEX):
        variables["pip_packages"] = built.name
    elif not is_git_or_local(built.repo):
        variables["pip_packages"] = built.repo.removeprefix(SDIST).removeprefix(HOST_FOLDER)
    elif playbook:
        variables[recipe.set_by["source"]] = built.repo
    else:
        variables |= {"pip_packages": built.name, "package_options": {built.name: {"source": built.repo}}}
    if playbook and "options" in recipe.set_by and (built.flags or recipe.options):
        variables[recipe.set_by["options"]] = list(built.flags)
    if built.recipe == "torchvision":
        variables["torchvision"] = "true"
    variables[env_variable(env_is_fixed)] = env
    return " ".join(["provision run", playbook or "environment", *(option(*pair) for pair in variables.items())])


def fix_for(built: Built, env: str, env_is_fixed: bool) -> str:
    needs = ["your -i"]
    if built.recipe == "pytorch" and built.flags:
        needs.append("the same pytorch_options")
    if built.variables:
        needs.append(f"{', '.join(built.variables)} set for the build as before")
    verb = "installs" if built.is_prebuilt else "builds"
    return f"`{command_for(built, env, env_is_fixed)}` {verb} it again, with {' and '.join(needs)}."


def is_from_elsewhere(name: str, origin: str, installer: str) -> bool:
    """Whether an index's package of this name may be a stranger's, or lack the changes of a fork."""
    if installer == "conda":  # its origin is a folder on the channel's builder
        return False
    if index_recipe(name):
        return bool(origin) and not origin.endswith(".whl")
    return bool(origin) or not installer  # `setup.py install` records neither


def compiling_with_pip(python: str, name: str, version: str) -> str:
    """The command for a release that does not use torch. Without pip's cache, which may have another's build."""
    options = ["--force-reinstall", "--no-deps", "--no-cache-dir", f"--no-binary={name}"]
    return shlex.join([python, "-m", "pip", "install", *options, f"{name}=={version.partition('+')[0]}"])


def rebuild_from_origin(name: str, origin: str, editable: bool, python: str, place: str) -> str:
    """The advice for a package that `is_from_elsewhere`. `place` is the option that names its environment."""
    if editable:  # a build of ours would put a copy in the place of the checkout
        folder = unquote(origin.removeprefix("file://"))
        command = shlex.join([python, "-m", "pip", "install", "--no-build-isolation", "--no-deps", "-e", folder])
        return f"`{command}` on the host compiles it again in its checkout."
    is_source = origin.startswith(("git+", "file://")) and not origin.endswith((".whl", ".gz", ".zip"))
    source = option("no_binary", f"{name} @ {origin if is_source else 'URL'}")
    needs = "your -i" if is_source else "your -i, and for URL its git+https:// repository or its file:// folder"
    return f"`provision run environment {source} {place}` compiles it for this host and this torch, with {needs}."


def faults(env: Env, name: str, is_fixed: bool) -> Iterator[Finding]:
    """A warning for each of our builds that is damaged, or for another torch."""
    for built in env.builds or ():
        fix = fix_for(built, name, is_fixed)
        if built.other_torch:
            message = f'{built.name} was built for torch {built.other_torch}, but "{name}" has torch {env.torch}.'
            yield warn("built-for-other-torch", message, fix)
        elif built.damaged:
            yield warn("damaged-build", f"{built.name} is damaged: {built.damaged} is not as it was installed.", fix)


def doubts(env: Env) -> Iterator[Finding]:
    """A warning for the packages that others built, and that may be for an earlier torch."""
    if names := [found.name for found in env.foreign or () if found.is_stale]:
        message = f"{', '.join(names)}: compiled by somebody else, and it seems not for torch {env.torch}."
        yield warn("foreign-build", message, REINSTALL)


def replaces_torch(candidate: Candidate) -> bool:
    return bool(candidate.env.torch and candidate.torch and not candidate.plan.keeps_torch)


def builds_fit(candidate: Candidate) -> Iterator[Finding]:
    env, spec = candidate.env, candidate.spec
    if not replaces_torch(candidate):
        yield from faults(env, spec.env, spec.env_is_fixed)
        yield from doubts(env)
        return
    # A binary torch brings its own torchvision.
    replaced = ("torch", "torchvision") if candidate.installs_binary else ("torch",)
    change = f"torch {env.torch}, which torch {candidate.torch} replaces"
    for built in env.builds or ():
        if built.name not in replaced:
            message = f"{built.name} was built for {change}, and must be built again."
            yield warn("built-for-other-torch", message, fix_for(built, spec.env, spec.env_is_fixed))
    if names := [found.name for found in env.foreign or () if found.name not in replaced]:
        yield warn("foreign-build", f"{', '.join(names)}: compiled by somebody else against {change}.", REINSTALL)

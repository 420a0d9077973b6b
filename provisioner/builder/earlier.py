"""Finding an earlier build of the same package: in an environment, and in a lock file."""

import posixpath
from collections.abc import Mapping

from provisioner.probes.python import Distribution, Python
from provisioner.stack.lock import Source, recipe_of
from provisioner.stack.recipes import DEFAULT_RECIPE


def project_name(repo: str) -> str:
    return posixpath.basename(repo.rstrip("/")).removesuffix(".git")


def installed_from(python: Python, repo: str, ref: str | None, flags: list[str]) -> Distribution | None:
    """The installed package that we built from this repository. Of several, the one with this ref and these flags."""
    receipts = [(found, found.receipt) for found in python.built if found.receipt and found.receipt["repo"] == repo]
    receipts.sort(key=lambda pair: (pair[1]["ref"] != ref, pair[1]["inputs"]["flags"] != flags))
    return receipts[0][0] if receipts else None


def locked_source(
    builds: Mapping[str, Source], recipe: str, repo: str, ref: str | None, python: Python
) -> Source | None:
    """Of a lock entry's `builds`, the one that binds this build. Only extensions can be several."""
    sources = [source for key, source in builds.items() if recipe_of(key) == recipe]
    if recipe != DEFAULT_RECIPE:
        return next(iter(sources), None)
    same = [source for source in sources if source.repo == repo]
    # A lock may come from a machine where the folder lies elsewhere, or that used another mirror.
    installed = {found.receipt["repo"] for found in python.built if found.receipt}
    moved = [
        source
        for source in sources
        if project_name(source.repo) == project_name(repo) and not {source.repo, repo} <= installed
    ]
    return min(same or moved, key=lambda source: source.ref != ref, default=None)

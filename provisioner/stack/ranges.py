"""Ranges of versions, written as PEP 440 specifiers such as `>=2.1,<2.6`. An empty one allows any version."""

import functools
import re

from provisioner.stack.versions import numbers

# No series of Python, torch or CUDA has had more patch releases.
MOST_PATCHES = 30


@functools.cache
def in_range(version: str, specifiers: str) -> bool:
    """Only the release counts, so 2.5.1+cu124 and 2.5.1a0 are both 2.5.1."""
    if not specifiers:
        return True
    from packaging.specifiers import SpecifierSet  # slow to import, and most runs have no range

    return SpecifierSet(specifiers).contains(".".join(map(str, numbers(version))))


@functools.cache
def narrowed(version: str, specifiers: str) -> str | None:
    """What to ask for so as to get a release of `version` that is in the range. None if it has no such release.

    That is a series such as 3.8 itself if its newest release will do, and otherwise the newest release that does.
    """
    if len(numbers(version)) > 2:
        return version if in_range(version, specifiers) else None
    if in_range(f"{version}.{MOST_PATCHES + 1}", specifiers):
        return version
    releases = (f"{version}.{patch}" for patch in range(MOST_PATCHES, -1, -1))
    return next((release for release in releases if in_range(release, specifiers)), None)


def versions_named(specifiers: str) -> list[str]:
    """The versions that a range is written with: 2.1 and 2.6 for `>=2.1,<2.6`."""
    return re.findall(r"[=<>~]\s*(\d+(?:\.\d+)*)", specifiers)


def intersection(*ranges: str) -> str:
    return ",".join(dict.fromkeys(filter(None, ranges)))

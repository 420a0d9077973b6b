"""Hosts that share one environment need one plan, so the chooser is shown the weakest of each of their parts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from provisioner.stack.facts import Facts
from provisioner.stack.versions import numbers

T = TypeVar("T")


def oldest(versions: Iterable[str | None]) -> str | None:
    return min(filter(None, versions), key=numbers, default=None)


def on_all(lists: Sequence[tuple[T, ...] | None]) -> tuple[T, ...] | None:
    known = [items for items in lists if items is not None]
    return tuple(item for item in known[0] if all(item in items for items in known)) if known else None


def as_one(own: Facts, sharers: Sequence[Facts]) -> Facts:
    """`sharers` has `own` too, and comes in the same order for each of them. Cores, memory and faults stay its own."""
    # A login node has no GPU and no driver, which is no fault of its own.
    is_bare = not own.gpus and own.driver.state != "mismatch"
    driver = replace(own.driver, version=oldest(facts.driver.version for facts in sharers if facts.gpus))
    return replace(
        own,
        os=replace(own.os, glibc=oldest(facts.os.glibc for facts in sharers)),
        driver=replace(driver, state=None) if is_bare else driver,
        gpus=tuple(dict.fromkeys(gpu for facts in sharers for gpu in facts.gpus or ())),
        toolkits=on_all([facts.toolkits for facts in sharers]),
        compilers=on_all([facts.compilers for facts in sharers]),
        cudnn=on_all([facts.cudnn for facts in sharers]),
    )

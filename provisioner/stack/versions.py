"""Comparing the dotted numbers of drivers, toolkits, compilers and torch, which PEP 440 does not all cover."""

import functools
import re
from typing import Annotated

from msgspec import Meta

# In a table or a facts file, anything else is an error.
Version = Annotated[str, Meta(pattern=r"^\d")]
CPU = "cpu"  # in place of a version of CUDA


def variant_of(cuda: str) -> str:
    """As torch's indexes and local versions have it: cu124."""
    return CPU if cuda == CPU else f"cu{cuda.replace('.', '')}"


@functools.cache
def numbers(version: str) -> tuple[int, ...]:
    """2.5.1+cu124 and 2.5.1a0 both give (2, 5, 1)."""
    match = re.match(r"\d+(\.\d+)*", version)
    return tuple(map(int, match[0].split("."))) if match else ()


def release_of(version: str) -> str:
    """2.5.1+cu124 and 2.5.1a0 both give 2.5.1."""
    return ".".join(map(str, numbers(version)))


@functools.cache
def series(version: str) -> str:
    """Major and minor."""
    return ".".join(map(str, (*numbers(version), 0)[:2]))


@functools.cache
def older(version: str, other: str) -> bool:
    """Only as many parts count as both have: driver 410 is not older than 410.48, nor 2.5.1 newer than 2.5."""
    size = min(len(numbers(version)), len(numbers(other)))
    return numbers(version)[:size] < numbers(other)[:size]


@functools.cache
def within(version: str, oldest: str | None, newest: str | None) -> bool:
    return not (oldest and older(version, oldest)) and not (newest and older(newest, version))


def matches(version: str, wanted: str) -> bool:
    """3.11.9 matches 3.11."""
    return numbers(version)[: len(numbers(wanted))] == numbers(wanted)

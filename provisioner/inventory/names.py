"""A host's name as it is written in an inventory: with ranges, and perhaps a port."""

import itertools
import math
import re
import string
from collections.abc import Sequence

from provisioner.errors import InputError, PastLimit
from provisioner.language import limits

RANGE = re.compile(r"\[(\w*):(\w+)(?::(\d+))?\]")


def split_port(written: str) -> tuple[str, int | None]:
    bracketed = re.fullmatch(r"\[([0-9a-fA-F:]*:[0-9a-fA-F:]*:[0-9a-fA-F:]*)\]:(\d+)", written)
    match = bracketed or re.fullmatch(r"((?:[^:\[]|\[[^\]]*\])+):(\d+)", written)
    return (match[1], int(match[2])) if match else (written, None)


def members(first: str, last: str, step: str | None) -> Sequence[str]:
    stride, letters = int(step or 1), string.ascii_letters
    if (first or "0").isdigit() and last.isdigit() and stride:
        numbers = range(int(first or 0), int(last) + 1, stride)[: limits.HOSTS + 1]
        found = [str(number).zfill(len(first) if first.startswith("0") else 0) for number in numbers]
    elif len(first) == len(last) == 1 and first in letters and last in letters and stride:
        found = list(letters[letters.index(first) : letters.index(last) + 1 : stride])
    else:
        found = []
    if not found:
        raise InputError(f"[{first}:{last}] is not a range, such as [01:10] or [a:f]")
    return found


def expand(name: str) -> list[str]:
    parts = RANGE.split(name)
    if re.search(r"[\[\]\s,]", "".join(parts[::4])) or name.startswith("-") or not name:
        raise InputError(f"'{name}' is not a host name, or a range such as gpu[01:10]")
    choices: list[Sequence[str]] = [[parts[0]]]
    for index in range(1, len(parts), 4):
        choices += [members(*parts[index : index + 3]), [parts[index + 3]]]
        if math.prod(map(len, choices)) > limits.HOSTS:
            raise PastLimit(f"'{name}' is more than the limit of {limits.HOSTS} hosts")
    return ["".join(choice) for choice in itertools.product(*choices)]

"""File modes, octal and symbolic."""

import re
from typing import Any

from provisioner.errors import InputError
from provisioner.language.values import Written

CLAUSE = re.compile(r"([ugoa]*)((?:[-+=](?:[ugo]|[rwxXst]*))+)")
CLASSES = {"u": 0o4700, "g": 0o2070, "o": 0o1007, "a": 0o7777}
BITS = {"r": 0o444, "w": 0o222, "x": 0o111, "s": 0o6000, "t": 0o1000}
SHIFTS = {"u": 6, "g": 3, "o": 0}


def check_mode(mode: Any, *_: object) -> None:
    if mode != "preserve":
        resolve_mode(mode, 0, False, 0)


def permission_bits(letters: str, current: int, is_folder: bool) -> int:
    if letters in SHIFTS:
        return (current >> SHIFTS[letters] & 7) * 0o111
    bits = BITS | {"X": 0o111 if is_folder or current & 0o111 else 0}
    return sum({bits[letter] for letter in letters})


def resolve_mode(mode: Any, current: int, is_folder: bool, umask: int) -> int:
    """The permission bits for an octal or a symbolic mode. Digits are octal, with or without a leading 0."""
    if isinstance(mode, int) and not isinstance(mode, Written | bool) and 0 <= mode <= 0o7777:
        return mode
    if re.fullmatch(r"(0o|0)?[0-7]{1,4}", str(mode)):
        return int(str(mode), 8)
    for clause in str(mode).split(","):
        if not (match := CLAUSE.fullmatch(clause)):
            raise InputError(f"'{mode}' is not a mode, such as 0644 or u=rw,go=r")
        reach = 0
        for letter in match[1] or "a":
            reach |= CLASSES[letter]
        for operator, letters in re.findall(r"([-+=])(\w*)", match[2]):
            bits = permission_bits(letters, current, is_folder) & reach & ~(0 if match[1] else umask)
            if operator == "-":
                current &= ~bits
            elif operator == "+":
                current |= bits
            else:
                current = (current & ~reach) | bits
    return current

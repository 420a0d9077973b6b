"""The syntax of pip's requirements files, for those on the controller and those on hosts."""

import codecs
import re
from collections.abc import Iterator

BYTE_ORDER_MARKS = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
URL = re.compile(r"[a-zA-Z][\w+]*://|file:")
ARCHIVE = re.compile(r"\.(?:whl|zip|tgz|tbz|txz|tar(?:\.\w+)?)$")
EXTRAS = re.compile(r"(.*?)(\[[^]]*\])?", re.DOTALL)


def encoding_of(content: bytes) -> str:
    """UTF-8, or the UTF-16 that PowerShell's `>` writes."""
    return BYTE_ORDER_MARKS.get(content[:2], "utf-8-sig")


def logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines without comments, joined where they end in a backslash, each with the number of its first."""
    joined, first = "", 0
    for number, physical in enumerate([*text.splitlines(), ""], 1):
        line = re.sub(r"(^|\s)#.*", "", physical).rstrip()
        if not joined:
            first = number
        joined += line.removesuffix("\\")
        if not line.endswith("\\"):
            if joined.strip():
                yield first, joined.strip()
            joined = ""


def split_options(line: str) -> tuple[str, str]:
    """A line's requirement, and the options such as --hash that follow it. Either may be empty."""
    start = re.search(r"(^|\s)-", line)
    if not start:
        return line, ""
    return line[: start.start()].strip(), line[start.start() :].strip()


def split_extras(text: str) -> tuple[str, str]:
    """A name or a path, and the `[extras]` at its end."""
    match = EXTRAS.fullmatch(text.strip())
    assert match
    return match[1].strip(), match[2] or ""


def is_path(text: str) -> bool:
    """Whether pip takes this for a file or a folder, and not for a package's name."""
    return "/" in text or text.startswith(".") or bool(ARCHIVE.search(text))

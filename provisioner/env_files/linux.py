"""Whether a line's condition holds on Linux, before any host is known."""

import re
from functools import cache

from packaging.markers import Marker

from provisioner.errors import InputError

LINUX = {
    "os_name": "posix",
    "sys_platform": "linux",
    "platform_system": "Linux",
    "platform_release": "6.0",
    "implementation_name": "cpython",
    "platform_python_implementation": "CPython",
}
HOSTS = [
    {**LINUX, "platform_machine": machine, "python_version": f"3.{minor}", "python_full_version": f"3.{minor}.{patch}"}
    for machine in ("x86_64", "aarch64")
    for minor in range(5, 20)
    for patch in (0, 99)
]
SELECTORS = {"linux": True, "unix": True, "osx": False, "win": False, "win32": False, "win64": False}


@cache
def holds_on_linux(marker: Marker | None) -> bool | None:
    """Whether a PEP 508 marker holds. None if that depends on the host's Python or processor."""
    if marker is None:
        return True
    try:
        answers = {marker.evaluate(host) for host in HOSTS}
    except (ValueError, KeyError):
        raise InputError("this marker can't be evaluated", fix="Write it like `; sys_platform == 'linux'`.") from None
    return answers.pop() if len(answers) == 1 else None


def selects_linux(selector: str) -> bool:
    """Whether a conda selector such as `not win` or `linux or osx` holds."""

    def holds(term: str) -> bool:
        name = term.removeprefix("not ").strip()
        if name not in SELECTORS:
            fix = "Use linux, unix, osx or win, with not, and, or. Or remove the selector."
            raise InputError(f"the selector '{selector}' is not supported", fix=fix)
        return not SELECTORS[name] if term.startswith("not ") else SELECTORS[name]

    alternatives = [[holds(term.strip()) for term in part.split(" and ")] for part in selector.split(" or ")]
    return any(map(all, alternatives))


def selector_in_comment(line: str) -> str | None:
    """The selector of a line that ends like `# [linux]`. Other words in brackets are only a comment."""
    match = re.search(r"\s#\s*\[([^]]*\b(?:linux|unix|osx|win|x86|aarch|arm|ppc|py)(?:_?\d+\w*)?\b[^]]*)\]\s*$", line)
    return match[1] if match else None

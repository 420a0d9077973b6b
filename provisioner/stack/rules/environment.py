"""What the environment holds already."""

from collections.abc import Iterator
from contextlib import suppress

from packaging.version import InvalidVersion

from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.case import Case
from provisioner.stack.versions import series

# Every ref of NVIDIA's apex calls itself this.
APEX_VERSION = "0.1"


def nothing_shadows(case: Case) -> Iterator[Finding]:
    installs = {"torch": bool(case.torch) and not case.plan.keeps_torch, "apex": case.pins.goal == "apex"}
    for name, place in (case.env.strays or {}).items() if case.pins.goal != "conda" else ():
        message = f'"{case.pins.env}" imports {name} from {place}, which lies outside it and comes first.'
        fix = "Move that copy away, or take its folder out of PYTHONPATH."
        yield (blocked if installs.get(name) else warn)(f"stray-{name}", message, fix)


def apex_is_nvidias(case: Case) -> Iterator[Finding]:
    found = case.env.apex
    if found and not case.env.apex_ref and series(found) != APEX_VERSION and case.pins.goal in ("apex", "verify"):
        message = f'the apex {found} in "{case.pins.env}" is an unrelated package of that name, from PyPI.'
        yield warn("unrelated-apex", message, "`provision run apex` replaces it with NVIDIA's.")


def packages_fit(case: Case) -> Iterator[Finding]:
    if not (case.plan.packages and case.env.packages):
        return
    from packaging.requirements import Requirement  # slow to import, and only an old torch has pins

    for pin in map(Requirement, case.plan.packages):
        # A build that needs another CMake gets its own.
        found = None if pin.name == "cmake" else case.env.packages.get(pin.name)
        with suppress(InvalidVersion):
            if found and not pin.specifier.contains(found, prereleases=True):
                message = f'"{case.pins.env}" has {pin.name} {found}, but torch {case.torch} needs {pin}.'
                yield warn("package-pin", message, f"Any playbook that installs torch puts {pin} in its place.")

"""Version specifiers in the form that pins have."""

import re

from packaging.specifiers import InvalidSpecifier, SpecifierSet


def specifier_text(specifiers: SpecifierSet) -> str:
    """The specifiers with the lower bound first, and without local labels."""
    ordered = sorted(map(str, specifiers), key=lambda text: (not text.startswith(">"), text))
    return ",".join(text.partition("+")[0].replace("===", "==") for text in ordered)


def local_label(specifiers: SpecifierSet) -> str:
    """The `cu121` of `==2.5.1+cu121`, or ""."""
    labels = [each.version.partition("+")[2] for each in specifiers if each.operator in ("==", "===")]
    return max(labels, default="").lower()


def exact_version(text: str) -> str | None:
    """The one version that a specifier allows, if it is of that kind."""
    match = re.fullmatch(r"==([^*,]+)", text)
    return match[1] if match else None


def from_conda(version: str) -> str | None:
    """conda's version constraint of Python or torch, as PEP 440 writes it. None if it can't, as for `3.9|3.11`."""
    parts = []
    for part in filter(None, version.split(",")):
        # These projects' versions have three numbers, so `3.10.4.*` is one release.
        part = re.sub(r"^(\d+\.\d+\.\d+)\.\*$", r"\1", part)
        parts.append(f"=={part}" if part[0].isdigit() else part)
    try:
        return specifier_text(SpecifierSet(",".join(parts)))
    except InvalidSpecifier:
        return None

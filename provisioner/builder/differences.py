"""How an installed build differs from the wanted one, in words."""

import re
from collections.abc import Mapping
from typing import Any

# The inputs that follow from the source's files, and so can move while a build runs.
OF_THE_SOURCE = ("source", "further files", "executables")


def compared(installed: Mapping[str, Any], wanted: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """What two receipts say of their inputs. A detail that either does not record is left out of both."""
    old, new = dict(installed.get("inputs", {})), dict(wanted["inputs"])
    for name, value in wanted["details"].items():
        if name in installed.get("details", {}):
            old[name], new[name] = installed["details"][name], value
    return old, new


def differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[str]:
    return [name for name in {**new, **old} if old.get(name) != new.get(name)]


def spelt(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{name}#{digest[:8]}" for name, digest in value.items()]
    text = " ".join(value) if isinstance(value, list) else value
    return re.sub(r"\b([0-9a-f]{10})[0-9a-f]{30}\b", r"\1", str(text or "none"))


def reason(name: str, old: Any, new: Any) -> str:
    if name == "environment":
        return f"{' and '.join(differing(old or {}, new or {}))} changed in its environment"
    if name == "processor":
        return "it was compiled for another processor"
    if name in ("further files", "executables", "repairs"):
        return f"its {name} changed"
    return f"{name} {spelt(old)} -> {spelt(new)}"


def listing(inputs: Mapping[str, Any]) -> str:
    """One side of a diff."""
    return "".join(f"{name}: {spelt(value)}\n" for name, value in inputs.items())

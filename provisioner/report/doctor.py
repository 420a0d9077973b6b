"""`provision doctor`, for people."""

from collections.abc import Mapping
from typing import Any

from provisioner.report.text import alike, hanging, some_of, table


def describe(found: Mapping[str, Any]) -> str:
    lines = [
        hanging(f"  {finding['severity']} ({finding['rule']}): ", f"{finding['message']}\n{finding['fix']}".strip())
        for finding in found["findings"]
    ]
    values = {name: " ".join(value) if isinstance(value, list) else str(value) for name, value in found["plan"].items()}
    compiled = found.get("compiled", {})
    names = [name for name in values if name in found["reasons"] and name.removesuffix("_ref") not in compiled]
    rows = [(f"  {name}", values[name], found["reasons"][name]) for name in names]
    for name, origin in compiled.items():
        version, why = found["plan"]["compiled"][name]["version"], found["reasons"].get(f"{name}_ref")
        rows.append((f"  {name}", version or "", "; ".join(dict.fromkeys(filter(None, [why, origin])))))
    if found["verdict"] != "blocked":  # the plan of a blocked host is only the one that came nearest
        lines.append(table(rows))
    return "\n".join([found["verdict"], *lines])


def describe_all(hosts: Mapping[str, Mapping[str, Any]]) -> str:
    """Hosts that get the same words share them."""
    groups = alike((name, describe(found)) for name, found in hosts.items())
    return "\n\n".join(f"{some_of(names, 8)}: {text}" for text, names in groups.items())

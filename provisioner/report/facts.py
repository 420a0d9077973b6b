"""`provision facts`, for people."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from provisioner.events import Row
from provisioner.report.text import alike, some_of, table
from provisioner.stack.versions import CPU, variant_of


def describe_env(env: Mapping[str, Any]) -> str:
    cuda = ""
    if "torch_cuda" in env:
        cuda = f" (CUDA {env['torch_cuda']})" if env["torch_cuda"] else " (CPU)"
    parts = {"Python": env.get("python"), "torch": env.get("torch") and env["torch"] + cuda}
    parts["apex"] = env.get("apex_ref") or env.get("apex")
    return ", ".join(f"{name} {version}" for name, version in parts.items() if version)


def describe_host(name: str, facts: Mapping[str, Any]) -> str:
    system, driver = facts["os"], facts["driver"]
    gpus = Counter(f"{gpu['name']} ({gpu.get('compute_capability', '?')})" for gpu in facts["gpus"])
    rows = [
        ("os", " ".join(system[key] for key in ("distribution", "version", "arch") if key in system)),
        (
            "size",
            f"{facts['cpus']} cores, {facts.get('memory_gib', '?')} GiB, {facts['disk_free_gib']} GiB of disk free",
        ),
        ("driver", f"{driver.get('version', '')} {driver['state']}".strip()),
        ("gpus", ", ".join(f"{count} x {gpu}" for gpu, count in gpus.items()) or "none"),
        *(("nvcc", f"{toolkit['version']}  {toolkit['path']}") for toolkit in facts["toolkits"]),
        *(("compiler", f"{compiler['version']}  {compiler['path']}") for compiler in facts["compilers"]),
        *([("conda", f"{facts['conda']['version']}  {facts['conda']['prefix']}")] if "conda" in facts else []),
        *((f"env {env}", describe_env(found)) for env, found in facts["envs"].items()),
    ]
    return f"{name}\n" + table([(f"  {label}", value) for label, value in rows])


COLUMNS = ("driver", "gpus", "toolkit", "env", "python", "torch", "apex")
ODD = "*"


def rows_of(facts: Mapping[str, Any]) -> list[tuple[str, ...]]:
    """One for each environment that has torch."""
    driver, envs = facts["driver"], facts["envs"]
    state = (
        "" if driver["state"] == "ok" else "-" if driver["state"] == "absent" and not facts["gpus"] else driver["state"]
    )
    names = Counter(re.sub(r"^(NVIDIA |Tesla |GeForce )+", "", gpu["name"]) for gpu in facts["gpus"])
    host = (
        " ".join(filter(None, (driver.get("version"), state))),
        ", ".join(f"{count} x {name}" for name, count in names.items()),
        ", ".join(dict.fromkeys(toolkit["version"] for toolkit in facts["toolkits"])),
    )
    shown = (
        [name for name, env in envs.items() if "torch" in env]
        or [name for name in envs if name != "base"][-1:]
        or ["base"]
    )
    cells = [(*host, name if name in envs else "", *env_cells(envs.get(name, {}))) for name in shown]
    return [tuple(cell or "-" for cell in row) for row in cells]


def env_cells(env: Mapping[str, Any]) -> tuple[str, str, str]:
    torch = env.get("torch", "")
    if torch and "+" not in torch:
        torch += "+" + variant_of(env.get("torch_cuda") or CPU)
    return env.get("python", ""), torch, (env.get("apex_ref") or env.get("apex", ""))[:10]


def fleet_table(hosts: Mapping[str, Mapping[str, Any]]) -> str:
    """Like hosts share a row. A value is marked if more hosts have another."""
    pairs = [(name, row) for name, facts in hosts.items() for row in rows_of(facts)]
    counts = [
        Counter(value for _, value in {(name, row[column]) for name, row in pairs}) for column in range(len(COLUMNS))
    ]
    rows = [
        (
            some_of(names, 3),
            *(
                value + ODD if counted[value] < max(counted.values()) else value
                for value, counted in zip(row, counts, strict=True)
            ),
        )
        for row, names in alike(pairs).items()
    ]
    columns = [
        column
        for column in zip(("hosts", *COLUMNS), *rows, strict=True)
        if column[0] != "env" or len(set(column[1:])) > 1
    ]
    is_marked = any(cell.endswith(ODD) for row in rows for cell in row[1:])
    text = table(list(zip(*columns, strict=True)), gap=2)
    return f"{text}\n\n{ODD} differs from most hosts" if is_marked else text


def drift_table(drift: Mapping[str, Sequence[Row]]) -> str:
    groups = alike((host, row) for host, rows in drift.items() for row in rows)
    return table(
        [
            ("hosts", "changed", "was", "is"),
            *((some_of(hosts), row.name, row.before, row.after) for row, hosts in groups.items()),
        ]
    )

"""`provision facts`, for people."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from provisioner.report.text import table


def describe_env(env: Mapping[str, Any]) -> str:
    cuda = f" (CUDA {env['torch_cuda']})" if env.get("torch_cuda") else " (CPU)" * ("torch_cuda" in env)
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

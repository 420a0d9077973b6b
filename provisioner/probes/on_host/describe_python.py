"""What an interpreter has installed, read from its files: importing torch would take seconds."""

import ast
import csv
import importlib.util
import json
import os
import platform
import site
import sys
import sysconfig
from contextlib import suppress
from typing import Any


def text_of(*parts: str) -> str:
    try:
        with open(os.path.join(*parts), encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def origin(path: str) -> str:
    """The URL that pip was given, if it was not given a name."""
    record = json.loads(text_of(path, "direct_url.json") or "{}")
    control = record.get("vcs_info")
    if not control:
        return str(record.get("url", ""))
    return "@".join(filter(None, ["{}+{}".format(control["vcs"], record["url"]), control.get("requested_revision")]))


def commit(path: str) -> str:
    return str(json.loads(text_of(path, "direct_url.json") or "{}").get("vcs_info", {}).get("commit_id", ""))


def distribution(path: str) -> "dict[str, Any]":
    metadata = text_of(path, "METADATA") or text_of(path, "PKG-INFO") or text_of(path, "EGG-INFO", "PKG-INFO")
    lines = (metadata or text_of(path)).partition("\n\n")[0].splitlines()
    headers = dict(line.partition(": ")[::2] for line in reversed(lines))
    receipt = text_of(path, "provision.json")
    recorded = [row[0] for row in csv.reader(text_of(path, "RECORD").splitlines()) if row] if receipt else []
    lost = [name for name in recorded if not os.path.exists(os.path.join(os.path.dirname(path), name))]
    return {
        "name": headers.get("Name", ""),
        "version": headers.get("Version", ""),
        "installer": text_of(path, "INSTALLER").strip(),
        "origin": origin(path),
        "commit": commit(path),
        "receipt": receipt,
        "whole": all(name.endswith(".pyc") for name in lost),
    }


def is_half_installed(path: str) -> bool:
    """By a pip of ours that is running or was killed. run_pip.py judges alike, and clears it away."""
    marker = os.path.join(os.path.dirname(path), json.loads(sys.argv[1]))
    with suppress(OSError):
        if path.endswith(".dist-info") and os.path.getmtime(marker) <= os.path.getmtime(path):
            return text_of(path, "INSTALLER").strip() in ("", "pip") and "/INSTALLER," not in text_of(path, "RECORD")
    return False


def distributions() -> "list[dict[str, Any]]":
    folders = [folder for folder in sys.path if os.path.isdir(folder) and os.access(folder, os.R_OK)]
    paths = [os.path.join(folder, name) for folder in folders for name in sorted(os.listdir(folder))]
    # pip renames what it is replacing to ~name, and leaves it there if it is killed.
    kept = [path for path in paths if not os.path.basename(path).startswith("~")]
    listed = [path for path in kept if path.endswith((".dist-info", ".egg-info", ".egg"))]
    return [distribution(path) for path in listed if not is_half_installed(path)]


def torch_constants() -> "dict[str, Any] | None":
    spec = importlib.util.find_spec("torch")
    if not (spec and spec.origin and os.path.isfile(spec.origin)):
        return None
    found = {"folder": os.path.dirname(spec.origin)}  # type: dict[str, Any]
    for statement in ast.parse(text_of(found["folder"], "version.py")).body:
        target = getattr(statement, "targets", [getattr(statement, "target", None)])[0]
        if getattr(target, "id", "") in ("__version__", "cuda"):
            found[target.id] = ast.literal_eval(statement.value)  # type: ignore[attr-defined]
    with suppress(OSError), open(os.path.join(found["folder"], "lib", "libc10.so"), "rb") as library:
        found["cxx11_abi"] = b"__cxx11" in library.read(8 << 20)
    return found


def strays() -> "dict[str, str]":
    """Copies that an import finds before the environment's own. To a system's Python, ~/.local is its own."""
    outside = [os.path.abspath(folder) for folder in os.environ.get("PYTHONPATH", "").split(":") if folder]
    outside += [site.getusersitepackages()] * os.path.isdir(os.path.join(sys.prefix, "conda-meta"))
    specs = [importlib.util.find_spec(name) for name in ("torch", "apex")]
    folders = {
        spec.name: os.path.dirname(str(spec.origin)) for spec in specs if spec and os.path.isfile(spec.origin or "")
    }
    own = sysconfig.get_path("platlib")
    return {name: path for name, path in folders.items() if os.path.dirname(path) in set(outside) - {own}}


answer = {
    "version": platform.python_version(),
    "prefix": sys.prefix,
    "is_venv": os.path.isfile(os.path.join(sys.prefix, "pyvenv.cfg")),
    "site": sysconfig.get_path("platlib"),
    "abi": sysconfig.get_config_var("SOABI"),
    "distributions": distributions(),
    "torch": torch_constants(),
    "strays": strays(),
}
print("\n" + sys.argv[2] + json.dumps(answer))

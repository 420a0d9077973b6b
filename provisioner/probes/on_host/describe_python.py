"""What an interpreter has installed, read from its files: importing torch would take seconds."""

import ast
import importlib.util
import json
import os
import platform
import site
import sys
import sysconfig
from contextlib import suppress
from typing import Any

from provisioner.probes.on_host.distributions import STAGING, destination, distributions_in
from provisioner.probes.on_host.pip_marker import text_of

# The name of the file that marks an unfinished pip, and the packages whose stray copies to look for.
MARKER, WATCHED = json.loads(sys.argv[1])
EXTERNALLY_MANAGED = os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")


def marker_values() -> "dict[str, str]":
    """What the markers in requirements are judged by (PEP 508)."""
    return {
        "implementation_name": sys.implementation.name,
        "implementation_version": "{}.{}.{}".format(*sys.implementation.version),
        "os_name": os.name,
        "platform_machine": platform.machine(),
        "platform_python_implementation": platform.python_implementation(),
        "platform_release": platform.release(),
        "platform_system": platform.system(),
        "platform_version": platform.version(),
        "python_full_version": platform.python_version(),
        "python_version": "{}.{}".format(*sys.version_info),
        "sys_platform": sys.platform,
    }


def has_pip() -> bool:
    spec = importlib.util.find_spec("pip")
    return bool(spec and spec.origin and os.path.isfile(os.path.join(os.path.dirname(spec.origin), "__main__.py")))


def has_pip_marker() -> bool:
    """Whether the marker is in one of the folders that a pip of this account would change."""
    folders = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    if site.ENABLE_USER_SITE and site.USER_SITE:
        folders.append(site.USER_SITE)
    return any(os.path.isfile(os.path.join(folder, MARKER)) and os.access(folder, os.W_OK) for folder in folders)


def folders_first() -> "list[str]":
    """Those that an import searches before the one that packages are installed into."""
    own = destination()
    real = [os.path.realpath(folder) for folder in sys.path]
    return sys.path[: real.index(own)] if own in real else []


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
    if os.path.isdir(os.path.join(sys.prefix, "conda-meta")):
        outside.append(site.getusersitepackages())
    specs = [importlib.util.find_spec(name) for name in WATCHED]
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
    "distributions": [found for folder in sys.path for found in distributions_in(folder, MARKER)],
    "torch": torch_constants(),
    "strays": strays(),
    "marker_values": marker_values(),
    "has_pip": has_pip(),
    "has_unfinished_install": has_pip_marker() or os.access(os.path.join(destination(), STAGING), os.W_OK),
    "folders_first": folders_first(),
    "is_externally_managed": sys.prefix == sys.base_prefix and os.path.isfile(EXTERNALLY_MANAGED),
}
print("\n" + sys.argv[2] + json.dumps(answer))

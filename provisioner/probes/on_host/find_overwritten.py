"""The conda packages of a prefix whose Python packages pip has replaced or removed. Suits Python 3.5.

pip leaves conda's record behind, so by the records alone such a package looks installed.
"""

import hashlib
import json
import os
import re
import sys
from contextlib import suppress
from glob import escape, glob
from typing import Any

from provisioner.probes.on_host.distributions import metadata_in, project_of
from provisioner.probes.on_host.pip_marker import text_of

METADATA = re.compile(r"lib/python[^/]+/site-packages/[^/]+\.(?:dist|egg)-info(?=/|$)")


def read_records(prefix: str) -> "dict[str, Any]":
    """By path. A damaged one is left out."""
    records = {}
    for path in glob(escape(prefix) + "/conda-meta/*.json"):
        with suppress(OSError, ValueError):
            records[path] = json.loads(text_of(path))
    return records


def metadata_of(prefix: str, record: "dict[str, Any]") -> "set[str]":
    return {os.path.join(prefix, match.group()) for match in map(METADATA.match, record.get("files", ())) if match}


def is_reinstalled(info: str, record: "dict[str, Any]") -> bool:
    """By pip, at the same version. Some conda packages come with an INSTALLER file that says pip."""
    installer = text_of(info, "INSTALLER")
    shipped = {file.get("sha256") for file in record.get("paths_data", {}).get("paths", ())}
    return installer.strip() in ("pip", "uv") and hashlib.sha256(installer.encode()).hexdigest() not in shipped


def find_overwritten(prefix: str) -> "list[dict[str, Any]]":
    records = read_records(prefix)
    owned = {path: metadata_of(prefix, record) for path, record in records.items()}
    condas = {info for infos in owned.values() for info in infos}
    others = [
        info for folder in set(map(os.path.dirname, condas)) for info in metadata_in(folder) if info not in condas
    ]
    found = []
    for path, infos in sorted(owned.items()):
        projects = sorted(set(map(project_of, infos)))
        intruders = [info for info in others if project_of(info) in projects and text_of(info, "INSTALLER")]
        intruders += [info for info in sorted(infos) if is_reinstalled(info, records[path])]
        is_our_build = any(text_of(info, "provision.json") for info in intruders)
        if (intruders or not all(map(os.path.exists, infos))) and not is_our_build:
            found.append({"name": records[path]["name"], "record": path, "projects": projects, "intruders": intruders})
    return found


print(sys.argv[2] + json.dumps(find_overwritten(json.loads(sys.argv[1]))))

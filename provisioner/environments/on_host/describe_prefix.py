"""A prefix's size and torch, and on request what it holds that we did not put there. Suits Python 3.5."""

import json
import os
import sys
from collections import Counter
from typing import Any

from provisioner.environments.on_host.by_hand import files_only_in, packages_only_in
from provisioner.environments.on_host.disk_use import DiskUse
from provisioner.probes.on_host.ledger import read_ledger
from provisioner.probes.on_host.package_files import key_of, stamps_of


def version_of(name: str, prefix: str) -> "str | None":
    found = [os.path.basename(path) for path in stamps_of(prefix) if key_of(path) == name]
    return os.path.splitext(found[0])[0].split("-")[1] if found and "-" in found[0] else None


def describe(question: "dict[str, Any]") -> "dict[str, Any]":
    prefix = question["prefix"]
    answer = {"python": version_of("python (conda)", prefix), "torch": version_of("torch", prefix)}  # type: Any
    answer["is_ours"] = bool((read_ledger(prefix) or {}).get("is_ours"))
    if question["sizes"]:
        use = DiskUse(prefix)
        answer.update(size=use.size, own_size=use.freed(Counter()))
    if question["by_hand"]:
        answer["by_hand"], answer["superseded"] = packages_only_in(prefix, question["beside"])
    if question["by_hand"] == "all":
        answer["by_hand"] += files_only_in(prefix, question["beside"], question["saved"])
    return dict(answer)


print("\n" + sys.argv[2] + json.dumps(describe(json.loads(sys.argv[1]))))

"""Has micromamba or conda put given files into a prefix, with no solve. Suits Python 3.5.

Before anything goes, the names of the packages that are to come are written down, so that after a kill the next run
knows what the prefix has lost.
"""

import json
import os
import re
import sys
from contextlib import suppress
from typing import Any

from provisioner.environments.on_host.downloads import call
from provisioner.environments.on_host.remove_packages import remove_package

LISTING = "provision-explicit.txt"
# How our own command to remove packages shows in a history.
OUR_REMOVAL = " remove --yes --root-prefix "


def name_of(record: str) -> str:
    """A record is named NAME-VERSION-BUILD."""
    return record.rsplit("-", 2)[0]


def mend_history(path: str, specs: "list[str]") -> None:
    """Both tools log each given file as something that the user asked for, which would pin it in every later solve."""
    with open(path, encoding="utf-8", errors="surrogateescape") as file:
        entries = file.read().replace("\n==> ", "\n\0==> ").split("\0")
    ours = [number for number, entry in enumerate(entries) if LISTING in entry or OUR_REMOVAL in entry]
    for number in ours:
        entries[number] = re.sub(r"(?m)^# (\w+ specs|cmd): .*\n", "", entries[number])
    if ours and specs:
        entries[ours[-1]] += "# update specs: {}\n".format(json.dumps(specs))
    with open(path + ".part", "w", encoding="utf-8", errors="surrogateescape") as file:
        file.writelines(entries)
    os.rename(path + ".part", path)


def link(order: "dict[str, Any]", records: str) -> None:
    present = {name[: -len(".json")] for name in os.listdir(records) if name.endswith(".json")}
    # Judged now, since another run may have done some of it while this one waited for its turn.
    coming = [(record, url) for record, url in order["add"] if record not in present or record in order["remove"]]
    replaced = {name_of(record) for record, _ in coming}
    going = sorted(record for record in present if record in order["remove"] or name_of(record) in replaced)
    listing = os.path.join(records, LISTING)
    # Private, since a URL in it may hold a token.
    with open(os.open(listing, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.writelines(line + "\n" for line in ["@EXPLICIT", *(url for _, url in coming)])
    install = [*order["install"], "--file", listing]
    try:
        if coming and (going or order["displaced"]):
            call([*install, "--download-only"], {}, order["is_micromamba"])
        with open(os.path.join(records, order["pending"]), "a") as file:
            file.writelines(name + "\n" for name in sorted(replaced))
        for metadata in order["displaced"]:
            remove_package(os.path.realpath(metadata), os.path.realpath(order["prefix"]))
        # conda replaces a package by itself, and might need the old one to run.
        names = [name_of(record) for record in going if order["is_micromamba"] or name_of(record) not in replaced]
        if names:
            call([*order["uninstall"], *names], {}, False)
        if coming:
            call(install, {}, order["is_micromamba"])
    finally:
        os.unlink(listing)


def main() -> None:
    order = json.loads(sys.stdin.read())
    records = os.path.join(order["prefix"], "conda-meta")
    os.makedirs(records, exist_ok=True)
    open(records + "/history", "a").close()
    for path in order["forget"]:
        with suppress(FileNotFoundError):
            os.unlink(path)
    link(order, records)
    mend_history(records + "/history", order["specs"])
    os.unlink(os.path.join(records, order["pending"]))


main()

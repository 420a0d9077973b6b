"""Fails unless apt could install the new driver, once the old one is gone, without removing any other package.

apt works on a copy of dpkg's status that lacks the old driver, and on a copy of its pins that has the new one's.
The argument is JSON: `old` and `new`, which are package names, and `pin`, the text of our own preferences file.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile

PREFERENCES = "/etc/apt/preferences.d"


def status_without(names: "list[str]") -> bytes:
    with open("/var/lib/dpkg/status", "rb") as file:
        stanzas = file.read().split(b"\n\n")
    headings = tuple("Package: {}\n".format(name.partition(":")[0]).encode() for name in names)
    return b"\n\n".join(stanza for stanza in stanzas if not stanza.startswith(headings))


def copy_pins(folder: str, old: "list[str]", pin: str) -> None:
    """Without those that the old driver's packages brought."""
    listing = subprocess.run(["dpkg-query", "--listfiles", *old], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    leaving = set(os.fsdecode(listing.stdout).splitlines())
    os.mkdir(folder)
    for name in os.listdir(PREFERENCES):
        path = os.path.join(PREFERENCES, name)
        if os.path.isfile(path) and path not in leaving:
            shutil.copy(path, folder)
    with open(os.path.join(folder, "provision-nvidia"), "w") as file:
        file.write(pin)


def simulate(old: "list[str]", new: "list[str]", pin: str) -> "subprocess.CompletedProcess[bytes]":
    with tempfile.TemporaryDirectory() as folder:
        status, pins = os.path.join(folder, "status"), os.path.join(folder, "preferences.d")
        with open(status, "wb") as file:
            file.write(status_without(old))
        copy_pins(pins, old, pin)
        # Without a cache file, so that apt does not keep the copy's packages as the installed ones.
        settings = ["Dir::State::status=" + status, "Dir::Etc::PreferencesParts=" + pins, "Dir::Cache::pkgcache="]
        argv = ["apt-get", "--simulate", "--no-install-recommends"] + ["-o" + setting for setting in settings]
        environment = dict(os.environ, LC_ALL="C")
        return subprocess.run([*argv, "install", *new], stdout=subprocess.PIPE, env=environment)


def main() -> None:
    done = simulate(**json.loads(sys.argv[1]))
    said = done.stdout.decode("ascii", "ignore")
    if done.returncode:
        sys.exit(said + "apt can't install the new driver, so the old one stays.")
    removed = re.findall(r"(?m)^(?:Remv|Purg) (\S+)", said)
    if removed:
        sys.exit(
            "The new driver would remove what is no part of the driver: {}. The old one stays.\n"
            "Remove those yourself if they may go, and run this again.".format(", ".join(sorted(removed)))
        )


if __name__ == "__main__":
    main()

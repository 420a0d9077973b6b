"""Has uv or pip install into a folder of their own, and then swaps that into this environment. Suits Python 3.5.

So a download, a build or a disk that fails leaves the environment as it was. Given a `folder`, it only fills that.
"""

import json
import os
import shutil
import sys
from typing import Any

from provisioner.environments.on_host.downloads import call
from provisioner.environments.on_host.swap import finish_earlier, sites_in, swap
from provisioner.probes.on_host.distributions import STAGING, destination


def fill(prefix: str, commands: "list[dict[str, Any]]") -> None:
    listing, config = prefix + ".txt", prefix + ".toml"
    for command in commands:
        # Private, since a URL in it may hold a password.
        with open(os.open(listing, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in command["lines"])
        argv = [*command["argv"], "--prefix", prefix, "--requirement", listing]
        with open(config, "w", encoding="utf-8") as file:
            file.write(command.get("config", ""))
        try:
            call(argv, dict(command["environment"], UV_CONFIG_FILE=config), command["shows_bytes"])
        finally:
            os.unlink(listing)
            os.unlink(config)


def fill_folder(folder: str, commands: "list[dict[str, Any]]") -> None:
    """`folder/packages` then leads to its site-packages, and is made last."""
    shutil.rmtree(folder, ignore_errors=True)
    os.makedirs(folder)
    fill(folder, commands)
    os.symlink(next(iter(sites_in(folder)), folder), folder + "/packages")


def install(order: "dict[str, Any]") -> None:
    folder = destination()
    staging = os.path.join(folder, STAGING)
    finish_earlier(folder)
    try:
        os.makedirs(staging)
        fill(staging + "/new", order["commands"])
        for argv in order["before_swap"]:
            call(argv, {}, False)
        swap(folder, order["remove"], order["in_use"])
    except OSError as error:
        sys.exit("error: {}".format(error))
    finally:
        if not os.path.exists(staging + "/moves.json"):
            shutil.rmtree(staging, ignore_errors=True)


def main() -> None:
    order = json.loads(sys.stdin.read())
    if order.get("folder"):
        fill_folder(order["folder"], order["commands"])
    else:
        install(order)


main()

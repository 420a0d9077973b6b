"""`pip install` with --target, --prefix or --root, by way of a staging folder. Suits Python 3.5.

pip does not see what such a place holds. It would put new metadata beside old files, or with --upgrade remove whole
folders that other packages share. So it installs into an empty folder, and the packages are moved over one by one.
"""

import filecmp
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress

from provisioner.environments.on_host.remove_packages import files_of, remove_package
from provisioner.probes.on_host.distributions import metadata_in, project_of


def staged_paths(staged: str) -> "tuple[list[str], list[str]]":
    """Its files, and apart from them its metadata folders, each relative to it."""
    files, infos = [], []
    for folder, folders, names in os.walk(staged):
        if folder == staged or folder.endswith("-packages"):
            own = [name for name in folders if name.endswith((".dist-info", ".egg-info"))]
            folders[:] = [name for name in folders if name not in own]
            infos += [os.path.relpath(os.path.join(folder, name), staged) for name in own]
        files += [os.path.relpath(os.path.join(folder, name), staged) for name in names]
    return files, infos


def strangers(staged: str, top: str, files: "list[str]", installed: "list[str]") -> "list[str]":
    """The files that would be overwritten with something else, and that no package there has brought."""
    owned = {path for info in installed for path in files_of(info, top)}
    found = []
    for name in files:
        path = os.path.join(top, name)
        is_foreign = os.path.lexists(path) and path not in owned and not name.endswith(".pyc")
        if is_foreign and not (os.path.isfile(path) and filecmp.cmp(os.path.join(staged, name), path, shallow=False)):
            found.append(path)
    return found


def move_packages(staged: str, top: str, may_overwrite: bool) -> None:
    """Metadata goes first and comes last, so that a package counts as installed only while it is whole."""
    files, infos = staged_paths(staged)
    sites = {os.path.dirname(os.path.join(top, info)) for info in infos}
    installed = [info for site in sites for info in metadata_in(site)]
    in_the_way = [] if may_overwrite else strangers(staged, top, files, installed)
    if in_the_way:
        sys.exit("ERROR: {} is no package's file, so it was kept. --upgrade overwrites it.".format(in_the_way[0]))
    projects = set(map(project_of, infos))
    for info in installed:
        if project_of(info) in projects:
            with suppress(FileNotFoundError, NotADirectoryError):
                os.unlink(os.path.join(info, "METADATA"))
            remove_package(info, top)
    for name in files + infos:
        os.makedirs(os.path.dirname(os.path.join(top, name)), exist_ok=True)
        shutil.move(os.path.join(staged, name), os.path.join(top, name))


def main() -> int:
    order = json.loads(sys.argv[1])
    top = os.path.realpath(order["folder"])
    staging = os.path.join(top, order["marker"] + "-pip")
    shutil.rmtree(staging, ignore_errors=True)  # of a job that was killed
    os.makedirs(staging)
    try:
        # The last option of its name counts. close_fds would drop the job's lock.
        argv = [sys.executable, "-m", "pip", *sys.argv[2:], "--ignore-installed", order["option"], staging]
        status = subprocess.call(argv, close_fds=False)
        if status == 0:
            move_packages(staging + order["below"], top, order["may_overwrite"])
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return 128 - status if status < 0 else status


sys.exit(main())

"""The minimal Debian that every sandbox host starts from. It is made once, and never written to again."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

from provisioner.errors import InputError
from provisioner.store import controller_cache, private_folder, short_hash

RELEASE = "bookworm"
# What a server has when it arrives.
PACKAGES = "openssh-server sudo python3 systemd systemd-sysv libpam-systemd dbus ca-certificates procps kmod mount"
NO_SANDBOX = "Or install Vagrant, and rehearse with --provider vagrant."


def as_root() -> list[str]:
    """The command prefix that makes an ordinary user root in a namespace, over their ids in /etc/subuid."""
    return [] if os.geteuid() == 0 else ["unshare", "--map-auto", "--map-root-user"]


def check_machine() -> None:
    if sys.platform != "linux":
        raise InputError("a sandbox host needs Linux", fix=NO_SANDBOX.removeprefix("Or ").capitalize())
    argv = [*as_root(), "unshare", "--mount", "--pid", "--fork", "true"]
    attempt = subprocess.run(["env", *argv], capture_output=True, text=True)
    if attempt.returncode:
        fix = "It needs root, or else util-linux 2.38, the uidmap package and your name in /etc/subuid and /etc/subgid."
        raise InputError(f"a sandbox host can't start here: {attempt.stderr.strip()}", fix=f"{fix} {NO_SANDBOX}")
    if not tree_path().exists() and not shutil.which("mmdebstrap"):
        raise InputError(
            "a sandbox host needs mmdebstrap", fix=f"Install it: sudo apt install mmdebstrap. {NO_SANDBOX}"
        )


def tree_path() -> Path:
    return controller_cache() / "sandbox" / f"{RELEASE}-{short_hash(PACKAGES)[:8]}"


def make_tree(folder: Path) -> None:
    options = ["--quiet", "--variant=minbase", "--dpkgopt=force-unsafe-io", f"--include={PACKAGES}"]
    mirror = os.environ.get("PROVISION_DEBIAN_MIRROR", "").split()
    subprocess.run([*as_root(), "rm", "-rf", folder], check=True)
    folder.mkdir()
    # Through tar, which gives the files the user ids of the namespace that will use them.
    with subprocess.Popen(["mmdebstrap", *options, RELEASE, "-", *mirror], stdout=subprocess.PIPE) as making:
        unpack = ["tar", "-x", "--numeric-owner", "--exclude=./dev/*", "--exclude=./etc/ssh/ssh_host_*", f"-C{folder}"]
        unpacked = subprocess.run([*as_root(), *unpack], stdin=making.stdout)
    if making.returncode or unpacked.returncode:
        fix = "PROVISION_DEBIAN_MIRROR names another mirror. Away from Debian, install debian-archive-keyring."
        raise InputError("mmdebstrap could not make the Debian tree for a sandbox host", fix=fix)


def debian_tree() -> Path:
    path = tree_path()
    private_folder(path.parent)  # it holds a setuid sudo
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            make_tree(path.with_suffix(".part"))
            path.with_suffix(".part").rename(path)
    return path

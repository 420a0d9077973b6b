"""Who and where the agent is."""

import grp
import os
import pwd
import sys
from contextlib import suppress
from typing import Any


def user_name(uid: int) -> str:
    with suppress(KeyError):
        return pwd.getpwuid(uid).pw_name
    return str(uid)


def group_name(gid: int) -> str:
    with suppress(KeyError):
        return grp.getgrgid(gid).gr_name
    return str(gid)


def describe() -> "dict[str, Any]":
    umask = os.umask(0)
    os.umask(umask)
    system, node, kernel, _, machine = os.uname()
    glibc = None
    with suppress(ValueError, OSError):
        glibc = (os.confstr("CS_GNU_LIBC_VERSION") or "").partition(" ")[2] or None
    return {
        "user": user_name(os.geteuid()),
        "uid": os.geteuid(),
        "gid": os.getegid(),
        "home": os.path.expanduser("~"),
        "environment": dict(os.environ),
        "umask": umask,
        "system": system,
        "node": node,
        "kernel": kernel,
        "machine": machine,
        "glibc": glibc,
        "cpus": len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count(),
        "python": sys.executable,
        "python_version": "{}.{}.{}".format(*sys.version_info),
    }


def find_user(name: str) -> "dict[str, Any] | None":
    with suppress(KeyError):
        entry = pwd.getpwnam(name)
        return {"uid": entry.pw_uid, "gid": entry.pw_gid, "home": entry.pw_dir}
    return None


def find_group(name: str) -> "int | None":
    with suppress(KeyError):
        return grp.getgrnam(name).gr_gid
    return None


PRIMITIVES = (find_user, find_group)

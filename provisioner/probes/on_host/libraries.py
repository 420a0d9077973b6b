"""The compiled libraries of an installed package."""

import glob
import os
import re
import subprocess
from contextlib import ExitStack
from subprocess import DEVNULL, PIPE

from provisioner.probes.on_host.pip_marker import text_of

LIBRARY_IN_RECORD = re.compile(r"^([^,\n]+\.so),[^,\n]*,(\d*)\s*$", re.MULTILINE)
# With those that have a version after their name, as the ones that a wheel bundles do.
ANY_LIBRARY_IN_RECORD = re.compile(r"^([^,\n]+\.so[\d.]*),", re.MULTILINE)
NEEDED = re.compile(rb"^\t(\S+) => ", re.MULTILINE)
OF_TORCH = re.compile(rb"lib(c10|torch|caffe2)\w*\.so")
# Any environment, and the system, has these. Where one's copy is gone, the loader takes another's.
RUNTIME = re.compile(r"lib(stdc\+\+|gcc_s|gomp)\.so")
# Whatever includes torch's headers is large, so a package's largest libraries tell.
LIBRARIES_READ = 5


def needed_libraries(paths: "list[str]") -> "list[bytes]":
    """What these need, found or not. glibc's loader reads them, as it does for `ldd`, and runs none of their code."""
    with ExitStack() as opened:
        numbers = [opened.enter_context(open(path, "rb")).fileno() for path in paths]
        # By number, since the loader splits its list at spaces and colons.
        variables = {"LD_TRACE_LOADED_OBJECTS": "1", "LD_PRELOAD": " ".join(map("/dev/fd/{}".format, numbers))}
        ran = subprocess.run(["/bin/sh", "-c", ""], env=variables, pass_fds=numbers, stdout=PIPE, stderr=DEVNULL)
    # One that is cut short crashes the loader, which must not hide the others.
    if ran.returncode and len(paths) > 1:
        return [name for path in paths for name in needed_libraries([path])]
    return NEEDED.findall(ran.stdout)


def libraries_of(info: str) -> "list[str]":
    """The largest first, where a RECORD gives sizes. `setup.py install` leaves none."""
    home = info if info.endswith(".egg") else os.path.dirname(info)
    if info.endswith(".dist-info"):
        listed = sorted(LIBRARY_IN_RECORD.findall(text_of(info, "RECORD")), key=lambda row: -int(row[1] or 0))
        return [os.path.join(home, name) for name, _ in listed]
    tops = (text_of(info, "top_level.txt") or text_of(info, "EGG-INFO", "top_level.txt")).split()
    patterns = [glob.escape(os.path.join(home, top)) + rest for top in tops for rest in (".*so", "/*.so", "/*/*.so")]
    return [path for pattern in patterns for path in glob.glob(pattern)]


def libraries_in_checkout(folder: str) -> "list[str]":
    """Those of an editable install. setuptools leaves copies in `build`, which nothing loads."""
    paths = [path for depth in range(1, 5) for path in glob.glob(glob.escape(folder) + "/*" * depth + ".so")]
    return [path for path in paths if not re.match(r"/build/(lib|temp)\.|.*/site-packages/", path[len(folder) :])]


def links_to_torch(info: str) -> bool:
    largest = [path for path in libraries_of(info)[:LIBRARIES_READ] if os.access(path, os.R_OK)]
    return bool(largest) and any(map(OF_TORCH.match, needed_libraries(largest)))

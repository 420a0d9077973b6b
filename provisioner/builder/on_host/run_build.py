"""A build's job: runs one of the build scripts beside it, here or through Slurm, with fewer jobs if memory runs out."""

import glob
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
from typing import Any

WORK = os.path.dirname(os.path.abspath(__file__))


def remove_empty_objects() -> None:
    """A power cut can leave one empty, with a time that says that it is up to date."""
    for folder, _, names in os.walk(os.path.join(WORK, "source", "build")):
        for path in (os.path.join(folder, name) for name in names if name.endswith(".o")):
            if not os.path.getsize(path):
                os.unlink(path)


def remove_copies() -> None:
    """setuptools trusts a file by its time, even one that a full disk cut short. Linking and copying again is quick."""
    for pattern in ("lib.*", "bdist.*"):
        for folder in glob.glob(os.path.join(glob.escape(WORK), "source", "build", pattern)):
            shutil.rmtree(folder, ignore_errors=True)


def attempt(order: "dict[str, Any]") -> "tuple[int, bool]":
    """Its exit status, and whether it ran out of memory."""
    argv = [sys.executable, os.path.join(WORK, order["script"] + ".py"), json.dumps(order)]
    environment = dict(os.environ, MAX_JOBS=str(order["jobs"]))
    # close_fds would drop the job's lock, which must last as long as any of its work.
    build = subprocess.Popen(argv, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, close_fds=False)
    starved = False
    for line in build.stdout or ():
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()
        starved = starved or bool(re.search(order["out_of_memory"].encode(), line))
    return build.wait(), starved


def main() -> int:
    order = json.loads(sys.argv[1])
    if order["slurm"] is not None:
        return int(importlib.import_module("through_slurm").submit_and_follow(order, os.path.abspath(__file__)))
    os.nice(10)  # people work on these servers
    remove_empty_objects()
    while True:
        remove_copies()
        status, starved = attempt(order)
        if not (status and (starved or status == -9) and order["jobs"] > 1):
            return 128 - status if status < 0 else status
        order["jobs"] //= 2
        print("{}{} at once, since memory ran out".format(order["resumed"], order["jobs"]), flush=True)


if __name__ == "__main__":
    sys.exit(main())

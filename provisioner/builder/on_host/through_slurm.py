"""Submits a build with sbatch, and follows it. The folder of the build must be one that the compute nodes see."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import IO, Any

WORK = os.path.dirname(os.path.abspath(__file__))
NUMBER, OUTPUT, STATUS = (os.path.join(WORK, "slurm." + name) for name in ("id", "out", "status"))
POLL_SECONDS = 3


def read(path: str) -> str:
    os.listdir(WORK)  # makes an NFS client look again for a file that it knew to be absent
    with suppress(FileNotFoundError), open(path) as file:
        return file.read().strip()
    return ""


def state_of(number: str) -> str:
    """Empty once Slurm is done with it. A controller that does not answer is asked again."""
    argv = ["squeue", "--noheader", "--jobs", number, "--format", "%T %R"]
    done = subprocess.run(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, universal_newlines=True)
    return "" if "Invalid job id" in done.stdout else done.stdout.strip()


def submit(order: "dict[str, Any]", script: str) -> str:
    with suppress(FileNotFoundError):
        os.unlink(STATUS)
    open(OUTPUT, "w").close()
    command = " ".join(map(shlex.quote, [sys.executable, script, json.dumps(dict(order, slurm=None))]))
    # This host's temporary folder may not be there on the node.
    batch = "#!/bin/sh\nunset TMPDIR\n{}\necho $? > {}\n".format(command, shlex.quote(STATUS))
    options = ["--job-name=provision-" + order["receipt"]["recipe"], "--cpus-per-task={}".format(order["jobs"])]
    options += [*order["slurm"], "--parsable", "--export=ALL", "--chdir=" + WORK, "--output=slurm.out"]
    try:
        said = subprocess.check_output(["sbatch", *options], input=batch, universal_newlines=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit("error: sbatch did not take the build: {}".format(getattr(error, "strerror", "see above")))
    with open(NUMBER, "w") as file:
        file.write(said.strip().partition(";")[0])
    return read(NUMBER)


def copy_new(output: "IO[bytes]") -> None:
    sys.stdout.buffer.write(output.read())
    sys.stdout.buffer.flush()


def submit_and_follow(order: "dict[str, Any]", script: str) -> int:
    # One that an earlier follower submitted is rejoined.
    number = read(NUMBER)
    number = number if number and state_of(number) else submit(order, script)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(subprocess.call(["scancel", number]) or 143))
    state, shown = "submitted", ""
    with open(OUTPUT, "rb") as output:
        while state:
            if state != shown:
                print("Slurm job {}: {}".format(number, state), flush=True)
            time.sleep(POLL_SECONDS)
            shown, state = state, state_of(number)
            copy_new(output)
    os.unlink(NUMBER)
    if not read(STATUS):
        sys.exit("error: Slurm ended job {} before the build was done".format(number))
    return int(read(STATUS))

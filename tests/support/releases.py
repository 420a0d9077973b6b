"""The code of each release, taken from git's history, and its command."""

import functools
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support.lab import CACHE, ROOT, Ran

# Every release's commit, the oldest first. What each of them stored and offered must work today.
RELEASES = ["2c79a59"]


@dataclass(frozen=True)
class Release:
    folder: Path

    @property
    def environment(self):
        """With it, `provisioner` is the release's. Its libraries are today's."""
        return os.environ | {"PYTHONPATH": str(self.folder)}

    def start_python(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        # In its own folder, since `python -c` would find today's code first in the project's.
        argv = [sys.executable, *map(str, arguments)]
        return subprocess.Popen(argv, cwd=self.folder, env=self.environment, text=True, **pipes)

    def start(self, *arguments):
        return self.start_python("-c", "from provisioner.cli import main; main()", *arguments)

    def provision(self, *arguments):
        return finished(self.start(*arguments))


def finished(process):
    out, err = process.communicate()
    return Ran(process.returncode, out, err)


@functools.cache
def released(commit):
    folder = CACHE / "releases" / commit
    if not folder.exists():
        archive = subprocess.run(["git", "-C", ROOT, "archive", commit], capture_output=True)
        assert archive.returncode == 0, f"this needs a clone with its history, for {commit}: {archive.stderr.decode()}"
        folder.parent.mkdir(parents=True, exist_ok=True)
        unpacked = tempfile.mkdtemp(dir=folder.parent)
        subprocess.run(["tar", "-x", "-C", unpacked, "--exclude=tests"], input=archive.stdout, check=True)
        os.rename(unpacked, folder)
    return Release(folder)

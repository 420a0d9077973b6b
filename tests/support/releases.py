"""The code of each release, taken from git's history, and its command."""

import compileall
import functools
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from support.lab import CACHE, ROOT, Lab, Ran, kept, wait_until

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


class ReleasedLab(Lab):
    """The same lab, with a release's command in place of today's."""

    def __init__(self, lab, release):
        vars(self).update(vars(lab), release=release)

    def reaching_hosts(self, *arguments):
        inventory = [] if "-i" in arguments else ["-i", ",".join(host.name for host in self.hosts) + ","]
        return [*arguments, *inventory, "--ssh-config", self.config]

    def command(self, *arguments):
        return self.release.provision(*self.reaching_hosts(*arguments))

    def leave_running(self, playbook, has_begun, *flags):
        """Starts a run, and kills the controller once `has_begun` holds. The job on the host goes on."""
        extra = json.dumps(self.variables, default=str)
        with self.release.start(*self.reaching_hosts("run", playbook, "-e", extra, *flags)) as run:
            wait_until(lambda: has_begun() or run.poll() is not None)
            run.kill()
            assert has_begun(), run.communicate()


def finished(process):
    out, err = process.communicate()
    return Ran(process.returncode, out, err)


@functools.cache
def released(commit):
    def unpack(folder):
        archive = subprocess.run(["git", "-C", ROOT, "archive", commit], capture_output=True)
        assert archive.returncode == 0, f"this needs a clone with its history, for {commit}: {archive.stderr.decode()}"
        folder.mkdir()
        subprocess.run(["tar", "-x", "-C", folder, "--exclude=tests"], input=archive.stdout, check=True)
        compileall.compile_dir(folder, quiet=1)  # or each start may compile it again

    folder = kept(CACHE / "releases" / f"release-{commit}", unpack)
    return Release(folder)

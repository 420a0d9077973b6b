import contextlib
import os
from pathlib import Path

import pytest

from provisioner.rehearsal.sandbox import SandboxHost
from support.lab import Lab
from support.stand_ins import MODULE

NEEDS_SANDBOX = [pytest.mark.hosts, pytest.mark.skipif(os.geteuid() != 0, reason="these sandbox hosts need root")]


@contextlib.contextmanager
def sandbox(folder, *packages, size="40g"):
    with contextlib.ExitStack() as running:
        lab = Lab(folder, running)
        host = lab.add(SandboxHost("box", folder / "box", size))
        if packages:
            as_root(
                lab, f"- apt: {{name: [{', '.join(packages)}], update_cache: true, install_recommends: false}}"
            ).succeeded()
        yield lab, host
    assert str(folder) not in Path("/proc/mounts").read_text()


def as_root(lab, tasks, *flags, **variables):
    return lab.run(lab.playbook(tasks, become=True), *flags, **variables)


def tiny_extension(before_setup=""):
    """A C module for a torch that is only a stand-in."""
    setup = f"""
        import os, time
        from setuptools import Extension, setup
        {before_setup}
        macros = [("NAME", "tiny"), ("ARCHITECTURES", '""')]
        setup(name="tiny", version="1", ext_modules=[Extension("tiny", ["module.c"], define_macros=macros)])
    """
    return {"setup.py": setup, "module.c": MODULE}

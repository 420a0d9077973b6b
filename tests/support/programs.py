"""Real programs from conda-forge."""

import os
import shutil
import subprocess

from provisioner.environments.micromamba import cached_micromamba
from support.lab import CACHE, kept


def call(*argv, **options):
    done = subprocess.run(argv, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def conda_prefix(prefix, *specs):
    micromamba = shutil.copy(
        cached_micromamba(["conda-forge"], "linux-64"), prefix.with_name(f"micromamba-{prefix.name}")
    )
    micromamba.chmod(0o755)
    options = [
        "--yes",
        "--no-rc",
        "--root-prefix",
        CACHE / "micromamba",
        "--prefix",
        prefix,
        "--channel",
        "conda-forge",
    ]
    call(micromamba, "create", *options, *specs, env={**os.environ, "HOME": str(prefix.parent)})
    return prefix


def kept_prefix(name, *specs):
    return kept(CACHE / "prefixes" / name, lambda prefix: conda_prefix(prefix, *specs))


def real_gxx(version):
    prefix = kept_prefix(f"gcc-{version}", f"gxx_impl_linux-64={version}", "sysroot_linux-64=2.17")
    return prefix / "bin/x86_64-conda-linux-gnu-g++"


def real_toolkit(version, *more):
    name = "-".join(["cuda", version, *more])
    return kept_prefix(name, f"cuda-version={version}", "cuda-nvcc-impl", "cuda-cudart-dev", *more)


def driver_stubs():
    return next(kept_prefix("cuda-stubs", "cuda-version=12.4", "cuda-driver-dev").glob("t*/*/lib/stubs"))


def real_torch():
    """The Python of an environment with a real torch for the CPU, for tests that only read it."""
    return kept_prefix("torch", "python=3.12", "pytorch-cpu", "nomkl") / "bin/python"

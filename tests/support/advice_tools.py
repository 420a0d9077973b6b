"""The real tools that cases of advice name, as in $GXX12. Each is got when it is first named, and is kept."""

from functools import partial

from provisioner.environments.uv import own_uv
from support.lab import CACHE, TOOLS, kept
from support.programs import call, conda_prefix, driver_stubs, kept_prefix, real_gxx, real_toolkit, real_torch
from support.stand_ins import build_tools, kept_packages

UV_CACHE = CACHE / "uv"


def python(version):
    return kept_prefix(f"python-{version}", f"python={version}", "pip") / "bin/python"


def torch_from_pypi(version):
    def make(prefix):
        conda_prefix(prefix, "python=3.12", "pip")
        install = [own_uv(), "pip", "install", "--no-config", "--compile-bytecode", "--cache-dir", UV_CACHE]
        call(*install, "--python", prefix, f"torch=={version}", "numpy", "ninja", "wheel")

    return kept(CACHE / "prefixes" / f"pypi-torch-{version}", make) / "bin/python"


def newer_glibc():
    """That of Debian 13, unpacked."""

    def make(folder):
        only_unpack = ["--variant=extract", "--mode=chrootless", "--skip=check/chrootless"]
        call("mmdebstrap", *only_unpack, "--include=libc6-dev,libstdc++6", "trixie", folder)

    return kept(CACHE / "debian-13", make)


REAL_TOOLS = {
    **{f"GXX{major}": partial(real_gxx, major) for major in range(8, 16)},
    **{
        f"KIT{version.replace('.', '')}": partial(real_toolkit, version) for version in ("12.1", "12.4", "12.8", "13.0")
    },
    **{f"PY3{minor}": partial(python, f"3.{minor}") for minor in (8, 9, 10, 12)},
    "WHOLE_KIT124": partial(real_toolkit, "12.4", "cuda-libraries-dev", "cuda-nvtx-dev"),
    "STUBS": driver_stubs,
    "TORCH_CPU": real_torch,
    "TORCH21_CPU": lambda: kept_prefix("torch-2.1", "python=3.11", "pytorch-cpu=2.1", "pip", "nomkl") / "bin/python",
    "TORCH_CU124": partial(torch_from_pypi, "2.5.1"),
    "TORCH_CU128": partial(torch_from_pypi, "2.9.1"),
    "TOOLS": lambda: TOOLS,
    "BUILD_TOOLS": build_tools,
    "CMAKE4": lambda: kept_packages("cmake-4", "cmake>=4") / "cmake/data/bin/cmake",
    "CMAKE318": lambda: kept_packages("cmake-3.18", "cmake==3.18.*") / "cmake/data/bin/cmake",
    "OLD_BINUTILS": partial(kept_prefix, "binutils-2.31", "binutils_impl_linux-64=2.31"),
    "CONDA_BASE": partial(kept_prefix, "conda", "conda", "python=3.12"),
    "CONDA_OF_2023": partial(kept_prefix, "conda-23.11", "conda=23.11", "python=3.11"),
    "MAMBA": lambda: kept_prefix("micromamba", "micromamba") / "bin/micromamba",
    "PATCHELF": lambda: kept_prefix("patchelf", "patchelf>=0.18") / "bin/patchelf",
    "OLD_COMPAT": lambda: next(kept_prefix("cuda-compat", "cuda-compat=12.9").glob("**/libcuda.so.1")).parent,
    "DEBIAN13": newer_glibc,
}

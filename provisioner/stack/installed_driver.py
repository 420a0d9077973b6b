"""Which installed packages are the driver. Their source package and version say so; "nvidia" in a name does not.

Ubuntu's kernel for DGX and Grace is `linux-image-6.8.0-1015-nvidia`, and the container toolkit, CUDA, DCGM and
GPUDirect Storage all have names like the driver's.
"""

import re
from collections.abc import Collection, Mapping

from provisioner.frozen import frozen

# Source packages of which every package is a part of the driver, or runs only with the driver of its own version.
DRIVER_SOURCES = (
    # Debian's and Ubuntu's. NVIDIA's repositories for them use these too.
    r"nvidia-graphics-drivers(-.+)?",
    r"nvidia-open-gpu-kernel-modules|glx-alternatives",
    r"nvidia-(modprobe|persistenced|settings|support|xconfig)(-tesla(-\d+)?)?",
    # NVIDIA's. Some have the branch in their name.
    r"(cuda-drivers|cuda-drivers-fabricmanager|nvidia-open|nvidia-driver|nvidia-driver-pinning)(-[\d.]+)?",
    r"((nvidia-)?fabric-?manager|libnvidia-nscq|nvidia-imex)(-\d+)?",
    r"nvidia-kernel-(open-)?dkms|nvidia-kmod-common",
    r"kmod-nvidia(-(latest|open)-dkms|-open|-(open-)?\d{3}\..+)?",
    # RPM Fusion's.
    r"nvidia-(\d+xx-|open-)?kmod|xorg-x11-drv-nvidia(-\d+xx)?",
)
# Ubuntu's signed modules for one branch, and the metapackages that follow each new kernel. Their source builds more.
SIGNED_SOURCE = re.compile(r"linux-restricted-(modules|signatures)(-.+)?")
SIGNED_MODULES = re.compile(r"linux-(modules|objects)-nvidia-\d{3}-.+")
# It comes with the driver, but works with any. Open MPI and Chromium need it too.
SHARED_LIBRARY = "libxnvctrl0"
DRIVER_VERSION = re.compile(r"\d{3}\.\d+(\.\d+)?")
# Among the driver's packages, those that hold its kernel modules.
KERNEL_MODULE = re.compile(
    r"nvidia-(tesla-\d+-|open-)?kernel-(open-)?(dkms|source).*|nvidia-dkms.*|(linux-modules|a?kmod)-nvidia.*"
)


@frozen
class InstalledPackage:
    source: str  # the name of the source package that it was built from
    version: str  # the upstream one, without the distribution's revision
    depends: Collection[str] = ()  # the names of the packages that it needs; known of dpkg's only


def has_driver_source(name: str, source: str) -> bool:
    if any(re.fullmatch(pattern, source) for pattern in DRIVER_SOURCES):
        return True
    return bool(SIGNED_SOURCE.fullmatch(source) and SIGNED_MODULES.fullmatch(name))


def fabric_managers(installed: Collection[str]) -> list[str]:
    return sorted(name for name in installed if re.fullmatch(r"(nvidia|cuda-drivers)-fabric-?manager(-\d+)?", name))


def branch_in(name: str) -> str | None:
    found = re.search(r"nvidia.*?-(\d{3})(?:-|:|$)", name)
    return found[1] if found else None


def is_stub(name: str, package: InstalledPackage) -> bool:
    """Whether it only leads to a later branch, as Ubuntu's packages do once theirs has ended."""
    own = branch_in(name)
    return bool(own) and any(branch_in(needed) not in (None, own) for needed in package.depends)


def real_branches(offered: Mapping[str, InstalledPackage]) -> list[str]:
    return sorted({str(branch_in(name)) for name, package in offered.items() if not is_stub(name, package)})


def driver_packages(installed: Mapping[str, InstalledPackage]) -> list[str]:
    """The names of those from the driver's source packages, and of those that NVIDIA released under its version."""
    names = {name for name, package in installed.items() if has_driver_source(name, package.source)}
    versions = {installed[name].version for name in names if DRIVER_VERSION.fullmatch(installed[name].version)}
    for name, package in installed.items():
        # cuda-compat has a driver's version, but is a part of a toolkit, and is made to run on other drivers.
        if package.version in versions and not package.source.startswith("cuda-compat"):
            names.add(name)
    if any(SHARED_LIBRARY in package.depends for name, package in installed.items() if name not in names):
        names.discard(SHARED_LIBRARY)
    return sorted(names)

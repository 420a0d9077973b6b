from pathlib import Path

from provisioner.rehearsal.box import cached_box
from provisioner.rehearsal.cloud_image import UBUNTU_SITE


def box(provider: str, *, site: str | None = None) -> Path:
    """The file of the default Vagrant box for `virtualbox` or `libvirt`, made from Ubuntu's cloud image if need be.

    `site` is a mirror of the folder that has the image and its SHA256SUMS.
    """
    return cached_box(provider, (site or UBUNTU_SITE).rstrip("/"))

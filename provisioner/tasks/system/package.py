from dataclasses import dataclass
from typing import Literal

from provisioner.tasks.base import arg
from provisioner.tasks.system.apt import Apt


@dataclass(frozen=True, kw_only=True)
class Package(Apt):
    """Install or remove packages with the system's package manager. Only apt is supported."""

    one_of = ("name",)

    use: Literal["auto", "apt"] = arg("The package manager.", "auto")

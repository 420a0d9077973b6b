from dataclasses import dataclass

from provisioner.tasks.system.dnf import Dnf


@dataclass(frozen=True, kw_only=True)
class Yum(Dnf):
    """The same as `dnf`, which runs yum on a host that has no dnf."""

"""A host's operating system. Every run reads it, so it stands apart from the GPU stack's facts and their tables."""

from dataclasses import dataclass

from provisioner.stack.versions import Version


@dataclass(frozen=True)
class System:
    family: str | None = None
    distribution: str | None = None
    version: str | None = None
    arch: str | None = None
    glibc: Version | None = None

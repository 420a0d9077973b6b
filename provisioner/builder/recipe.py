"""What is particular to building one project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from provisioner.builder.toolchain import Toolchain
from provisioner.probes.python import Python
from provisioner.remote.probe import Probe, known


@dataclass(frozen=True)
class Setting:
    """What a project is built in and for."""

    python: Python
    cuda: str
    toolchain: Toolchain
    arch_list: tuple[str, ...]


@dataclass(frozen=True)
class Invocation:
    """How to ask the project for what is wanted."""

    flags: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    tools: Sequence[str] = ()  # pip packages that its build needs
    script: str = "build_wheel"  # in on_host/
    order: Mapping[str, Any] = field(default_factory=dict)  # for that script


@dataclass(frozen=True)
class Recipe:
    """Any torch extension."""

    needs_torch: ClassVar[bool] = True

    name: str
    options: tuple[str, ...] = ()
    modules: tuple[str, ...] = ()  # the wheel must hold these
    submodules: bool = True
    depth: int | None = None  # of the history to fetch; many projects take their version from it
    compiles: bool = True
    uses_cuda: bool = False
    headers: tuple[str, ...] = ()  # of the toolkit's libraries, which it is sure to include

    @property
    def undeclared_requirements(self) -> list[str]:
        """What the package needs in order to run, besides those that its wheel declares."""
        return []

    def invocation(self, source: str, setting: Setting) -> Probe[Invocation]:
        """Given the source's folder on the host."""
        # By convention FORCE_CUDA asks for the CUDA sources even where no GPU is visible.
        return known(Invocation(self.options, {"FORCE_CUDA": "1"} if self.uses_cuda else {}))

"""What is particular to building one project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from provisioner.remote.probe import Probe, known


@dataclass(frozen=True)
class Invocation:
    """How to ask the project's setup.py for what is wanted."""

    flags: Sequence[str] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    slow_first: Sequence[str] = ()  # parts of the names of the sources that take longest
    pretend_nvcc: bool = False


@dataclass(frozen=True)
class Recipe:
    """Any torch extension."""

    name: str
    options: tuple[str, ...] = ()
    modules: tuple[str, ...] = ()  # the wheel must hold these
    submodules: bool = True
    depth: int | None = None  # of the history to fetch; many projects take their version from it
    compiles: bool = True
    uses_cuda: bool = False

    def invocation(self, source: str) -> Probe[Invocation]:
        """Given the source's folder on the host."""
        # By convention FORCE_CUDA asks for the CUDA sources even where no GPU is visible.
        return known(Invocation(self.options, {"FORCE_CUDA": "1"} if self.uses_cuda else {}))

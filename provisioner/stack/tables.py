"""The tables in data/. Each file's header says what its columns mean."""

import functools
import re
from dataclasses import field, replace
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta

from provisioner.frozen import frozen
from provisioner.stack.ranges import in_range
from provisioner.stack.table_files import own_file, read_table
from provisioner.stack.versions import Version, numbers, older, series, variant_of, within

Row = TypeVar("Row")
NO_WHEEL = "none"  # as a row's `pypi`
Span = Annotated[list[Version], Meta(min_length=2, max_length=2)]


@frozen
class Cuda:
    version: Version
    driver: Version
    floor: Version
    gcc: Span
    capability: Span
    channel: str | None = None
    conda_gcc: Version | None = None
    runfile: str | None = None
    runfile_sha256: str | None = None
    last_glibc: Version | None = None


@frozen
class Torch:
    version: Version
    releases: Annotated[dict[Version, Version], Meta(min_length=1)]
    python: Span
    cuda: list[Version]
    pypi: Version
    conda_forge: list[str] = field(default_factory=list)
    glibc: Version = "2.17"
    glibc_for: dict[str, Version] = field(default_factory=dict)
    last_glibc: Version | None = None
    gcc: Version = "4.9"
    oldest_gpu: dict[str, Version] = field(default_factory=dict)
    needs: list[str] = field(default_factory=list)
    unproven: bool = False
    arm_pypi: str | None = None
    arm_cuda: list[Version] | None = None
    arm_oldest_gpu: Version | None = None

    def on(self, machine: str | None) -> "Torch":
        """The row as it holds for this processor."""
        if machine != "aarch64":
            return self
        return replace(
            self,
            pypi=self.arm_pypi or self.pypi,
            cuda=self.cuda if self.arm_cuda is None else self.arm_cuda,
            oldest_gpu={"any": self.arm_oldest_gpu} if self.arm_oldest_gpu else self.oldest_gpu,
        )

    @property
    def in_pytorch_channel(self) -> bool:
        return older(self.version, "2.6")


@frozen
class SourceEra:
    version: Version
    cuda: Span
    cudnn: Span
    gib_per_job: float
    needs: list[str]
    last_gcc: Version | None = None

    @property
    def runtime_needs(self) -> list[str]:
        """Those that the built torch imports too."""
        return [need for need in self.needs if not need.startswith("cmake")]


@frozen
class Architecture:
    capability: Version
    since: Version
    names: list[str]
    pci: list[str] = field(default_factory=list)
    triton_from: Version | None = None

    def __post_init__(self) -> None:
        list(map(re.compile, self.names))


@frozen
class ArchitectureName:
    """A name in TORCH_CUDA_ARCH_LIST that only some releases of torch accept."""

    capability: Version
    torch: Version
    last_torch: Version | None = None
    renamed: Version | None = None


@frozen
class Installer:
    url: str
    source: str
    platform: str
    glibc: Version
    sha256: str | None = None


@frozen
class Failure:
    name: str
    sign: str
    cause: str
    fix: str
    local: bool = False
    kind_of: str | None = None
    also: str = ""
    unless: str = ""
    rank: Literal["error", "warning", "general"] = "error"
    shows: str = ""
    weigh: Literal[
        "", "compiler", "driver", "generation", "glibc", "gpu", "libraries", "memory", "rebuild", "system", "toolkit"
    ] = ""

    def __post_init__(self) -> None:
        list(map(re.compile, (self.sign, self.also, self.unless)))


@frozen
class Repair:
    name: str
    says: str
    torch: str = ""
    cuda: str = ""
    gcc: str = ""
    replace: dict[str, str] = field(default_factory=dict)
    in_setup: str = ""
    requires: list[str] = field(default_factory=list)
    sign: str = ""
    cxx: list[str] = field(default_factory=list)
    nvcc: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        re.compile(self.sign)
        re.compile(self.in_setup)
        for specifiers in (self.torch, self.cuda, self.gcc):
            in_range("0", specifiers)  # raises for one that is not a range


@frozen
class DriverBranch:
    version: Version
    capability: Span
    automatic: bool = False
    unproven: bool = False


@frozen
class SupportedSystem:
    name: str
    nvidia: Span
    own: list[Version] = field(default_factory=list)


FILES: dict[type, str] = {
    DriverBranch: "drivers",
    SupportedSystem: "systems",
    Cuda: "cuda",
    Torch: "torch",
    SourceEra: "torch_source",
    Architecture: "gpus",
    ArchitectureName: "torch_architectures",
    Installer: "installers",
    Failure: "failures",
    Repair: "repairs",
}


@functools.cache
def load(kind: type) -> list[Any]:
    return read_table(FILES[kind], kind)


def check_own() -> None:
    """Raise InputError for a fault in a table of the user's. Ours are read only when they are needed."""
    for kind, name in FILES.items():
        if own_file(name).exists():
            load(kind)


def rows(kind: type[Row]) -> list[Row]:
    return load(kind)  # type: ignore[arg-type]


@functools.cache
def is_newer(kind: type[Cuda] | type[Torch], version: str) -> bool:
    table: type = kind
    return older(load(table)[-1].version, version)


@functools.cache
def nearest(kind: type, version: str) -> Any:
    """The row for a version, or else the closest one below it."""
    below = [row for row in load(kind) if numbers(row.version) <= numbers(series(version))]
    return below[-1] if below else load(kind)[0]


@functools.cache
def cuda_row(version: str) -> Cuda:
    row: Cuda = nearest(Cuda, version)
    if row.version == series(version):
        return row
    # A toolkit newer than the table is taken to follow the last one; one that falls in a gap does not exist.
    return row if is_newer(Cuda, version) else replace(row, channel=None, runfile=None)


@functools.cache
def torch_row(version: str) -> Torch:
    row: Torch = nearest(Torch, version)
    return row


def is_torchvision_for_another(torchvision: str, torch: str, cuda: str) -> bool:
    """Whether it is a published build that does not go with this torch. Of one from source there is no telling."""
    published = re.fullmatch(r"([\d.]+)(?:\+(cpu|cu\d+))?", torchvision)
    paired = torch_row(torch).releases.get(torch)
    if not (published and paired):
        return False
    return series(published[1]) != series(paired) or published[2] not in (None, variant_of(cuda))


def source_era(version: str) -> SourceEra:
    row: SourceEra = nearest(SourceEra, version)
    return row


def architecture_name(name: str) -> ArchitectureName | None:
    """The row for one such as 10.1a+PTX."""
    return next((row for row in rows(ArchitectureName) if numbers(row.capability) == numbers(name)[:2]), None)


def installer_for(source: str, platform: str, glibc: str | None) -> Installer | None:
    """The first installer that runs on this platform and glibc."""
    found = (row for row in rows(Installer) if row.source == source and row.platform in (platform, "any"))
    return next((row for row in found if not glibc or within(glibc, row.glibc, None)), None)


@functools.cache
def capability_of(gpu_name: str) -> str | None:
    """With no driver to name it, a GPU is called by its PCI id."""
    device = re.search(r"device 0x([0-9a-f]{4})$", gpu_name)
    for row in reversed(rows(Architecture)):
        if device and any(span[:4] <= device[1] <= span[-4:] for span in row.pci):
            return row.capability
        if any(re.search(rf"(?<!\w){pattern}(?!\w)", gpu_name, re.IGNORECASE) for pattern in row.names):
            return row.capability
    return None

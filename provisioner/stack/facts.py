"""What is known of one host. None means "not known"."""

from dataclasses import asdict, field
from typing import Annotated, Any, Literal

import msgspec

from provisioner.frozen import frozen
from provisioner.stack.system import System
from provisioner.stack.tables import capability_of
from provisioner.stack.versions import CPU, Version
from provisioner.store import TEMPORARY_GIB

DriverState = Literal["ok", "absent", "not_loaded", "mismatch", "error"]


@frozen
class Compat:
    """A folder with a newer driver's libraries, from NVIDIA's cuda-compat. They work over an older kernel module."""

    path: str
    version: Version


@frozen
class Driver:
    version: Version | None = None
    state: DriverState | None = None
    compat: tuple[Compat, ...] | None = None


@frozen
class Fabric:
    """Fabric Manager, on a host that has an NVSwitch."""

    state: Literal["ok", "running", "stopped"] | None = None  # "ok" is CUDA's own word for it
    version: Version | None = None


@frozen
class Gpu:
    name: str = "GPU"
    compute_capability: Version | None = None

    @property
    def capability(self) -> str | None:
        return self.compute_capability or capability_of(self.name)


@frozen
class Toolkit:
    path: str
    version: Version
    origin: str = "system"  # "conda" in someone's environment, "provision" if we installed it
    missing_headers: tuple[str, ...] = ()
    newest_gcc: Version | None = None


@frozen
class Compiler:
    path: str
    version: Version
    kind: str = "gcc"


@frozen
class Cudnn:
    path: str
    version: Version


@frozen
class Temporary:
    path: str = "/tmp"
    free_gib: float | None = None
    noexec: bool = False

    @property
    def fault(self) -> str | None:
        is_small = self.free_gib is not None and self.free_gib < TEMPORARY_GIB
        return "is mounted noexec" if self.noexec else f"has only {self.free_gib} GiB free" if is_small else None


@frozen
class Built:
    """A package that we built, as its receipt and its files show it."""

    name: str
    recipe: str
    repo: str
    flags: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()  # the names of those that were inputs
    other_torch: str | None = None  # the torch that it is for, if that is not the environment's
    damaged: str | None = None  # one of its files that is missing or no longer whole
    is_prebuilt: bool | None = None  # we took a wheel that fitted, and compiled nothing


@frozen
class Foreign:
    """A package that somebody else compiled against torch."""

    name: str
    is_stale: bool = False  # it asks for another torch, or was installed before this one


@frozen
class Env:
    python: Version | None = None
    torch: Version | None = None
    torch_cuda: Annotated[str, msgspec.Meta(pattern=r"^(\d|cpu$)")] | None = None
    torch_is_ours: bool | None = None
    torchvision: str | None = None
    apex: str | None = None
    apex_ref: str | None = None  # only for an apex that we built
    torch_ref: str | None = None  # only for a torch that we built
    built: tuple[str, ...] | None = None  # the recipes whose wheels it holds
    builds: tuple[Built, ...] | None = None
    foreign: tuple[Foreign, ...] | None = None
    compiled: dict[str, str] | None = None  # the versions of our builds, and of the packages that have a recipe
    packages: dict[str, str] | None = None  # the few whose versions break torch or a build
    installed: dict[str, str] | None = None  # every package's version; only `provision facts` reads it
    strays: dict[str, str] | None = None  # each package that is imported from outside the environment, and its folder


@frozen
class Facts:
    os: System = System()
    cpus: int | None = None
    cpus_free: int | None = None
    memory_gib: float | None = None
    memory_free_gib: float | None = None
    disk_free_gib: float | None = None
    tmp: Temporary | None = None
    driver: Driver = Driver()
    fabric_manager: Fabric | None = None
    gpus: tuple[Gpu, ...] | None = None
    toolkits: tuple[Toolkit, ...] | None = None
    compilers: tuple[Compiler, ...] | None = None
    cudnn: tuple[Cudnn, ...] | None = None
    conda: dict[str, str] | None = None
    envs: dict[str, Env] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        def without_unknown(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            # As in torch itself, null is a torch without CUDA.
            return {
                key: None if (key, value) == ("torch_cuda", CPU) else value for key, value in pairs if value is not None
            }

        return asdict(self, dict_factory=without_unknown)

    @classmethod
    def from_json(cls, document: Any) -> "Facts":
        """Raises msgspec.ValidationError, which names the place."""

        def known(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return list(map(known, value))
            if not isinstance(value, dict):
                return value
            if value.get("torch_cuda", "") is None or str(value.get("torch")).endswith("+cpu"):
                value = value | {"torch_cuda": CPU}
            return {key: known(item) for key, item in value.items() if item not in (None, "")}

        return msgspec.convert(known(document), cls, strict=False)

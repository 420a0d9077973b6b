"""What is known of one host. None means "not known"."""

from dataclasses import asdict, dataclass, field
from typing import Any

from provisioner.stack.tables import capability_of

CPU = "cpu"


@dataclass(frozen=True)
class System:
    family: str | None = None
    distribution: str | None = None
    version: str | None = None
    arch: str | None = None
    glibc: str | None = None


@dataclass(frozen=True)
class Driver:
    version: str | None = None
    state: str | None = None  # ok, absent, not_loaded, mismatch or error


@dataclass(frozen=True)
class Gpu:
    name: str
    compute_capability: str | None = None

    @property
    def capability(self) -> str | None:
        return self.compute_capability or capability_of(self.name)


@dataclass(frozen=True)
class Toolkit:
    path: str
    version: str
    origin: str = "system"  # "conda" in someone's environment, "provision" if we installed it
    missing_headers: tuple[str, ...] = ()
    newest_gcc: str | None = None


@dataclass(frozen=True)
class Compiler:
    path: str
    version: str
    kind: str = "gcc"


@dataclass(frozen=True)
class Env:
    python: str | None = None
    torch: str | None = None
    torch_cuda: str | None = None  # CPU for a torch without CUDA
    torch_is_ours: bool | None = None
    torchvision: str | None = None
    apex: str | None = None
    apex_ref: str | None = None  # only for an apex that we built


@dataclass(frozen=True)
class Facts:
    os: System = System()
    cpus: int | None = None
    memory_gib: float | None = None
    memory_free_gib: float | None = None
    disk_free_gib: float | None = None
    driver: Driver = Driver()
    gpus: tuple[Gpu, ...] | None = None
    toolkits: tuple[Toolkit, ...] = ()
    compilers: tuple[Compiler, ...] = ()
    conda: dict[str, str] | None = None
    envs: dict[str, Env] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        def without_unknown(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            # As in torch itself, null is a torch without CUDA.
            return {
                key: None if (key, value) == ("torch_cuda", CPU) else value for key, value in pairs if value is not None
            }

        return asdict(self, dict_factory=without_unknown)

"""What the user asks for. Fields are named as the variables that set them; None is `auto`."""

from dataclasses import dataclass
from typing import Literal

Goal = Literal["conda", "torch", "apex", "extension", "source", "verify"]


@dataclass(frozen=True)
class Pins:
    goal: Goal = "apex"
    env: str = "pytorch"  # a key of Facts.envs
    env_is_fixed: bool = False  # env_python: its Python can't be changed
    python_version: str | None = None
    torch_version: str | None = None
    cuda_version: str | None = None
    torch_source: str = "pip"
    arch_list: tuple[str, ...] | None = None
    max_jobs: int | None = None
    cuda_toolkit: str | None = None
    compiler: str | None = None
    accept_cuda_eula: bool = False
    apex_ref: str | None = None
    apex_extensions: tuple[str, ...] = ("cpp_ext", "cuda_ext")
    apex_amp: bool = False
    cudnn: str | None = None
    conda_source: str | None = "miniconda"  # None with an installer of the user's own
    pytorch_ref: str | None = None
    source_version: str | None = None  # what the user's own source tree calls itself
    source_is_named: bool = False
    uses_cudnn: bool = True

    @property
    def compiles(self) -> bool:
        return self.goal in ("extension", "source") or (self.goal == "apex" and bool(self.apex_extensions))

    @property
    def apex_cuda_extensions(self) -> list[str]:
        return [name for name in self.apex_extensions if name != "cpp_ext"] if self.goal == "apex" else []

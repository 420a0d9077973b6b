from dataclasses import dataclass

from provisioner.builder.recipe import Recipe
from provisioner.builder.source import is_url
from provisioner.tasks.base import arg
from provisioner.tasks.gpu.building import Builds
from provisioner.tasks.gpu.checks import AUTO, check_source

UPSTREAM = "https://github.com/pytorch/vision"


@dataclass(frozen=True, kw_only=True)
class TorchvisionSource(Builds):
    """Build torchvision against a torch that was built from source, which no binary of it would suit."""

    repo: str = arg(
        "A git URL, or a folder on the controller.", UPSTREAM, variable="torchvision_repo", check=check_source
    )
    ref: str = arg(
        "A branch, tag or commit. By default the tag that goes with torch.", AUTO, variable="torchvision_ref"
    )
    version: str | None = arg("The release that goes with torch.", None, variable="stack.torchvision")

    def source(self) -> tuple[str, str | None, bool]:
        paired = f"v{self.version}" if self.version and is_url(self.repo) else None
        return self.repo, paired if self.ref == AUTO else self.ref, self.ref != AUTO

    def recipe(self, has_cuda: bool) -> Recipe:
        return Recipe("torchvision", modules=("torchvision._C",), submodules=False, depth=1, uses_cuda=has_cuda)

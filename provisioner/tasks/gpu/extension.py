from dataclasses import dataclass

from provisioner.build.recipe import Recipe
from provisioner.store import shipped_playbooks
from provisioner.tasks.base import arg
from provisioner.tasks.gpu.building import Builds
from provisioner.tasks.gpu.checks import AUTO, check_source

EXAMPLE_MODULES = ("provision_example._cpp", "provision_example._cuda")


@dataclass(frozen=True, kw_only=True)
class Extension(Builds):
    """Build and install any torch extension, by default our example. With a CPU-only torch it builds C++ alone."""

    repo: str | None = arg(
        "A git URL, or a folder on the controller.", None, variable="extension_repo", check=check_source
    )
    ref: str = arg("A branch, which is followed, a tag or a commit.", AUTO, variable="extension_ref")
    modules: list[str] = arg("Compiled modules that the build must make.", [], variable="extension_modules")
    flags: list[str] = arg("Flags for its setup.py.", [], variable="extension_flags")

    def source(self) -> tuple[str, str | None, bool]:
        repo = self.repo or str(shipped_playbooks() / "example_extension")
        return repo, None if self.ref == AUTO else self.ref, self.ref != AUTO

    def recipe(self, has_cuda: bool) -> Recipe:
        modules = self.modules or ([] if self.repo else EXAMPLE_MODULES[: 1 + has_cuda])
        return Recipe("extension", tuple(self.flags), tuple(modules), uses_cuda=has_cuda)

from dataclasses import dataclass
from pathlib import Path

from provisioner.builder.recipe import Recipe
from provisioner.store import shipped_playbooks
from provisioner.tasks.base import Context, arg
from provisioner.tasks.gpu.building import Builds
from provisioner.tasks.gpu.checks import AUTO, check_source

EXAMPLE = "example_extension"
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
        return self.repo or EXAMPLE, None if self.ref == AUTO else self.ref, self.ref != AUTO

    def located_source(self, context: Context) -> str | Path:
        """`init` puts a copy of the example beside a lab's playbooks, to be edited."""
        if self.repo:
            return super().located_source(context)
        own = Path(context.scope.need("playbook_dir"), EXAMPLE)
        return own.resolve() if (own / "provision_example").is_dir() else shipped_playbooks().resolve() / EXAMPLE

    def recipe(self, has_cuda: bool) -> Recipe:
        modules = self.modules or ([] if self.repo else EXAMPLE_MODULES[: 1 + has_cuda])
        return Recipe("extension", tuple(self.flags), tuple(modules), uses_cuda=has_cuda)

from dataclasses import replace
from pathlib import Path

from provisioner.builder.recipe import BuildRecipe
from provisioner.frozen import frozen
from provisioner.stack.spec import Package
from provisioner.stack.versions import CPU
from provisioner.store import shipped_playbooks
from provisioner.tasks.base import Context, arg
from provisioner.tasks.gpu import variables
from provisioner.tasks.gpu.building import BuildsFromArguments
from provisioner.tasks.gpu.checks import check_source
from provisioner.tasks.gpu.revisions import Request

EXAMPLE = "example_extension"
EXAMPLE_CPP, EXAMPLE_CUDA = "provision_example._cpp", "provision_example._cuda"


def example_folder(context: Context) -> Path:
    """The copy of the example that `init` puts beside a lab's playbooks to be edited, or else ours."""
    own = Path(context.scope.need("playbook_dir"), EXAMPLE)
    return own.resolve() if (own / "provision_example").is_dir() else shipped_playbooks().resolve() / EXAMPLE


@frozen(kw_only=True)
class Extension(BuildsFromArguments):
    """Build and install any torch extension, by default our example. With a CPU-only torch it builds C++ alone."""

    repo: str | None = arg(**variables.EXTENSION_REPO, check=check_source)
    ref: str = arg(**variables.EXTENSION_REF)
    modules: list[str] = arg(**variables.EXTENSION_MODULES)
    flags: list[str] = arg(**variables.EXTENSION_FLAGS)

    def request(self, context: Context) -> Request:
        package = Package.of(
            "extension",
            source=self.repo or str(example_folder(context)),
            ref=variables.unless_auto(self.ref),
            options=tuple(self.flags),
            modules=tuple(self.modules),
        )
        return self.request_for(context, package)

    def recipe(self, package: Package, cuda: str) -> BuildRecipe:
        if not (self.repo or self.modules):
            package = replace(package, modules=(EXAMPLE_CPP,) if cuda == CPU else (EXAMPLE_CPP, EXAMPLE_CUDA))
        return super().recipe(package, cuda)

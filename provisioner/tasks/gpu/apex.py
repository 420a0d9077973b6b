from dataclasses import dataclass

from provisioner.builder.apex import ApexRecipe
from provisioner.stack import tables
from provisioner.tasks.base import arg
from provisioner.tasks.gpu.building import Builds
from provisioner.tasks.gpu.checks import AUTO, DEFAULT_EXTENSIONS, check_extensions, check_source

UPSTREAM = "https://github.com/NVIDIA/apex"


@dataclass(frozen=True, kw_only=True)
class Apex(Builds):
    """Build and install NVIDIA apex.

    It is rebuilt when an input changes, such as its commit, torch, flags or `environment`, and only then.
    """

    repo: str = arg("A git URL, or a folder on the controller.", UPSTREAM, variable="apex_repo", check=check_source)
    ref: str = arg("A branch, which is followed, a tag or a commit.", AUTO, variable="stack.apex_ref")
    chosen_ref: str | None = arg(
        "preflight's choice. That ref stays at the commit that was built, and a source may lack it.",
        None,
        variable="stack.apex_chosen_ref",
    )
    extensions: list[str] = arg(
        "Build flags; `[]` is Python only.", DEFAULT_EXTENSIONS, variable="apex_extensions", check=check_extensions
    )
    amp: bool = arg("Refuse a ref without apex.amp.", False, variable="apex_amp")

    def source(self) -> tuple[str, str | None, bool]:
        named = self.ref not in (AUTO, self.chosen_ref)
        newest = self.ref in (AUTO, self.default_branch, "HEAD")
        return self.repo, None if newest and not named else self.ref, named

    @property
    def default_branch(self) -> str:
        return tables.rows(tables.ApexRef)[0].ref

    def recipe(self, has_cuda: bool) -> ApexRecipe:
        return ApexRecipe.of(self.extensions, self.amp)

"""What a recipe has to say to the chooser. A recipe's hook is a module here whose HOOK extends `Hook`."""

from collections.abc import Iterator
from typing import Any

from provisioner.frozen import frozen
from provisioner.stack.plan import Finding, blocked
from provisioner.stack.ranges import in_range, narrowed
from provisioner.stack.recipes import USUAL_GIB_PER_JOB, KnownRelease, Limits, Recipe
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.spec import Package
from provisioner.stack.versions import CPU


def judge_limits(name: str, limits: Limits, candidate: Candidate) -> Iterator[Finding]:
    for what, version, limit in (
        ("torch", candidate.release, limits.torch),
        ("Python", candidate.plan.python, limits.python),
    ):
        if limit and version and not narrowed(version, limit):
            yield blocked("package-limit", f"{name} needs {what} {limit}, not {version}.")
    if candidate.cuda == CPU:
        if limits.cuda:
            yield blocked("torch-has-no-cuda", f"{candidate.subject} is CPU-only, but {name} needs CUDA.")
        return
    if not narrowed(candidate.cuda, limits.cuda):
        yield blocked("package-limit", f"{name} needs CUDA {limits.cuda}, not {candidate.cuda}.")
    for gpu in dict.fromkeys(candidate.facts.gpus or ()) if limits.capability else ():
        if gpu.capability and not narrowed(gpu.capability, limits.capability):
            message = f"{name} needs a GPU of capability {limits.capability}, not {gpu.capability} ({gpu.name})."
            yield blocked("package-limit", message, f"Leave {name} out on this host.")


@frozen
class Hook:
    """The answers for one package that follow from its recipe's data alone."""

    recipe: Recipe
    package: Package

    @staticmethod
    def check_tables() -> None:
        """Raise InputError for a fault in the user's rows for the hook's tables."""

    @property
    def compiles(self) -> bool:
        return True

    @property
    def has_cuda_code(self) -> bool:
        """Whether it needs nvcc, given a torch that has CUDA."""
        return True

    @property
    def options(self) -> tuple[str, ...]:
        """The options that were asked for, and any that those need."""
        return self.package.options

    @property
    def modules_of_options(self) -> tuple[str, ...]:
        """The compiled modules that its options make."""
        return ()

    def gib_per_job(self, torch: str, cuda: str) -> float:
        return self.recipe.gib_per_job or USUAL_GIB_PER_JOB

    def pick_ref(self, candidate: Candidate) -> str | None:
        """The ref that `auto` builds. None is the default branch."""
        ref = self.recipe.ref
        versions = {"{torch}": candidate.release, "{torchvision}": candidate.torchvision}
        for placeholder, version in versions.items():
            if ref and placeholder in ref:
                ref = ref.replace(placeholder, version) if version else None
        return ref

    def why_ref(self, candidate: Candidate) -> str:
        return "its recipe's"

    @property
    def releases(self) -> list[KnownRelease]:
        """For a package from an index, the known releases that were not ruled out, the most wanted first."""
        return []

    def kept_version(self, candidate: Candidate) -> str | None:
        """For a package from an index, the installed version if it will do."""
        return None

    def suits_torch(self, release: str) -> bool:
        return in_range(release, self.recipe.limits.torch)

    def judge_versions(self, candidate: Candidate) -> Iterator[Finding]:
        """The findings that need only the candidate's Python, torch and CUDA."""
        return judge_limits(self.package.name, self.recipe.limits, candidate)

    def judge_ref(self, candidate: Candidate) -> Iterator[Finding]:
        """The findings on the ref that the candidate has for it."""
        return iter(())

    def judge_installed(self, candidate: Candidate) -> Iterator[Finding]:
        """The findings on the copy that the environment has now."""
        return iter(())

    def concessions(self) -> list[dict[str, Any]]:
        """Ways to ask less of the package, as changes to its variables, the smallest first."""
        return []

"""What a rule judges."""

from provisioner.frozen import frozen
from provisioner.stack.facts import Env, Facts
from provisioner.stack.plan import Plan
from provisioner.stack.spec import Package, Spec
from provisioner.stack.tables import Torch, is_torchvision_for_another, torch_row
from provisioner.stack.versions import release_of


def installed(facts: Facts, spec: Spec) -> Env:
    """The spec's environment as it is now. It is empty if there is none yet."""
    return facts.envs.get(spec.env) or Env()


@frozen
class Candidate:
    """A possible plan, with the host and the spec that it is for."""

    facts: Facts
    spec: Spec
    plan: Plan

    @property
    def torch(self) -> str:
        return self.plan.torch or ""

    @property
    def release(self) -> str:
        """torch's version without its build: 2.5.1 for 2.5.1+cu124."""
        return release_of(self.torch)

    @property
    def cuda(self) -> str:
        return self.plan.cuda or ""

    @property
    def row(self) -> Torch:
        """Its torch's row, for the host's processor."""
        return torch_row(self.torch).on(self.facts.os.arch)

    @property
    def env(self) -> Env:
        return installed(self.facts, self.spec)

    @property
    def torchvision(self) -> str | None:
        """The version that goes with its torch."""
        found = self.env.torchvision if self.plan.keeps_torch and not self.spec.builds_torch else None
        is_asked = self.spec.torchvision == "true" and "torchvision" not in {one.name for one in self.env.builds or ()}
        if found and not (is_asked and is_torchvision_for_another(found, self.release, self.cuda)):
            return found
        releases = torch_row(self.release).releases
        return releases.get(self.release) or releases.get(f"{self.release}.0")

    @property
    def installs_binary(self) -> bool:
        """Whether it installs a prebuilt torch."""
        return bool(self.torch) and not self.plan.keeps_torch and not self.spec.builds_torch

    @property
    def is_built(self) -> bool:
        """Whether every package has been built here for this torch before, so that a build is unlikely."""
        return self.plan.keeps_torch and bool(self.spec.compiled) and all(map(self.has_built, self.spec.compiled))

    def has_built(self, package: Package) -> bool:
        if package.is_from_index:
            return package.name in (self.env.compiled or ())
        if package.name == package.hook.recipe.package:
            return package.recipe in (self.env.built or ())
        return any(built.name == package.name for built in self.env.builds or ())

    @property
    def subject(self) -> str:
        """Its torch, as a message names it."""
        place = f' in "{self.spec.env}"' if self.plan.keeps_torch else ""
        return f"torch {self.torch}{place}"

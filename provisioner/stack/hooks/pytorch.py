"""PyTorch's hook. The rules for building it are in rules/source.py, since they decide the plan's torch."""

from provisioner.stack.hooks import Hook
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.tables import source_era
from provisioner.stack.versions import CPU


class PytorchHook(Hook):
    def gib_per_job(self, torch: str, cuda: str) -> float:
        return super().gib_per_job(torch, cuda) if cuda == CPU else source_era(torch).gib_per_job

    def pick_ref(self, candidate: Candidate) -> str | None:
        return candidate.env.torch_ref if candidate.plan.keeps_torch else super().pick_ref(candidate)

    def why_ref(self, candidate: Candidate) -> str:
        is_built = candidate.plan.ref_of(self.package.name) == candidate.env.torch_ref
        return "built before" if is_built else "the tag of that release"


HOOK = PytorchHook

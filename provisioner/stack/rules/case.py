from dataclasses import dataclass

from provisioner.stack.facts import Env, Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Plan


def installed(facts: Facts, pins: Pins) -> Env:
    return facts.envs.get(pins.env) or Env()


@dataclass(frozen=True)
class Case:
    """What a rule judges."""

    facts: Facts
    pins: Pins
    plan: Plan

    @property
    def torch(self) -> str:
        return self.plan.torch or ""

    @property
    def cuda(self) -> str:
        return self.plan.cuda or ""

    @property
    def env(self) -> Env:
        return installed(self.facts, self.pins)

    @property
    def installs_binary(self) -> bool:
        return bool(self.torch) and not self.plan.keeps_torch and self.pins.goal != "source"

    @property
    def is_built(self) -> bool:
        """The playbook has done its work here before, so a build is unlikely."""
        recipe = "pytorch" if self.pins.goal == "source" else self.pins.goal
        return self.plan.keeps_torch and recipe in (self.env.built or ())

    @property
    def subject(self) -> str:
        place = f' in "{self.pins.env}"' if self.plan.keeps_torch else ""
        return f"torch {self.torch}{place}"

"""What the chooser returns."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Literal["blocked", "warn"]
    message: str
    fix: str = ""


def blocked(rule: str, message: str, fix: str = "") -> Finding:
    return Finding(rule, "blocked", message, fix)


def warn(rule: str, message: str, fix: str = "") -> Finding:
    return Finding(rule, "warn", message, fix)


@dataclass(frozen=True)
class Plan:
    """None is "not needed". `toolkit` is a path, "conda" or "runfile"; `compiler` is a path or "conda"."""

    python: str | None = None
    torch: str | None = None
    cuda: str | None = None
    keeps_torch: bool = False
    toolkit: str | None = None
    compiler: str | None = None
    gcc: str | None = None
    arch_list: tuple[str, ...] = ()
    apex_ref: str | None = None
    max_jobs: int | None = None


@dataclass(frozen=True)
class Choice:
    plan: Plan
    findings: list[Finding] = field(default_factory=list)

    @property
    def blockers(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "blocked"]

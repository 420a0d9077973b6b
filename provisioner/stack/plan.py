"""What the chooser returns."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal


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
    """None is "not needed". `toolkit` is a path, "conda" or "runfile"; `compiler` and `cudnn` are a path or "conda"."""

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
    torchvision: str | None = None
    packages: tuple[str, ...] = ()  # pins that nothing else declares
    cudnn: str | None = None
    pytorch_ref: str | None = None
    tmp: str | None = None


@dataclass(frozen=True)
class Choice:
    plan: Plan
    findings: list[Finding] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)  # for each part of the plan

    @property
    def blockers(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "blocked"]

    @property
    def verdict(self) -> str:
        return "blocked" if self.blockers else "warn" if self.findings else "ok"

    def to_json(self) -> dict[str, Any]:
        findings = [asdict(finding) for finding in self.findings]
        plan = asdict(self.plan) | {"arch_list": list(self.plan.arch_list), "packages": list(self.plan.packages)}
        return {"verdict": self.verdict, "findings": findings, "plan": plan, "reasons": self.reasons}

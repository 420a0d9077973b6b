import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from provisioner.errors import did_you_mean
from provisioner.probes.survey import Survey, survey
from provisioner.stack import tables
from provisioner.stack.chooser import choose
from provisioner.stack.facts import CPU
from provisioner.stack.pins import Goal, Pins
from provisioner.stack.plan import Choice, Plan
from provisioner.stack.versions import series
from provisioner.tasks.base import Context, HostPath, InputError, Probe, Query, Result, arg
from provisioner.tasks.conda.conda_env import check_python
from provisioner.tasks.conda.settings import InEnvironment, no_environment
from provisioner.tasks.gpu.version_table import version_cells

AUTO = "auto"
DEFAULT_EXTENSIONS = ["cpp_ext", "cuda_ext"]
ARCHITECTURE = r"\d+\.\d[af]?(\+PTX)?"


def shaped(pattern: str, what: str) -> Callable[..., None]:
    def check(value: str | list[str], *_: object) -> None:
        for text in [value] if isinstance(value, str) else value:
            if text != AUTO and not re.fullmatch(pattern, text):
                raise InputError(f"'{text}' is not {what}")

    return check


def check_extensions(names: list[str], *_: object) -> None:
    """A name close to a known one is a typo. Any other may be newer than our table, and the checkout will say."""
    known = [row.name for row in tables.rows(tables.ApexExtension)]
    for name in names:
        if name not in known and (did_you_mean(name, known) or not name.isidentifier()):
            raise InputError(f"apex has no extension '{name}'", fix=did_you_mean(name, known))


check_torch = shaped(r"\d+\.\d+(\.\d+)?", "a torch version, such as 2.5.1; the CUDA build goes in cuda_version")
check_cuda = shaped(r"cpu|\d+\.\d+(\.\d+)?", "a CUDA version, such as 12.4, or cpu")
check_architectures = shaped(rf"{ARCHITECTURE}([; ]+{ARCHITECTURE})*", "a list of architectures, such as 8.0;9.0+PTX")
check_jobs = shaped(r"[1-9]\d*", "a number of jobs")
check_place = shaped(r"system|conda|[/~$].*", "auto, system, conda or a path")


def split_architectures(entries: list[str]) -> tuple[str, ...]:
    return tuple(name for entry in entries for name in re.split(r"[; ]+", entry) if name != AUTO)


@dataclass(frozen=True, kw_only=True)
class Preflight(InEnvironment, Query):
    """Read the host, and choose versions that fit as the variable `stack`, or block the host. It changes nothing."""

    sets = ("stack",)

    goal: Goal = arg("What the playbook goes on to do.", "apex", names=("for",))
    python_version: str = arg("The environment's Python.", AUTO, variable="python_version", check=check_python)
    torch_version: str = arg("A release, or a series such as 2.5.", AUTO, variable="torch_version", check=check_torch)
    cuda_version: str = arg(
        "The CUDA that torch is built for, or `cpu`.", AUTO, variable="cuda_version", check=check_cuda
    )
    torch_source: Literal["pip", "conda"] = arg("Where torch comes from.", "pip", variable="torch_source")
    arch_list: list[str] = arg(
        "GPU architectures to compile for.", [AUTO], variable="arch_list", check=check_architectures
    )
    max_jobs: str = arg("Compilers that run at once.", AUTO, variable="max_jobs", check=check_jobs)
    cuda_toolkit: HostPath = arg("`system`, `conda` or a path.", AUTO, variable="cuda_toolkit", check=check_place)
    compiler: HostPath = arg("`system`, `conda` or the path of a g++.", AUTO, variable="compiler", check=check_place)
    accept_cuda_eula: bool = arg("Accept NVIDIA's licence for a toolkit's runfile.", False, variable="accept_cuda_eula")
    apex_ref: str = arg("A branch, tag or commit.", AUTO, variable="apex_ref")
    apex_extensions: list[str] = arg(
        "apex's build flags; `[]` is Python only.",
        DEFAULT_EXTENSIONS,
        variable="apex_extensions",
        check=check_extensions,
    )
    apex_amp: bool = arg("Ask for a ref that still has apex.amp, and train with it.", False, variable="apex_amp")

    def pins(self, env: str) -> Pins:
        def pinned(value: str) -> str | None:
            return None if value == AUTO else value.rstrip("/")

        cuda = pinned(self.cuda_version)
        return Pins(
            goal=self.goal,
            env=env,
            env_is_fixed=bool(self.env_python),
            python_version=pinned(self.python_version),
            torch_version=pinned(self.torch_version),
            cuda_version=series(cuda) if cuda and cuda != CPU else cuda,
            torch_source=self.torch_source,
            arch_list=split_architectures(self.arch_list) or None,
            max_jobs=None if self.max_jobs == AUTO else int(self.max_jobs),
            cuda_toolkit=pinned(self.cuda_toolkit),
            compiler=pinned(self.compiler),
            accept_cuda_eula=self.accept_cuda_eula,
            apex_ref=pinned(self.apex_ref),
            apex_extensions=tuple(self.apex_extensions),
            apex_amp=self.apex_amp,
        )

    def examine(self, context: Context) -> Probe[tuple[Survey, Choice]]:
        place = yield from self.place(context.account)
        pins = self.pins(place.name)
        toolkit, compiler = (path if path and "/" in path else None for path in (pins.cuda_toolkit, pins.compiler))
        found = yield from survey(
            context.account, place, gpu_stack=self.goal != "conda", toolkit=toolkit, compiler=compiler
        )
        if not found.python and (self.env_python or self.goal == "verify"):
            raise no_environment(place)
        return found, choose(found.facts, pins)

    def query(self, context: Context) -> Probe[Result]:
        found, choice = yield from self.examine(context)
        data = {"findings": [asdict(finding) for finding in choice.findings]}
        warnings = [finding.message for finding in choice.findings if finding.severity == "warn"]
        if choice.blockers:
            lines = [finding.message for finding in choice.blockers] + [finding.fix for finding in choice.blockers]
            return Result(message="\n".join(filter(None, dict.fromkeys(lines))), data=data, failed=True)
        stack = self.stack(found, choice.plan)
        message = self.summary(choice.plan, has_gpus=bool(found.facts.gpus))
        return Result(message=message, data=data | {"stack": stack}, warnings=warnings, variables={"stack": stack})

    def stack(self, found: Survey, plan: Plan) -> dict[str, Any]:
        return asdict(plan) | {
            "for": self.goal,
            "arch_list": list(plan.arch_list),
            "interpreter": found.place.interpreter,
            "apex_chosen_ref": plan.apex_ref if self.apex_ref == AUTO else None,
            "before": version_cells(found, self.goal),
        }

    def summary(self, plan: Plan, has_gpus: bool) -> str:
        cuda = plan.cuda and ("for the CPU" if plan.cuda == CPU else f"for CUDA {plan.cuda}")
        parts = {"Python": plan.python, "torch": plan.torch and f"{plan.torch} {cuda}", "nvcc from": plan.toolkit}
        parts |= {"architectures": " ".join(plan.arch_list), "apex": plan.apex_ref and plan.apex_ref[:12]}
        text = ", ".join(f"{name} {value}" for name, value in parts.items() if value)
        guessed = plan.cuda not in (None, CPU) and not has_gpus and self.goal != "verify"
        return text + "\nNo GPU was found, so what is not pinned or installed is a default." * guessed

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from provisioner.frozen import frozen
from provisioner.language.values import to_bool
from provisioner.probes.gpu import gpus_of_module, gpus_on_pci
from provisioner.probes.health import parse_health, read_gpu_jobs, read_health, read_xids
from provisioner.probes.python import read_python
from provisioner.probes.scripts import ask, source_of
from provisioner.stack import acceptance
from provisioner.stack.acceptance import Check, Limits
from provisioner.stack.versions import CPU
from provisioner.tasks.arguments import declare
from provisioner.tasks.base import Context, InputError, Probe, Query, Result, TaskError, arg, gather
from provisioner.tasks.conda.settings import InEnvironment
from provisioner.tasks.parts import Part

FATAL_XIDS = [48, 56, 57, 58, 62, 63, 64, 65, 68, 69, 73, 74, 79, 80, 81, 92, 119, 120]
SHORT_SECONDS, BURN_IN_SECONDS = 5, 180
UNDER_LOAD, BETWEEN = "checks under load", "copies and all-reduce"


def burn_in_seconds(value: str, *_: object) -> float:
    if value.replace(".", "", 1).isdigit():
        return float(value)
    if (wanted := to_bool(value)) is None:
        raise InputError(f"burn_in is true, false or a number of seconds, not '{value}'")
    return BURN_IN_SECONDS if wanted else 0


BURN_IN = declare("burn_in", "Seconds of full load; `true` is 180.", "false", burn_in_seconds)
LINK_SECONDS = declare("acceptance_link_seconds", "The time limit for copies and for an all-reduce.", 180)


def load(python: str, question: dict[str, Any], seconds: float) -> Probe[dict[str, Any]]:
    """What went wrong is under `error`."""
    try:
        return dict((yield from ask(python, source_of("provisioner.probes", "load_gpus"), question, seconds)))
    except TaskError as error:
        return {"error": error.message.splitlines()[-1]}


@frozen(kw_only=True)
class Acceptance(InEnvironment, Query):
    """Check that a server's GPUs are all there, healthy, right in what they compute, and as fast as their like."""

    needs = (Part.DRIVER, Part.PYTHON, Part.TORCH)
    runs_in_check_mode = False  # it loads every GPU, for minutes with burn_in

    expected_gpus: int | None = arg("How many GPUs the host must have.", None, variable="expected_gpus")
    burn_in: str = arg(**BURN_IN)
    baselines: dict[str, float] = arg(
        "`tflops` and `gb_per_second`, in place of the fleet's median.", {}, variable="acceptance_baselines"
    )
    below_percent: float = arg("Warn of a result this far under its like.", 5, variable="acceptance_below_percent")
    clock_percent: float = arg(
        "Warn of a clock under this share of the median.", 85, variable="acceptance_clock_percent"
    )
    corrected_errors: int = arg("Warn of this many corrected ECC errors.", 100, variable="acceptance_corrected_errors")
    degrees: float = arg("Warn this close to the slowdown temperature.", 5, variable="acceptance_degrees")
    xids: list[int] = arg("The Xid errors that fail.", FATAL_XIDS, variable="acceptance_xids")
    xid_hours: float = arg("How far back to look for them.", 2, variable="acceptance_xid_hours")
    sudo: bool = arg("Read the kernel's log through sudo, if that needs no password.", False)
    link_seconds: float = arg(**LINK_SECONDS)

    @property
    def limits(self) -> Limits:
        return Limits(self.corrected_errors, self.degrees, self.below_percent, self.clock_percent)

    def query(self, context: Context) -> Probe[Result]:
        if context.like:
            return result_of([Check("every check", "not run", "the GPUs are simulated")])
        account, place = context.account, (yield from self.place(context))
        idle, described, on_bus, jobs, python = yield from gather(
            read_health(account),
            gpus_of_module(),
            gpus_on_pci(),
            read_gpu_jobs(account),
            read_python(place.interpreter),
        )
        has_cuda = python and python.torch and python.torch.cuda != CPU
        obstacle = "this login sees no GPU" if not idle else f"{', '.join(jobs)} is using the GPUs" if jobs else ""
        if not (obstacle or has_cuda):
            obstacle = "the environment has no torch with CUDA"
        own = {"error": obstacle} if obstacle else (yield from self.measure(place.interpreter))
        samples = list(filter(None, map(parse_health, own.get("samples", ()))))
        # Afterwards, so that what the load itself caused is seen.
        last, xids = yield from gather(read_health(account), read_xids(self.xid_hours, self.sudo))
        checks = [
            *acceptance.check_counts(max(len(idle), len(described)), len(on_bus), self.expected_gpus),
            *acceptance.check_health([*samples, last], self.limits),
            acceptance.check_xids(xids, self.xids, self.xid_hours),
            *self.judge_load(own, list(context.peers.exchange(own).values()), samples, was_run=not obstacle),
        ]
        if jobs and burn_in_seconds(self.burn_in):
            checks.append(Check("burn-in", "FAILED", f"it was asked for, but {obstacle}"))
        return result_of(checks)

    def measure(self, python: str) -> Probe[dict[str, Any]]:
        seconds = burn_in_seconds(self.burn_in) or SHORT_SECONDS
        found = yield from load(python, {"between": False, "seconds": seconds}, seconds + 600)
        if len(found.get("gpus", ())) > 1:
            found["links"] = yield from load(python, {"between": True}, self.link_seconds)
        return found if found.get("gpus") or "error" in found else {"error": "torch can't use the GPUs"}

    def judge_load(
        self, own: dict[str, Any], fleet: list[dict[str, Any]], samples: list[Any], *, was_run: bool
    ) -> Iterator[Check]:
        if "error" in own:
            yield Check(UNDER_LOAD, "FAILED" if was_run else "not run", own["error"])
            return
        yield from acceptance.check_under_load(samples, self.limits)
        everyones = [gpu for host in fleet for gpu in host.get("gpus", ())]
        yield from acceptance.check_load(own["gpus"], everyones, self.baselines, self.limits)
        if seconds := burn_in_seconds(self.burn_in):
            is_right = not any(gpu["products"]["wrong"] for gpu in own["gpus"])
            yield Check("burn-in", "passed" if is_right else "FAILED", f"{seconds:g} s")
        if "links" not in own:
            yield Check(BETWEEN, "not run", "there is one GPU")
        elif error := own["links"].get("error"):
            yield Check(BETWEEN, "FAILED", acceptance.HANG if "in time" in error else error)
        else:
            yield from acceptance.check_links(own["links"], all_reduce_of_like_hosts(own, fleet), self.limits)


def all_reduce_of_like_hosts(own: dict[str, Any], fleet: list[dict[str, Any]]) -> list[float]:
    def names(host: dict[str, Any]) -> list[str]:
        return [gpu["name"] for gpu in host.get("gpus", ())]

    others = [host["links"] for host in fleet if host is not own and names(host) == names(own)]
    return [links["all_reduce"]["gb_per_second"] for links in others if "all_reduce" in links]


def result_of(checks: list[Check]) -> Result:
    counts = Counter(check.verdict for check in checks)
    lines = [f"{check.name:24} {check.verdict:8} {check.detail}".rstrip() for check in checks]
    return Result(
        message="\n".join([", ".join(f"{count} {verdict}" for verdict, count in counts.items()), *lines]),
        failed="FAILED" in counts,
        warnings=[f"{check.name}: {check.detail}" for check in checks if check.verdict == "warning"],
        data={"checks": list(map(asdict, checks))},
    )

"""Why each part of a plan is what it is."""

from provisioner.stack import toolchain
from provisioner.stack.facts import CPU
from provisioner.stack.rules.case import Case
from provisioner.stack.tables import torch_row
from provisioner.stack.versions import matches, series

# Each part of a plan, and the variable that pins it.
PINNED_BY = {"python": "python_version", "torch": "torch_version", "cuda": "cuda_version", "toolkit": "cuda_toolkit"}
PINNED_BY |= {name: name for name in ("compiler", "cudnn", "arch_list", "apex_ref", "pytorch_ref", "max_jobs")}


def why_torch(case: Case) -> str:
    if case.plan.keeps_torch:
        return "installed"
    if case.pins.goal == "source" and (case.pins.pytorch_ref or case.pins.source_version):
        return "what the source is taken to be"
    limits = {"the driver": case.facts.driver.version, "the GPUs": case.facts.gpus, "Python": case.env.python}
    return f"the newest that fits {', '.join([*(name for name, known in limits.items() if known), 'the pins'])}"


def why_cuda(case: Case) -> str:
    if case.plan.keeps_torch:
        return "that of the installed torch"
    if case.cuda == CPU:
        return "there is no CUDA for this system"
    if case.facts.gpus and any(series(kit.version) == case.cuda for kit in case.facts.toolkits or ()):
        return "the host has a toolkit for it"
    if case.cuda == torch_row(case.torch).pypi:
        return "that of plain PyPI's torch" if case.facts.gpus else "that of plain PyPI's torch, since no GPU was found"
    return "the newest build that the driver, the GPUs and the pins allow"


def why_compiler(case: Case) -> str:
    if case.plan.compiler != "conda":
        return f"the host's first that {'nvcc and torch accept' if case.plan.toolkit else 'torch accepts'}"
    return f"g++ {case.plan.gcc}, " + (
        "beside conda's nvcc" if case.plan.toolkit == "conda" else "since the host has none that fits"
    )


def why_apex_ref(case: Case) -> str:
    if case.plan.apex_ref == case.env.apex_ref:
        return "built before, and it still fits"
    newest = f"the newest for torch {case.torch}"
    return f"{newest} that has apex.amp" if case.pins.apex_amp else newest


def why_jobs(case: Case) -> str:
    each = toolchain.gib_per_job(case.pins, case.torch, case.cuda)
    return f"one for each free core, and for each {each:g} GiB of free memory"


def reasons_for(case: Case) -> dict[str, str]:
    plan, env = case.plan, case.env
    has_python = env.python and matches(env.python, plan.python or "")
    on_host = plan.toolkit not in ("conda", "runfile")
    found = {"python": "the environment's own" if has_python else "the most widely supported that fits torch"}
    if case.facts.tmp:
        found["tmp"] = f"{case.facts.tmp.path} {case.facts.tmp.fault}"
    if case.torch:
        found |= {
            "torch": why_torch(case),
            "torchvision": "installed" if plan.torchvision == env.torchvision else f"released with torch {case.torch}",
            "cuda": why_cuda(case),
            "toolkit": f"it has nvcc {case.cuda}"
            if on_host
            else f"the host has no whole {case.cuda} toolkit of its own",
            "compiler": why_compiler(case),
            "cudnn": "the host has none for this toolkit" if plan.cudnn == "conda" else "the host's own",
            "arch_list": "those of the GPUs" if case.facts.gpus else "a common one with PTX, since no GPU was found",
            "apex_ref": why_apex_ref(case),
            "pytorch_ref": "built before" if plan.pytorch_ref == env.torch_ref else "the tag of that release",
            "max_jobs": why_jobs(case),
            "packages": f"torch {case.torch} breaks with others, and does not say so",
        }
    found |= {part: f"pinned by {name}" for part, name in PINNED_BY.items() if getattr(case.pins, name)}
    return {part: reason for part, reason in found.items() if getattr(plan, part)}

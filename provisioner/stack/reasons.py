"""Why each part of a plan is what it is."""

from provisioner.stack import toolchain
from provisioner.stack.pins import pinned, variable_for
from provisioner.stack.plan import ref_key
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.tables import Torch, rows
from provisioner.stack.versions import CPU, matches, series

# Each part of a plan, and the variable that pins it.
PINNED_BY = {"python": "python_version", "torch": "torch_version", "cuda": "cuda_version", "toolkit": "cuda_toolkit"}
PINNED_BY |= {name: name for name in ("compiler", "cudnn", "arch_list", "max_jobs")}


def why_torch(candidate: Candidate) -> str:
    if candidate.plan.keeps_torch:
        return "installed"
    if (source := candidate.spec.package("torch")) and (source.ref or source.version):
        return "what the source is taken to be"
    facts = candidate.facts
    limits = {"the driver": facts.driver.version, "the GPUs": facts.gpus, "Python": candidate.env.python}
    reason = f"the newest that fits {', '.join([*(name for name, known in limits.items() if known), 'the pins'])}"
    unproven = [row.version for row in rows(Torch) if row.unproven and not candidate.row.unproven]
    return f"{reason}; {unproven[0]} and later are unproven, and need a pin" if unproven else reason


def why_cuda(candidate: Candidate) -> str:
    if candidate.plan.keeps_torch:
        return "that of the installed torch"
    if candidate.cuda == CPU and (candidate.facts.gpus or candidate.row.pypi != CPU):
        return "there is no CUDA for this system"
    if candidate.facts.gpus and any(series(kit.version) == candidate.cuda for kit in candidate.facts.toolkits or ()):
        return "the host has a toolkit for it"
    if candidate.cuda == candidate.row.pypi:
        reason = "that of plain PyPI's torch"
        return reason if candidate.facts.gpus else f"{reason}, since no GPU was found"
    return "the newest build that the driver, the GPUs and the pins allow"


def why_compiler(candidate: Candidate) -> str:
    if candidate.plan.compiler != "conda":
        return f"the host's first that {'nvcc and torch accept' if candidate.plan.toolkit else 'torch accepts'}"
    if toolchain.has_newer_glibc(candidate.facts, candidate.plan.toolkit):
        return f"g++ {candidate.plan.gcc}, since the system's C headers are too new for this nvcc"
    return f"g++ {candidate.plan.gcc}, " + (
        "beside conda's nvcc" if candidate.plan.toolkit == "conda" else "since the host has none that fits"
    )


def why_refs(candidate: Candidate) -> dict[str, str]:
    found = {}
    for package in candidate.spec.compiled:
        variable = variable_for(package, "ref") or "package_options"
        pin = f"pinned by {candidate.spec.origin_of(variable) or variable}"
        found[ref_key(package.name)] = pin if package.ref else package.hook.why_ref(candidate)
    return found


def why_jobs(candidate: Candidate) -> str:
    each = toolchain.gib_per_job(candidate.spec, candidate.torch, candidate.cuda)
    return f"one for each free core, and for each {each:g} GiB of free memory"


def reasons_for(candidate: Candidate) -> dict[str, str]:
    plan, env = candidate.plan, candidate.env
    has_python = env.python and matches(env.python, plan.python or "")
    on_host = plan.toolkit not in ("conda", "runfile")
    found = {"python": "the environment's own" if has_python else "the most widely supported that fits"}
    if candidate.facts.tmp:
        found["tmp"] = f"{candidate.facts.tmp.path} {candidate.facts.tmp.fault}"
    if candidate.torch:
        found |= {
            "torch": why_torch(candidate),
            "torchvision": "installed"
            if plan.torchvision == env.torchvision
            else f"released with torch {candidate.torch}",
            "cuda": why_cuda(candidate),
            "toolkit": f"it has nvcc {toolchain.nvcc_version(candidate.facts, plan.toolkit, candidate.cuda)}"
            if on_host
            else f"the host has no whole {candidate.cuda} toolkit of its own",
            "compiler": why_compiler(candidate),
            "cudnn": "the host has none for this toolkit" if plan.cudnn == "conda" else "the host's own",
            "arch_list": "those of the GPUs"
            if candidate.facts.gpus
            else "a common one with PTX, since no GPU was found",
            "packages": f"torch {candidate.torch} breaks with others, and does not say so",
        }
    if candidate.torch and candidate.spec.compiled:
        found |= why_refs(candidate) | {"max_jobs": why_jobs(candidate)}
    found["torch_if_needed"] = "installed only if a package needs it"
    found["toolkit_if_needed"] = "if a listed URL or folder compiles against torch"
    found["gcc_if_needed"] = "the compiler for that"
    found["cuda_if_needed"] = "that of that torch"
    for part, name in PINNED_BY.items():
        if pinned(candidate.spec, name):
            found[part] = f"pinned by {candidate.spec.origin_of(name) or name}"
    values = plan.to_json()
    return {part: reason for part, reason in found.items() if values.get(part)}

"""Running the checks in an environment, and saying what they showed."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from provisioner.probes.scripts import ask, source_of
from provisioner.remote.probe import Probe
from provisioner.remote.reads import Environment
from provisioner.stack.recipes import package_recipes

CHECK_SECONDS = 600


@dataclass
class Verdict:
    cells: dict[str, str] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def run_checks(python: str, question: dict[str, Any], environment: Environment | None = None) -> Probe[dict[str, Any]]:
    """Import the question's `modules` and `packages`, and run their kernels, with those that their recipes add."""
    recipes = {
        recipe.imports: {
            "kernels": [msgspec.structs.asdict(kernel) for kernel in recipe.kernels if kernel.check],
            "optional_modules": recipe.optional_modules,
        }
        for recipe in package_recipes()
        if recipe.imports in question["packages"]
    }
    script = source_of(__package__, "check_stack")
    return ask(python, script, question | {"recipes": recipes}, CHECK_SECONDS, environment)


def run_one_check(python: str, name: str, code: str, gpu: int) -> Probe[dict[str, Any]]:
    """Run a check like a recipe's in a process of its own. The answer has its `error`, and if the GPU was `busy`."""
    return ask(python, source_of(__package__, "check_stack"), {"only": [name, code], "gpu": gpu}, CHECK_SECONDS)


def judge_kernels(answer: dict[str, Any], verdict: Verdict, *, visible_gpus: int, has_cuda: bool) -> None:
    """Add the kernel test to a verdict. It is "passed" only if a kernel ran.

    `visible_gpus` is how many nvidia-smi shows this login.
    """
    gpus = answer["gpus"]
    failed = {index: gpu["error"] for index, gpu in enumerate(gpus) if gpu["error"] and not gpu["busy"]}
    busy, passed = sum(gpu["busy"] for gpu in gpus), sum(not gpu["error"] for gpu in gpus)
    verdict.failures += [f"the kernel test failed on GPU {index}: {error}" for index, error in failed.items()]
    verdict.failures += [
        f"the check of {name} failed on the CPU: {error}" for name, error in answer["cpu"].items() if error
    ]
    if failed:
        cell = f"FAILED on {len(failed)} of {len(gpus)} GPUs"
    elif passed:
        cell = f"passed on {passed} of {len(gpus)} GPUs ({', '.join(answer['kernels'])})"
        if busy:
            cell += f"; not run on {busy} too full for it"
    elif busy:
        cell = "not run (every GPU is too full)"
    elif has_cuda and visible_gpus:
        cell = "FAILED (torch sees no GPU)"
        verdict.failures.append(f"nvidia-smi shows GPUs, but torch can't use them: {answer['cuda_error']}")
    else:
        cell = f"not run ({'torch is CPU-only' if visible_gpus else 'no GPU'})"
    verdict.cells["kernel test"] = cell


def judge_own_torch(answer: dict[str, Any], verdict: Verdict) -> None:
    """Add to a verdict what the checks found of a torch that was built from source."""
    found = answer["own_torch"]
    verdict.cells["training step"] = "FAILED" if answer["cpu"]["training"] else "passed"
    if found["cuda"]:
        verdict.cells |= {"cuDNN": str(found["cudnn"] or "absent"), "MAGMA": "present" if found["magma"] else "absent"}
    if found["caffe2"]:
        verdict.cells["Caffe2"] = "imports" if found["caffe2"] == "imports" else "FAILED"
        if found["caffe2"] != "imports":
            verdict.failures.append(f"Caffe2 does not import: {found['caffe2']}")

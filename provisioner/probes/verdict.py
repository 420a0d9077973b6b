"""Running the checks in an environment, and saying what they showed."""

from dataclasses import dataclass, field
from typing import Any

from provisioner.probes.scripts import ask, source_of
from provisioner.remote.probe import Probe, each
from provisioner.remote.reads import Environment

CHECK_SECONDS = 600
AMP_LEVELS = ("O1", "O2")


@dataclass
class Verdict:
    cells: dict[str, str] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def run_checks(python: str, question: dict[str, Any], environment: Environment | None = None) -> Probe[dict[str, Any]]:
    return ask(python, source_of(__package__, "check_stack"), question, CHECK_SECONDS, environment)


def judge_kernels(answer: dict[str, Any], verdict: Verdict, *, visible_gpus: int, has_cuda: bool) -> None:
    """`visible_gpus` is what nvidia-smi shows this login. With no kernel run, the word is never "passed"."""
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


def judge_amp(python: str, answer: dict[str, Any], verdict: Verdict, *, wanted: bool) -> Probe[None]:
    error = answer["amp_error"]
    free = [index for index, gpu in enumerate(answer["gpus"]) if not gpu["error"]]
    if error:
        absent = "No module named 'apex.amp'" in error
        verdict.cells["apex.amp"] = "absent (-e apex_amp=true gets it)" if absent else "there, but it does not import"
        if wanted:
            verdict.failures.append(f"apex_amp is set, but apex.amp does not import: {error}")
    elif not (wanted and free):
        verdict.cells["apex.amp"] = "present; training not run (no free GPU)" if wanted else "present"
    else:
        # Each in a process of its own, since O1 patches torch for good.
        results = yield from each(run_checks(python, {"amp_level": level, "gpu": free[0]}) for level in AMP_LEVELS)
        errors = {level: result["error"] for level, result in zip(AMP_LEVELS, results, strict=True) if result["error"]}
        if errors and all(result["busy"] for result in results if result["error"]):
            verdict.cells["apex.amp"] = "present; training not run (no free GPU)"
        else:
            verdict.cells["apex.amp"] = "FAILED to train" if errors else f"trained at {' and '.join(AMP_LEVELS)}"
            verdict.failures += [f"apex.amp failed at {level}: {error}" for level, error in errors.items()]


def judge_own_torch(answer: dict[str, Any], verdict: Verdict) -> None:
    """Of a torch that was built from source."""
    found = answer["own_torch"]
    verdict.cells["training step"] = "FAILED" if answer["cpu"]["training"] else "passed"
    if found["cuda"]:
        verdict.cells |= {"cuDNN": str(found["cudnn"] or "absent"), "MAGMA": "present" if found["magma"] else "absent"}
    if found["caffe2"]:
        verdict.cells["Caffe2"] = "imports" if found["caffe2"] == "imports" else "FAILED"
        if found["caffe2"] != "imports":
            verdict.failures.append(f"Caffe2 does not import: {found['caffe2']}")

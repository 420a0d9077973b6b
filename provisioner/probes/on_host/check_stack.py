"""Imports what was built, and runs its kernels on each GPU against torch's own results."""

import glob
import importlib
import importlib.machinery
import json
import os
import signal
import sys
from typing import Any, Callable


def watch() -> int:
    """Goes on in a child, and returns a pipe on which it notes each step. If it crashes, the parent names the last."""
    steps, notes = os.pipe()
    child = os.fork()
    if not child:
        return notes
    os.close(notes)
    step = ""
    with open(steps) as lines:
        for line in lines:
            step = line.strip()
            if step == "exiting":  # a process that it started may hold the pipe open
                break
    status = os.waitpid(child, 0)[1]
    if step == "exiting":
        sys.exit(0)
    if os.WIFSIGNALED(status):
        sys.exit("{} crashed Python with {}".format(step, signal.Signals(os.WTERMSIG(status)).name))
    sys.exit("{} ended Python with exit status {}".format(step, os.WEXITSTATUS(status)))


NOTES = watch()
under_way = ["the check"]


def during(step: str, work: "Callable[..., Any]", *arguments: Any) -> Any:
    under_way.append(step)
    os.write(NOTES, (step + "\n").encode())
    try:
        return work(*arguments)
    finally:
        under_way.pop()
        os.write(NOTES, (under_way[-1] + "\n").encode())


def note_loads(method: str) -> None:
    """Make the load of each compiled module a step, so that the crash of one is not laid on another."""
    loader = importlib.machinery.ExtensionFileLoader
    original = getattr(loader, method)
    setattr(loader, method, lambda self, given: during("importing " + self.name, original, self, given))


note_loads("create_module")
note_loads("exec_module")
# First: the compiled modules need its libraries.
torch = during("importing torch", importlib.import_module, "torch")

# Somebody else's job is using the GPU, which is no fault of the install.
BUSY = ("out of memory", "busy or unavailable", "CUBLAS_STATUS_ALLOC_FAILED", "CUBLAS_STATUS_NOT_INITIALIZED")


def agree(name: str, found: Any, wanted: Any, tolerance: "float | None" = None) -> None:
    """A tolerance that is given is a share of the largest wanted value, as suits numbers of low precision."""
    if found.shape != wanted.shape:
        raise AssertionError("{} has the shape {}, and torch's result {}".format(name, found.shape, wanted.shape))
    found, wanted = found.detach().double().cpu(), wanted.detach().double().cpu()
    error = (found - wanted).abs().max().item()
    if not error < (tolerance * wanted.abs().max().item() if tolerance else 1e-4):
        raise AssertionError("{} differs from torch's result by {:.3g}".format(name, error))


def matrix_product(device: str) -> None:
    left, right = torch.randn(64, 64).double(), torch.randn(64, 64).double()
    agree("a matrix product", (left.to(device) @ right.to(device)).tanh(), (left @ right).tanh())


def check_from(name: str, code: str) -> "Callable[[str], None]":
    """The function that runs a recipe's check on a device."""
    return lambda device: exec(compile(code, name, "exec"), {"torch": torch, "agree": agree, "device": device})


def attempt(step: str, work: "Callable[..., object]", *arguments: Any) -> "str | None":
    """Do the work, and return what went wrong, if anything."""
    try:
        during(step, work, *arguments)
    except (Exception, SystemExit) as error:
        return "{}: {}".format(type(error).__name__, error).strip()
    return None


def try_import(name: str) -> "str | None":
    return attempt("importing " + name, importlib.import_module, name)


def on_gpu(index: int, checks: "dict[str, Callable[[str], None]]") -> "dict[str, Any]":
    def work() -> None:
        torch.cuda.set_device(index)
        for name, check in checks.items():
            during("the check of {} on GPU {}".format(name, index), check, "cuda:{}".format(index))
        torch.cuda.synchronize()

    error = attempt("using GPU {}".format(index), work)
    return {"error": error, "busy": any(sign in (error or "") for sign in BUSY)}


def use_torchvision() -> None:
    import torchvision

    torchvision.ops.nms(torch.tensor([[0.0, 0.0, 1.0, 1.0]]), torch.tensor([1.0]), 0.5)


def train_a_step(device: str) -> None:
    model, inputs = torch.nn.Linear(8, 1).to(device), torch.randn(32, 8).to(device)
    optimizer, losses = torch.optim.SGD(model.parameters(), lr=0.05), []
    for _ in range(2):
        optimizer.zero_grad()
        losses.append((model(inputs) - 1).pow(2).mean())
        losses[-1].backward()
        optimizer.step()
    if not losses[1].item() < losses[0].item():
        raise AssertionError("the loss did not fall")


def describe_own_torch() -> "dict[str, Any]":
    """What a source build may have left out in silence."""
    site = os.path.dirname(os.path.dirname(torch.__file__))
    has_caffe2 = bool(glob.glob(glob.escape(site) + "/caffe2/python/caffe2_pybind11_state*"))
    return {
        "cuda": torch.version.cuda,
        "cudnn": torch.backends.cudnn.version() if torch.version.cuda else None,
        "magma": bool(getattr(torch._C, "_has_magma", getattr(torch.cuda, "has_magma", False))),
        "caffe2": (try_import("caffe2.python.core") or "imports") if has_caffe2 else None,
    }


def check_stack(question: "dict[str, Any]") -> "dict[str, Any]":
    errors = {name: try_import(name) for name in question["packages"] + question["modules"]}
    imported = [name for name, error in errors.items() if not error]
    checks = {"torch": matrix_product}  # type: dict[str, Callable[[str], None]]
    recipes = [recipe for package, recipe in question["recipes"].items() if package in imported]
    kernels = [kernel for recipe in recipes for kernel in recipe["kernels"] if kernel["module"] in imported]
    checks.update((kernel["name"], check_from(kernel["name"], kernel["check"])) for kernel in kernels)
    own = {
        name: sys.modules[name].provision_check for name in imported if hasattr(sys.modules[name], "provision_check")
    }
    if question["own_torch"]:
        own["training"] = train_a_step
    checks.update(own)
    own.update((kernel["name"], checks[kernel["name"]]) for kernel in kernels if kernel["on_cpu"])
    sees_no_gpu = torch.version.cuda and not torch.cuda.device_count()
    return {
        "imports": errors,
        "own_torch": describe_own_torch() if question["own_torch"] else None,
        "cpu": {name: attempt("the check of {} on the CPU".format(name), check, "cpu") for name, check in own.items()},
        "kernels": list(checks),
        "gpus": [on_gpu(index, checks) for index in range(torch.cuda.device_count())],
        "cuda_error": attempt("starting CUDA", torch.cuda.init) if sees_no_gpu else None,
        "optional_imports": {name: try_import(name) for recipe in recipes for name in recipe["optional_modules"]},
        "torchvision_error": attempt("the check of torchvision", use_torchvision) if question["torchvision"] else None,
    }


def main() -> None:
    question = json.loads(sys.argv[1])
    torch.manual_seed(0)
    if "only" in question:
        name, code = question["only"]
        answer = on_gpu(question["gpu"], {name: check_from(name, code)})
    else:
        answer = check_stack(question)
    print("\n" + sys.argv[2] + json.dumps(answer), flush=True)
    os.write(NOTES, b"exiting\n")


main()

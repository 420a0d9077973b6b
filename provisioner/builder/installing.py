"""Trying a wheel beside what is installed, and only then putting it in its place."""

import json

from provisioner.builder.overlay import Overlay
from provisioner.builder.pip import parse_requirement, pip_argv, pip_environment, unmet
from provisioner.builder.wheel import Build
from provisioner.builder.wheel_file import WheelFile
from provisioner.errors import TaskError
from provisioner.probes.python import Python
from provisioner.probes.scripts import source_of
from provisioner.probes.verdict import Verdict, judge_kernels, run_checks
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job, JobFailed
from provisioner.stack.diagnosis import diagnose

INSTALL_FILE = ("install", "--no-deps", "--no-index")


class FailedChecks(TaskError):
    def __init__(self, name: str, faults: list[str]) -> None:
        found = diagnose(said := "\n".join(faults))
        message = f"the new {name} failed its checks, so what was installed stays:\n{said}"
        super().__init__(message, fix=f"{found.cause} {found.fix}".strip())
        self.is_hosts_fault = found.local or all("on GPU" in fault for fault in faults)


def missing_requirements(build: Build, python: Python, wheel: WheelFile) -> list[str]:
    declared = [text for text in wheel.requirements if (found := parse_requirement(text)) and found.name != "torch"]
    return unmet([*declared, *build.recipe.undeclared_requirements], python)


def run_job(build: Build, host: Host, verb: str, step: list[str]) -> None:
    job = Job.named(build.account, verb, build.python.path, build.fingerprint)
    what = f"the {verb} of {build.recipe.name}"
    job.complete(host, what, [step], pip_environment(build.network), build.python.prefix)


def faults_of(build: Build, host: Host, wheel: WheelFile, python_path: str) -> list[str]:
    modules, own_torch = wheel.receipt["modules"], not build.recipe.needs_torch
    packages = [] if own_torch else wheel.receipt["packages"]
    question = {"modules": modules, "packages": packages, "torchvision": False, "own_torch": own_torch}
    # This is part of a change, so it may leave bytecode, which saves each later check seconds.
    environment = {"PYTHONPATH": python_path, "PYTHONDONTWRITEBYTECODE": None}
    try:
        answer = host.read(run_checks(build.python.path, question, environment))
    except TaskError as crash:
        return [crash.message]
    needed = (*modules, build.recipe.name)
    verdict = Verdict(
        failures=[
            f"{name} does not import: {answer['imports'][name]}" for name in needed if answer["imports"].get(name)
        ]
    )
    judge_kernels(answer, verdict, visible_gpus=0, has_cuda=build.recipe.uses_cuda)
    asked = {"cuda": build.recipe.uses_cuda, "cudnn": build.setting.toolchain.cudnn_library}
    lacking = [name for name, wanted in asked.items() if own_torch and wanted and not answer["own_torch"][name]]
    return verdict.failures + [f"it was built without {name}" for name in lacking]


def try_wheel(build: Build, host: Host, wheel: WheelFile, path: str) -> list[str]:
    """Check it, with the dependencies that the environment lacks, in a folder of its own. Returns pins of those.

    The environment is not touched, so the old install works all the while, and stays if this one fails.
    """
    host.progress("checking the wheel")
    python, folder = build.python, f"{build.work}/trial-{build.job.name}"
    overlay, unpacked = Overlay(python, f"{folder}/dependencies"), f"{folder}/wheel"
    host.remove(folder)
    try:
        pins = []
        if missing := missing_requirements(build, python, wheel):
            overlay.install(host, missing, build.network)
            pins = host.read(overlay.pins())
        run_job(build, host, "trial", pip_argv(python, *INSTALL_FILE, "--no-compile", "--target", unpacked, path))
        faults = faults_of(build, host, wheel, f"{unpacked}:{overlay.packages}")
    except JobFailed:
        host.remove(folder)
        raise
    host.remove(folder)
    if faults:
        raise FailedChecks(build.recipe.name, faults)
    return pins


def install_wheel(build: Build, host: Host, wheel: WheelFile, path: str, dependencies: list[str]) -> None:
    """The wheel and the dependencies that it was tried with are installed together, or not at all."""
    python = build.python
    commands = [pip_argv(python, "install", "--no-deps", *dependencies)] if dependencies else []
    # pip would skip a wheel whose version is installed, and many projects have one version for all their commits.
    commands.append(pip_argv(python, *INSTALL_FILE, "--force-reinstall", path))
    names = [wheel.distribution, *(pin.partition("=")[0] for pin in dependencies)]
    order = json.dumps({"commands": commands, "names": names, "wheel": path})
    run_job(build, host, "install", [python.path, "-c", source_of(__package__, "all_or_nothing"), order])
    host.remove(build.work)

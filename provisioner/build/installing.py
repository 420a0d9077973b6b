"""Trying a wheel beside what is installed, and only then putting it in its place."""

from provisioner.build.pip import install_beside_torch, parse_requirement, pip_argv, pip_environment, unmet
from provisioner.build.wheel import Build
from provisioner.build.wheel_file import WheelFile
from provisioner.errors import TaskError
from provisioner.probes.python import read_python
from provisioner.probes.verdict import Verdict, judge_kernels, run_checks
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job
from provisioner.stack.diagnosis import diagnose


class FailedChecks(TaskError):
    def __init__(self, name: str, faults: list[str]) -> None:
        found = diagnose(said := "\n".join(faults))
        message = f"the new {name} failed its checks, so what was installed stays:\n{said}"
        super().__init__(message, fix=f"{found.cause} {found.fix}".strip())
        self.is_hosts_fault = found.local or all("on GPU" in fault for fault in faults)


def install_requirements(build: Build, host: Host, wheel: WheelFile) -> None:
    wanted = [text for text in wheel.requirements if (found := parse_requirement(text)) and found.name != "torch"]
    if wanted and (missing := unmet(wanted, host.read(read_python(build.python.path)) or build.python)):
        install_beside_torch(host, build.python, missing, build.network)


def run_pip(build: Build, host: Host, verb: str, *arguments: str) -> None:
    step = pip_argv(build.python, "install", "--no-deps", "--no-index", *arguments)
    job = Job.named(build.account, verb, build.python.path, build.fingerprint)
    job.complete(
        host, f"the {verb} of {build.recipe.name}", [step], pip_environment(build.network), build.python.prefix
    )


def faults_of(build: Build, host: Host, wheel: WheelFile, folder: str) -> list[str]:
    modules, own_torch = wheel.receipt["modules"], not build.recipe.needs_torch
    packages = [] if own_torch else wheel.receipt["packages"]
    question = {"modules": modules, "packages": packages, "torchvision": False, "own_torch": own_torch}
    # This is part of a change, so it may leave bytecode, which saves each later check seconds.
    environment = {"PYTHONPATH": folder, "PYTHONDONTWRITEBYTECODE": None}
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


def try_wheel(build: Build, host: Host, wheel: WheelFile, path: str) -> None:
    """In a folder of its own, so the old install works all the while, and stays if this one fails."""
    host.progress("checking the wheel")
    install_requirements(build, host, wheel)
    folder = f"{build.work}/trial-{build.job.name}"
    host.remove(folder)
    run_pip(build, host, "trial", "--no-compile", "--target", folder, path)
    faults = faults_of(build, host, wheel, folder)
    host.remove(folder)
    if faults:
        raise FailedChecks(build.recipe.name, faults)


def install_wheel(build: Build, host: Host, wheel: WheelFile, path: str) -> None:
    """If pip fails halfway, it puts the old files back itself."""
    install_requirements(build, host, wheel)
    # pip would skip a wheel whose version is installed, and every apex calls itself 0.1.
    run_pip(build, host, "install", "--force-reinstall", path)
    host.remove(build.work)

"""The CUDA that a file asks its torch to be built for."""

import re

from provisioner.env_files.contents import Contents
from provisioner.env_files.linux import holds_on_linux
from provisioner.env_files.model import Pin
from provisioner.env_files.torch_indexes import TorchIndex
from provisioner.env_files.torch_lines import TorchLine
from provisioner.errors import InputError
from provisioner.stack.versions import numbers

RUNTIME = re.compile(r"nvidia-cuda-runtime(-cu\d+)?")


def cuda_pin(lines: list[TorchLine], source: str, indexes: list[TorchIndex], contents: Contents) -> Pin | None:
    """The surest sign of it. torch's own label or build string comes first."""
    labelled = [line for line in lines if line.cuda and (line.source == "conda") == (source == "conda")]
    own = [line for line in labelled if line.name == "torch"]
    if len({line.cuda for line in own}) > 1:
        refuse_two_builds([line for line in own if not line.is_conditional], contents)
        return None
    ordered = own + [line for line in labelled if line.name != "torch"]
    signs = [Pin(line.cuda or "", str(line.position)) for line in ordered]
    if source == "conda":
        signs += conda_switches(contents)
    else:
        # Among several indexes, pip takes the build with the highest label.
        ranked = sorted(indexes, key=lambda each: () if each.cuda == "cpu" else numbers(each.cuda), reverse=True)
        signs += [Pin(each.cuda, str(each.index.position)) for each in ranked]
    if not signs:
        return conda_toolkit(contents) if source == "conda" else frozen_runtime(contents)
    for other in dict.fromkeys(signs):
        if other.value != signs[0].value:
            taken = f"torch is taken for {spoken(signs[0].value)}, as {signs[0].where} says"
            contents.warn(other.where, f"this line is for {spoken(other.value)}, but {taken}")
    return signs[0]


def spoken(cuda: str | None) -> str:
    return "the CPU" if cuda == "cpu" else f"CUDA {cuda}"


def refuse_two_builds(lines: list[TorchLine], contents: Contents) -> None:
    for line in lines:
        if line.cuda != lines[0].cuda:
            message = (
                f"this asks for torch for {spoken(line.cuda)}, and {lines[0].position} for {spoken(lines[0].cuda)}"
            )
            contents.problems.errors.append(InputError(message, fix="Remove one of them.", position=line.position))


def cuda_series(version: str) -> str | None:
    """The "12.1" of `12.1.*` or `==12.1.105`. None for a range."""
    match = re.fullmatch(r"(?:==)?(\d+\.\d+)(?:\.[\d.*]+)?", version)
    return match[1] if match else None


def conda_switches(contents: Contents) -> list[Pin]:
    """What the packages say that exist to choose a build of conda's pytorch."""
    cpu, gpu = [], []
    for package in contents.conda:
        if package.name == "cpuonly" or (package.name == "pytorch-mutex" and package.build == "cpu"):
            cpu.append(Pin("cpu", str(package.position)))
        elif package.name == "pytorch-cuda" and (cuda := cuda_series(package.version)):
            gpu.append(Pin(cuda, str(package.position)))
    return cpu + gpu  # with both, conda installs the build for the CPU


def conda_toolkit(contents: Contents) -> Pin | None:
    for package in contents.conda:
        if package.name in ("cudatoolkit", "cuda-version") and (cuda := cuda_series(package.version)):
            return Pin(cuda, str(package.position))
    return None


def frozen_runtime(contents: Contents) -> Pin | None:
    """The CUDA runtime that a freeze pins. If it has several, nothing tells which is torch's."""
    pins = {}
    for package in contents.pip:
        cuda = cuda_series(str(package.specifier))
        if cuda and RUNTIME.fullmatch(package.name) and holds_on_linux(package.marker) is not False:
            pins[cuda] = Pin(cuda, str(package.position))
    return next(iter(pins.values())) if len(pins) == 1 else None

"""The pins of Python, torch and CUDA that are written in a file or in `pip_packages`, and not in their variables."""

import re
from dataclasses import replace
from typing import Any

from provisioner.env_files.model import EnvFile, Pin
from provisioner.errors import InputError
from provisioner.stack.candidates import pythons_in
from provisioner.stack.pins import RANGES
from provisioner.stack.ranges import in_range, intersection, narrowed, versions_named
from provisioner.stack.spec import Spec
from provisioner.stack.tables import Torch, rows
from provisioner.stack.versions import CPU, series
from provisioner.stack.wanted import Listed
from provisioner.tasks.gpu.listed_packages import name_of, requirement_of

LOCAL_LABEL = re.compile(r"\+([\w.]+)")


def contradiction(pin: Pin, asked: str, other: str) -> InputError:
    return InputError(f"{pin.where} asks for {asked}, but {other}", fix="Edit that line, or drop the other pin.")


def has_torch_in(specifiers: str) -> bool:
    known = (release for row in rows(Torch) for release in row.releases)
    return any(in_range(version, specifiers) for version in (*known, *versions_named(specifiers)))


def with_range(spec: Spec, variable: str, pin: Pin) -> Spec:
    """The spec with its range of Python or torch cut down to a pin's."""
    if not pin.value:
        return spec
    asked, version = variable.removesuffix("_version") + pin.value, getattr(spec, variable)
    if version and not narrowed(version, pin.value):
        raise contradiction(pin, asked, f"{variable} is {version}")
    earlier, origin = getattr(spec, RANGES[variable]), spec.origin_of(variable)
    both = intersection(earlier, pin.value)
    if variable == "python_version" and not pythons_in(both):
        raise InputError(f"{pin.where} asks for {asked}, but there is no such Python")
    if earlier and not has_torch_in(both):
        raise contradiction(pin, asked, f"{origin} asks for torch{earlier}")
    where = " and ".join(dict.fromkeys(filter(None, [origin, pin.where])))
    fields: dict[str, Any] = {RANGES[variable]: both}
    return replace(spec, **fields, origins=tuple((dict(spec.origins) | {variable: where}).items()))


def with_cuda(spec: Spec, pin: Pin) -> Spec:
    cuda = CPU if pin.value == CPU else series(pin.value)
    if spec.cuda_version not in (None, cuda):
        origin = spec.origin_of("cuda_version")
        other = f"{origin} asks for {spec.cuda_version}" if origin else f"cuda_version is {spec.cuda_version}"
        raise contradiction(pin, "a CPU-only torch" if cuda == CPU else f"CUDA {cuda}", other)
    origins = {"cuda_version": pin.where} | dict(spec.origins)
    return replace(spec, cuda_version=cuda, origins=tuple(origins.items()))


def with_file_pins(spec: Spec, file: EnvFile) -> Spec:
    if file.python:
        spec = with_range(spec, "python_version", file.python)
    if file.torch:
        spec = replace(with_range(spec, "torch_version", file.torch), torch="needed")
    return with_cuda(spec, file.cuda) if file.cuda else spec


def torch_range_for(torchvision: str) -> str:
    """The range of torch whose own torchvision is in this range. Empty if the tables can't tell."""
    pairs = [pair for row in rows(Torch) for pair in row.releases.items()]
    fitting = [torch for torch, vision in pairs if in_range(vision, torchvision)]
    if not (torchvision and fitting):
        return ""
    if in_range("999", torchvision):  # it has no upper limit
        return f">={fitting[0]}"
    return f"=={fitting[0]}" if len(fitting) == 1 else f">={fitting[0]},<={fitting[-1]}"


def with_listed_torch(spec: Spec, listed: Listed) -> Spec:
    """The spec as it is steered by one requirement, if that is for torch or torchvision."""
    name, requirement = name_of(listed), requirement_of(listed)
    if name not in ("torch", "torchvision") or not requirement or requirement.marker or requirement.url:
        return spec
    written = str(requirement.specifier)
    specifiers = LOCAL_LABEL.sub("", written).replace("===", "==")
    pin = Pin(specifiers if name == "torch" else torch_range_for(specifiers), listed.where)
    if pin.value != spec.torch_range:
        spec = with_range(spec, "torch_version", pin)
    if build := re.search(r"\+(?:cpu|cu(\d+)(\d))\b", written):
        spec = with_cuda(spec, Pin(f"{build[1]}.{build[2]}" if build[1] else CPU, listed.where))
    return replace(spec, torch="needed")

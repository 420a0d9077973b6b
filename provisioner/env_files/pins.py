"""From what a reader found to an EnvFile: the pins, and the lists as the solvers get them."""

from pathlib import Path

from provisioner.env_files.contents import Contents
from provisioner.env_files.freeze import repair_freeze, warn_of_lost_sources, warn_of_other_systems
from provisioner.env_files.model import EnvFile, Pin
from provisioner.env_files.torch_cuda import cuda_pin
from provisioner.env_files.torch_indexes import sort_indexes, wanted_indexes
from provisioner.env_files.torch_lines import TorchLine, conda_version, torch_lines, without_label
from provisioner.env_files.torch_version import torch_pin
from provisioner.stack.wanted import Listed, Wanted


def env_file_of(path: Path, contents: Contents) -> EnvFile:
    """Raises the faults that the reader collected, together with those between the lines."""
    repair_freeze(contents)
    warn_of_lost_sources(contents)
    warn_of_other_systems(contents)
    python = contents.requires_python or conda_python(contents)
    lines = torch_lines(contents)
    indexes = sort_indexes(contents)
    source = torch_source(lines)
    torch = cuda = None
    if source:
        torch = torch_pin(lines, contents)
        cuda = cuda_pin(lines, source, indexes.torch, contents)
        if indexes.is_nightly and source == "pip":
            torch = Pin("", torch.where)
    index_urls = [each.url for each in indexes.torch if each.url and (not cuda or cuda.value == each.cuda)]
    contents.problems.raise_any()
    if not contents.conda and not contents.pip:
        contents.warn(f"{path.name}:1", "this file lists no packages")
    wanted = Wanted(
        conda=tuple(Listed(package.text, str(package.position)) for package in contents.conda),
        channels=tuple(contents.channels),
        python=tuple(without_label(package).listed for package in contents.pip),
        constraints=tuple(without_label(package).listed for package in contents.constraints),
        indexes=wanted_indexes(indexes.others, contents.index_options),
        variables=tuple(contents.variables.items()),
    )
    return EnvFile(
        path=path,
        name=contents.name,
        python=python,
        torch=torch,
        cuda=cuda,
        torch_source=source,
        torch_index_url=index_urls[0] if index_urls else None,
        wanted=wanted,
        warnings=tuple(dict.fromkeys(contents.warnings)),
    )


def conda_python(contents: Contents) -> Pin | None:
    """The version that conda's `python` lines ask for together."""
    pins = []
    for package in contents.conda:
        if package.name == "python" and (version := conda_version(package, contents)):
            pins.append(Pin(version, str(package.position)))
    if not pins:
        return None
    return Pin(",".join(dict.fromkeys(pin.value for pin in pins)), pins[0].where)


def torch_source(lines: list[TorchLine]) -> str | None:
    """The list that torch comes from. pip leaves conda's torch in place, unless it is asked for a certain build."""
    listed = [line for line in lines if line.source != "constraint"]
    deciding = [line for line in listed if line.name == "torch"] or listed
    if not deciding:
        return None
    if any(line.source == "pip" and line.cuda for line in deciding):
        return "pip"
    return "conda" if any(line.source == "conda" for line in deciding) else "pip"

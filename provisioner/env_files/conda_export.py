"""The text files that `conda list --export` and `conda list --explicit` write."""

import re

from provisioner.env_files.conda_spec import parse_conda_spec
from provisioner.env_files.contents import Contents
from provisioner.env_files.pip_syntax import logical_lines
from provisioner.env_files.requirement import from_index
from provisioner.env_files.text_file import TextFile
from provisioner.errors import InputError, Position

EXPORTED = re.compile(r"([\w.-]+)=([^=\s]+)=([^=\s]+)")


def is_conda_export(file: TextFile) -> bool:
    """Whether it has conda's header, or only lines of the form name=version=build."""
    if file.search(r"^\s*@EXPLICIT|^# \$ conda create .*--file"):
        return True
    lines = [line for _, line in logical_lines(file.text)]
    return bool(lines) and all(map(EXPORTED.fullmatch, lines))


def read_conda_export(file: TextFile, contents: Contents) -> None:
    if explicit := file.search(r"^[ \t]*@EXPLICIT"):
        fix = "In the environment that it describes, run `conda env export > environment.yml`, and name that file."
        message = "this list from `conda list --explicit` is for installing without a solver, which is not supported"
        raise InputError(message, fix=fix, position=explicit)
    for number, line in logical_lines(file.text):
        with contents.problems.collect(file.at(number)):
            add_line(line, file.at(number), contents)
    message = "this list of conda's names no channels, so its packages must be in those of conda_channels."
    contents.warn(file.at(1), f"{message} `conda env export` writes the channels too.")


def add_line(line: str, position: Position, contents: Contents) -> None:
    exported = EXPORTED.fullmatch(line)
    if exported and exported[3] == "pypi_0":
        contents.pip.append(from_index(f"{exported[1]}=={exported[2]}", position))
    elif exported and exported[3] == "dev_0":
        contents.warn(position, f"{exported[1]} is left out, since it was installed from a folder that is not named")
    else:
        contents.conda.append(parse_conda_spec(line, position))

"""conda's environment.yml."""

import re
from typing import Any

from provisioner.env_files.conda_spec import parse_conda_spec
from provisioner.env_files.contents import Contents
from provisioner.env_files.linux import selector_in_comment, selects_linux
from provisioner.env_files.pip_syntax import logical_lines
from provisioner.env_files.requirements_txt import PipLines
from provisioner.env_files.text_file import TextFile
from provisioner.errors import InputError, Position, did_you_mean
from provisioner.language.values import FileMapping, as_list, as_mapping, kind_of
from provisioner.language.yaml_values import parse_yaml


def read_environment_yml(file: TextFile, contents: Contents) -> None:
    document = as_mapping(parse_yaml(file.text, file.lines, str), "an environment file", file.at(1))
    if "metadata" in document and "package" in document:
        fix = "Name the environment.yml that it was made from, or write one with `conda-lock render --kind env`."
        raise InputError("this is conda-lock's own file, which is not read", fix=fix, position=document.position)
    if "dependencies" not in document:
        fix = "An environment.yml lists its packages under that key, at the start of a line."
        raise InputError("this file has no `dependencies:`", fix=fix, position=document.position)
    for key, value in document.items():
        position = document.where(key) or file.at(1)
        with contents.problems.collect(position):
            if key == "name":
                read_name(value, position, contents)
            elif key == "channels":
                read_channels(value, position, contents)
            elif key == "dependencies":
                read_dependencies(value, position, file, contents)
            elif key == "variables":
                read_variables(value, position, contents)
            elif key == "pip":
                contents.warn(position, "'pip' is ignored here, as conda ignores it. Write `- pip:` in dependencies.")
            elif key != "prefix":
                hint = did_you_mean(key, ("name", "channels", "variables"))
                contents.warn(position, f"the key '{key}' is ignored. {hint}".strip())


def as_text(value: Any, what: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        fix = "Check its indentation. Text with a colon and a space in it needs quotes."
        raise InputError(f"{what} must be text, not {kind_of(value)}", fix=fix)
    return f"{value}".strip()


def is_selected(position: Position) -> bool:
    """Whether a line is for Linux, by the selector in its comment."""
    selector = selector_in_comment(position.text)
    return selector is None or selects_linux(selector)


def read_name(value: Any, position: Position, contents: Contents) -> None:
    name = "" if value is None else as_text(value, "the name")
    if re.search(r"[/\\\s:#]", name):
        contents.warn(position, "this name is ignored, since conda allows no slash, space, colon or # in one")
    elif name not in ("", "base", "root"):
        contents.name = name


def read_channels(value: Any, position: Position, contents: Contents) -> None:
    for item, line in as_list(value, "channels", position).located():
        with contents.problems.collect(line):
            channel = as_text(item, "a channel")
            if not re.fullmatch(r"\S+", channel):
                raise InputError("this is not one channel", fix="Write one on each line, all indented alike.")
            if channel != "nodefaults" and is_selected(line):
                contents.channels.append(channel)


def read_variables(value: Any, position: Position, contents: Contents) -> None:
    variables = as_mapping(value, "variables", position)
    for name, item in variables.items():
        line = variables.where(name) or position
        with contents.problems.collect(line):
            if not re.fullmatch(r"[A-Za-z_]\w*", str(name), re.ASCII):
                raise InputError(f"'{name}' can't name a variable", fix="Use letters, digits and underscores.")
            # The variable gets the word that is written, and YAML has several for true and for false.
            if isinstance(item, bool) and (word := re.search(rf"\b{name}\W+(\w+)", line.text)):
                item = word[1]
            contents.variables[str(name)] = "" if item is None else as_text(item, f"the value of {name}")


def read_dependencies(value: Any, position: Position, file: TextFile, contents: Contents) -> None:
    for item, line in as_list(value, "dependencies", position).located():
        with contents.problems.collect(line):
            if item is None or not is_selected(line):
                continue
            if isinstance(item, FileMapping):
                read_section(item, line, file, contents)
            else:
                contents.conda.append(parse_conda_spec(as_text(item, "a package"), line))


def read_section(section: FileMapping, position: Position, file: TextFile, contents: Contents) -> None:
    """Read a mapping among the dependencies: `pip:`, or micromamba's `sel(linux):`."""
    for key, value in section.items():
        if key == "pip":
            read_pip_list(value, position, file, contents)
        elif selector := re.fullmatch(r"sel\((.*)\)", str(key)):
            if selects_linux(selector[1]):
                contents.conda.append(parse_conda_spec(as_text(value, "a package"), position))
        else:
            fix = "Only `pip:` starts a list here. Write a package like `numpy=1.26` or `conda-forge::numpy`."
            raise InputError("this is a mapping, and not a package", fix=fix)


def read_pip_list(value: Any, position: Position, file: TextFile, contents: Contents) -> None:
    if value is None:
        contents.warn(position, "the pip list is empty. Lines that are not indented below it are conda's packages.")
    reader = PipLines(file, contents)
    for item, line in as_list(value, "pip", position).located():
        with contents.problems.collect(line):
            if item is not None and is_selected(line):
                for _, text in logical_lines(as_text(item, "a requirement")):
                    reader.read_line(text, line)

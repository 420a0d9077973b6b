"""What a command line asks of pip, with the requirements and constraints files that it leads to."""

import argparse
import posixpath
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from provisioner.env_files.pip_syntax import URL, encoding_of, logical_lines, split_options
from provisioner.environments.requirements import Asked, location_of, parse_asked
from provisioner.errors import InputError, Missing, TaskError
from provisioner.remote.probe import Probe, each
from provisioner.remote.reads import Read

# Those of pip's options that take no value, so that a name may follow them. --pre must not pass for --prefix.
OTHER_FLAGS = (
    *("--pre", "--user", "--no-index", "--no-cache-dir", "--no-build-isolation", "--force-reinstall"),
    *("--ignore-installed", "--break-system-packages", "--prefer-binary", "--quiet", "--verbose"),
)


@dataclass
class Options:
    """Those of pip's options that say what is to be installed, and where."""

    names: list[str] = field(default_factory=list)
    requirement: list[str] = field(default_factory=list)
    constraint: list[str] = field(default_factory=list)
    editable: list[str] = field(default_factory=list)
    target: str = ""
    prefix: str = ""
    root: str = ""
    upgrade: bool = False
    no_deps: bool = False


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> None:  # type: ignore[override]
        raise ValueError(message)


@cache
def option_parser() -> Parser:
    parser = Parser(add_help=False)
    for short, long in (("-r", "--requirement"), ("-c", "--constraint"), ("-e", "--editable")):
        parser.add_argument(short, long, action="append")
    parser.add_argument("-t", "--target")
    parser.add_argument("--prefix")
    parser.add_argument("--root")
    parser.add_argument("-U", "--upgrade", action="store_true")
    parser.add_argument("--no-deps", "--no-dependencies", action="store_true")
    parser.add_argument(*OTHER_FLAGS, "-I", "-q", "-v", dest="other", action="store_true")
    return parser


def parse_options(words: Sequence[str]) -> Options:
    """Raises ValueError. A word after an option that is not known here is taken for its value."""
    options, rest = option_parser().parse_known_args(words, Options())
    for before, word in pairwise(["", *rest]):
        if not word.startswith("-") and (not before.startswith("-") or "=" in before):
            options.names.append(word)
    return options


def options_of(extra_args: str, environment: Mapping[str, str]) -> Options:
    """Those in a task's arguments, on top of those in PIP_ variables."""
    words = []
    for name in ("requirement", "constraint"):
        words += [f"--{name}={path}" for path in environment.get(f"PIP_{name.upper()}", "").split()]
    for name in ("target", "prefix", "root"):
        if value := environment.get(f"PIP_{name.upper()}"):
            words.append(f"--{name}={value}")
    try:
        return parse_options([*words, *shlex.split(extra_args)])
    except ValueError as error:
        raise InputError(f"extra_args: {error}") from None


@dataclass
class Request:
    wanted: list[Asked] = field(default_factory=list)
    constraints: list[Asked] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # files that only pip can get

    def add(self, other: "Request") -> None:
        self.wanted += other.wanted
        self.constraints += other.constraints
        self.unread += other.unread


def options_in_file(path: str, content: bytes) -> Options:
    words, names = [], []
    try:
        for _, line in logical_lines(content.decode(encoding_of(content), "replace")):
            if line.startswith("-"):
                words += shlex.split(line)
            else:
                names.append(split_options(line)[0])
        options = parse_options(words)
    except ValueError as error:
        raise TaskError(f"{path} is no requirements file: {error}") from None
    options.names = names
    return options


def read_request(options: Options, cwd: str, within: tuple[str, ...] = (), constrains: bool = False) -> Probe[Request]:
    """`within` has the files that led to these options, outermost first."""
    listed = [parse_asked(text, False, cwd) for text in options.names]
    listed += [parse_asked(text, True, cwd) for text in options.editable]
    request = Request(constraints=listed) if constrains else Request(wanted=listed)
    files = [read_file(name, cwd, within, False) for name in options.requirement]
    files += [read_file(name, cwd, within, True) for name in options.constraint]
    for nested in (yield from each(files)):
        request.add(nested)
    return request


def read_file(name: str, cwd: str, within: tuple[str, ...], constrains: bool) -> Probe[Request]:
    if name.startswith("file:"):
        name = location_of(name)
    if URL.match(name) or "${" in name:
        return Request(unread=[name])
    path = posixpath.join(posixpath.dirname(within[-1]) if within else cwd, name)
    if posixpath.normpath(path) in map(posixpath.normpath, within):
        raise TaskError(f"{path} includes itself, by way of {within[-1]}")
    content = yield from Read(path)
    if content is None:
        named_by = f", which {within[-1]} names" if within else ""
        kind = "constraints" if constrains else "requirements"
        raise Missing(f"there is no {kind} file {path} on the host{named_by}", path=path)
    return (yield from read_request(options_in_file(path, content), cwd, (*within, path), constrains))

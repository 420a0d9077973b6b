"""The options in a requirements file."""

import argparse
import re
import shlex
from dataclasses import replace
from functools import cache
from typing import NoReturn

from provisioner.env_files.contents import Contents, Index
from provisioner.env_files.requirement import relative_path
from provisioner.errors import InputError, Position

BUILD_OPTION = "Remove it. A package's build variables go in package_options."
ADVICE = {
    "--global-option": BUILD_OPTION,
    "--install-option": BUILD_OPTION,
    "--config-settings": BUILD_OPTION,
    "-C": BUILD_OPTION,
    "--no-build-isolation": "Remove it. A compiled package is built against the environment's own torch.",
    "--no-deps": "Remove it. pip takes it only on its command line, and here dependencies are always installed.",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse quotes values, which may be secret.
        raise InputError(re.split(r"=| '", message)[0], fix="Write it like `--extra-index-url URL`, or `--pre`.")


@cache
def option_parser() -> Parser:
    parser = Parser(add_help=False)
    for names in (
        ("--requirement", "-r"),
        ("--constraint", "-c"),
        ("--index-url", "-i"),
        ("--extra-index-url",),
        ("--find-links", "-f"),
        ("--trusted-host",),
        ("--no-binary",),
        ("--only-binary",),
        ("--use-feature",),
        ("--hash",),
    ):
        parser.add_argument(*names, action="append", default=[])
    for name in ("--no-index", "--pre", "--prefer-binary", "--require-hashes"):
        parser.add_argument(name, action="store_true")
    return parser


def parse_options(text: str) -> argparse.Namespace:
    try:
        options, rest = option_parser().parse_known_args(shlex.split(text))
    except ValueError:
        raise InputError("a quote is not closed on this line", fix="Close it, or remove it.") from None
    if rest and (unknown := re.match(r"--[\w-]+|-\w", rest[0])):
        fix = ADVICE.get(unknown[0], "Remove it.")
        raise InputError(f"the option {unknown[0]} is not supported in an environment file", fix=fix)
    if rest:
        raise InputError("this line has words that belong to no option", fix="Put one package or option on each line.")
    return options


def parse_hashes(text: str) -> tuple[str, ...]:
    """The hashes in the options that follow a requirement, where no other option has any effect in pip."""
    if not text:
        return ()
    options = vars(parse_options(text))
    hashes = options.pop("hash")
    for name, value in options.items():
        if value:
            message = f"pip ignores --{name.replace('_', '-')} after a requirement"
            raise InputError(message, fix="Put the option on a line of its own, or remove it.")
    if not all(re.fullmatch(r"sha(256|384|512):[0-9a-fA-F]+", value) for value in hashes):
        raise InputError("this is not a hash that pip takes", fix="Write it like --hash=sha256:DIGEST.")
    return tuple(value.lower() for value in hashes)


def add_index(index: Index, contents: Contents) -> None:
    if relative_path(index.url) is not None:
        fix = "Give a URL or an absolute path on the hosts, or list each wheel by its own path."
        raise InputError(f"this {index.kind} is a folder on the controller, which hosts can't see", fix=fix)
    contents.indexes.append(index)


def add_index_options(options: argparse.Namespace, position: Position, contents: Contents) -> None:
    for url in options.index_url:
        add_index(Index("index-url", url, position), contents)
    for url in options.extra_index_url:
        add_index(Index("extra-index-url", url, position), contents)
    for url in options.find_links:
        add_index(Index("find-links", url, position), contents)
    before = contents.index_options
    contents.index_options = replace(
        before,
        no_index=before.no_index or options.no_index,
        pre=before.pre or options.pre,
        trusted_hosts=(*before.trusted_hosts, *options.trusted_host),
        no_binary=with_names(before.no_binary, options.no_binary),
        only_binary=with_names(before.only_binary, options.only_binary),
    )


def with_names(names: tuple[str, ...], values: list[str]) -> tuple[str, ...]:
    """The list of --no-binary or --only-binary after more of that option. `:none:` empties it."""
    for value in values:
        for name in value.split(","):
            names = () if name == ":none:" else (*names, name)
    return names

"""C++ compilers."""

import re

from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, gather, tolerate
from provisioner.remote.reads import Glob, Run, Stat, Which
from provisioner.stack.facts import Compiler
from provisioner.stack.versions import numbers

PLACES = ("/usr/bin/g++-[0-9]*", "/usr/local/bin/g++-[0-9]*", "/opt/rh/*/root/usr/bin/g++")


def parse_compiler(path: str, banner: str) -> Compiler | None:
    if clang := re.search(r"clang version (\d+\.\d+)", banner):
        return Compiler(path, clang[1], "clang")
    gcc = re.match(r".*?\) (\d+\.\d+)", banner)
    return Compiler(path, gcc[1]) if gcc else None


def c_compiler_beside(cxx: str) -> str:
    return re.sub(r"(clang|g|c)\+\+(?=[^/]*$)", lambda match: {"clang": "clang", "g": "gcc", "c": "cc"}[match[1]], cxx)


def read_compiler(path: str) -> Probe[Compiler | None]:
    return parse_compiler(path, (yield from Run([path, "--version"], timeout=20)).stdout)


def find_compilers(account: Account, named: str | None = None) -> Probe[tuple[Compiler, ...]]:
    """The account's default comes first, then the others from the newest down."""
    usual = each(Which(name) for name in (account.environment.get("CXX"), "g++", "c++") if name)
    defaults, matches = yield from gather(usual, each(map(Glob, PLACES)))
    paths = [path for path in (named, *defaults, *(path for paths in matches for path in paths)) if path]
    distinct: dict[str, str] = {}
    for file in filter(None, (yield from each(tolerate(Stat(path)) for path in paths))):
        distinct.setdefault(file.real_path, file.path)
    found = list(filter(None, (yield from each(map(read_compiler, distinct.values())))))
    return (*found[:1], *sorted(found[1:], key=lambda compiler: numbers(compiler.version), reverse=True))

"""What an error says of itself: whose it is, and which symbol, architecture or driver it speaks of."""

import re
from collections.abc import Iterator, Sequence

from packaging.utils import canonicalize_name

from provisioner.stack.recipes import package_recipes
from provisioner.stack.tables import Architecture, Cuda, architecture_name, rows, torch_row
from provisioner.stack.versions import older, series

INSTALLED = re.compile(r"(?:site|dist)-packages/([A-Za-z]\w*)")
BUILT = re.compile(
    r"(?:Failed building wheel for|Building wheel for|Failed to build `?|/pip-install-\w+/) ?"
    r"([A-Za-z][\w.-]*?)(?:_[0-9a-f]{32})?(?![\w.-])"
)
NOT_IMPORTED = re.compile(r"while importing '([\w-]+)'")
NAMED = re.compile(r"(xFormers) |No module named '(\w+)(?:'|\._)|name '_\w+' from '(\w+)'")
# An error passes through these on its way, and is rarely theirs.
BYSTANDERS = ("torch", "pip", "setuptools", "pkg_resources", "wheel", "numpy", "nvidia", "triton")
HEADERS = {
    "tuple": "tuple",
    "_t$|^U?INT(32|64)_MAX": "cstdint",
    "^(FLT|DBL)": "cfloat",
    "INT_MAX": "climits",
    "numeric": "limits",
}


def modules_of_recipes() -> Iterator[tuple[str, str]]:
    """Each top-level module that a recipe knows, and its package."""
    from provisioner.stack.hooks.apex import known_extensions

    for recipe in package_recipes():
        for module in filter(None, (recipe.imports, *recipe.modules)):
            yield module.partition(".")[0], recipe.package
    yield from ((module, "apex") for row in known_extensions().values() for module in row.modules)


def package_in(lines: Sequence[str], index: int) -> str | None:
    """The package whose file the error names, or else the one in the nearest frame above it, or the one being built."""
    line, above = lines[index], lines[max(0, index - 60) : index][::-1]
    # The loader names the library that lacks something first, and the one that asked for it last.
    own = INSTALLED.findall(line.partition("required by")[2] or line) + NOT_IMPORTED.findall(line)
    named = [name for found in NAMED.findall(line) for name in found if name]
    known = dict(modules_of_recipes())
    frames = [name for text in above if "File " in text for name in INSTALLED.findall(text)]
    built = [name for text in (line, *above, *lines[index:]) for name in BUILT.findall(text)]
    checkouts = [name for text in (line, *above) for name in re.findall(r"/(\w+)(?=/)", text) if name in known]
    candidates = [*own, *(name for name in named if name.lower() in known), *built, *frames, *checkouts]
    is_torchs = own[:1] == ["torch"] and ".so" in line
    names = ["torch"] if is_torchs else [name for name in candidates if name not in BYSTANDERS]
    return canonicalize_name(known.get(names[0], names[0])) if names else None


def rebuild_command(package: str | None) -> str:
    """The command that compiles it for the environment's torch, whatever copy is there."""
    own = {"apex": "apex", "torch": "pytorch-source"}.get(package or "")
    return f"provision run {own}" if own else f"provision run environment -e no_binary={package or 'NAME'}"


def symbol_in(line: str) -> str | None:
    """Of a C++ symbol, only the name: c10::Error for _ZN3c105ErrorC2E..."""
    if not (found := re.search(r"symbol:? `?(_ZN?K?)?(\w+)", line)):
        return None
    rest, parts = found[2], []
    while found[1] and (size := re.match(r"\d+", rest)):
        parts.append(rest[size.end() :][: int(size[0])])
        rest = rest[size.end() + int(size[0]) :]
    return "::".join(parts) or f"{found[1] or ''}{found[2]}"


def capability_in(name: str) -> str | None:
    """12.1 for compute_121a, sm_121 or 12.1."""
    found = re.search(r"(\d+)\.?(\d)(?!\d)", name)
    return f"{found[1]}.{found[2]}" if found else None


def toolkits_for(name: str) -> str:
    capability = capability_in(name) or ""
    row = next((row for row in rows(Architecture) if row.capability == capability), None)
    keeping = [cuda.version for cuda in rows(Cuda) if capability and not older(capability, cuda.capability[0])]
    if capability and len(keeping) < len(rows(Cuda)):
        return f"it is old, and CUDA {keeping[-1] if keeping else 8} is the last that has it"
    if (renamed := architecture_name(capability)) and renamed.renamed:
        return f"only CUDA 12.8 and 12.9 have it, and later ones call it {renamed.renamed}"
    return f"it needs CUDA {row.since} or later" if row else "it is newer than that CUDA, or is no architecture"


def torch_builds_for(name: str) -> str:
    capability = capability_in(name) or ""
    if older(capability, "7.5"):
        return (
            f"it is old, and builds for CUDA {'11.8' if older(capability, '5.0') else '12.6'} are the last to have it"
        )
    return toolkits_for(name)


def torches_for(name: str) -> str:
    row = architecture_name(name) if re.fullmatch(r"\d+\.\d[af]?(\+PTX)?", name) else None
    if row and row.last_torch:
        return f"torch dropped it after {row.last_torch}, and now calls that GPU {row.renamed}"
    if row and name[-1].isdigit():
        return f"it needs torch {row.torch} or later"
    return "it is newer than this torch, or is not written as torch has it, such as 8.0;9.0+PTX"


def wheel_is_for(line: str) -> str:
    found = re.search(r"-[\w.]+-(?:cp3(\d+)m?|\w+)-([\w.]+)\.whl", line)
    python = f"Python 3.{found[1]} on " if found and found[1] else ""
    return f"{python}{found[2]}" if found else "another Python or system"


def what_offers_show(line: str) -> str:
    """pip lists the releases that suit this Python and system, so where the wanted one would stand tells why not."""
    found = re.search(r"(?:requirement|for|of) ([\w.-]+)(?:[=>~]=(\d[\w.]*))?(?:.*from versions: ([^)]*))?", line)
    name, wanted, listed = found.groups() if found else ("", None, None)
    offered = [version for version in (listed or "").split(", ") if version[:1].isdigit()]
    said = "Its wheels are for another Python or system, or that index does not hold it."
    if listed and not offered:
        said = "It offers no release at all, so this Python is too new for it, or the index or the name is wrong."
    elif wanted and offered and older(wanted, offered[0]):
        said = f"The oldest on offer is {offered[0]}, so this Python is too new for it."
    elif wanted and offered and older(offered[-1], wanted):
        said = f"The newest on offer is {offered[-1]}, so this Python or glibc is too old, or that index ends there."
    if name == "torch" and wanted and (row := torch_row(wanted)).version == series(wanted):
        said += (
            f" torch {row.version} is for Python {' to '.join(row.python)}, glibc {row.glibc} or later,"
            f" and CUDA {', '.join(row.cuda)}."
        )
    return f" {said}"


def drivers_cuda(line: str) -> str | None:
    found = re.search(r"found version (\d+)0(\d)0", line)
    return f"{found[1]}.{found[2]}" if found else None


def header_for(name: str) -> str:
    return next((header for pattern, header in HEADERS.items() if re.search(pattern, name)), "stdexcept")


def gcc_that_has(version: str) -> str:
    """gcc 14 has GLIBCXX_3.4.33, and each since has added one. A later libstdc++ serves all that an earlier did."""
    found = re.fullmatch(r"GLIBCXX_3\.4\.(\d+)", version)
    return str(max(15, int(found[1]) - 19 if found else 0))


def filled(text: str, groups: Sequence[str], line: str, package: str | None) -> str:
    """A cause or a fix with its blanks filled. `{1|words}` has those words where the sign gave no such group."""
    first, symbol, cuda = "".join(groups[:1]), symbol_in(line), drivers_cuda(line)
    blanks = {
        "package": lambda: package or "the package",
        "rebuild": lambda: f"`{rebuild_command(package)}`",
        "symbol": lambda: f", and does not find {symbol}" if symbol and "undefined" in line else "",
        "driver": lambda: f", and runs CUDA {cuda}" if cuda else "",
        "architecture": lambda: toolkits_for(first),
        "torch_architecture": lambda: torches_for(first),
        "torch_builds": lambda: torch_builds_for(first),
        "wheel": lambda: wheel_is_for(line),
        "offered": lambda: what_offers_show(line),
        "too_new": lambda: what_offers_show(line) if "Python is too new" in what_offers_show(line) else "",
        "gcc": lambda: gcc_that_has(first),
        "header": lambda: header_for(first),
    }

    def value(blank: re.Match[str]) -> str:
        name, _, otherwise = blank[1].partition("|")
        if name.isdigit():
            return "".join(groups[int(name) - 1 : int(name)]) or otherwise
        return blanks[name]() if name in blanks else blank[0]

    said = re.sub(r" +( |[,.](?= |$))", r"\1", re.sub(r"\{([\w| ]+)\}", value, text)) if "{" in text else text
    return said.replace("the package", "The package", 1) if said.startswith("the package") else said

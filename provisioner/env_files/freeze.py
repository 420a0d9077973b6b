"""What `pip freeze` and `conda env export` write that is true only of the machine on which they ran."""

import re
from dataclasses import replace

from packaging.specifiers import SpecifierSet

from provisioner.env_files.contents import Contents, PipPackage
from provisioner.env_files.specifiers import local_label
from provisioner.env_files.torch_lines import FAMILY
from provisioner.stack.wanted import Listed

# conda builds a package in a folder named `work`, under one that ends in a timestamp.
BUILD_FOLDER = re.compile(
    r"@\s*file:///(?:[A-Za-z](?::|%3A)/|tmp/build/|\S*(?:feedstock_root|conda-bld|croots?)[/-]|\S*_\d{10,}/work\b)"
)
NOT_ON_AN_INDEX = re.compile(
    r"mkl-(fft|random|service|umath)|libmambapy|mamba|menuinst|ruamel-yaml-conda|navigator-updater|clyent"
    r"|conda(-(build|content-trust|env|index|libmamba-solver|package-handling|package-streaming|repo-cli|token))?"
    r"|conda-(verify|anaconda-\w+)|anaconda-(anon-usage|client|navigator|project)|pkg-resources"
)
CONDA_FOR_OTHER_SYSTEMS = re.compile(
    r"vc|vc\d+_runtime|vs\d+_runtime|ucrt|pywin32|pywinpty|win_inet_pton|wincertstore|m2w64-.*|appnope|python\.app"
)
PIP_FOR_OTHER_SYSTEMS = re.compile(r"pywin32|pypiwin32|pywinpty|windows-curses|pyobjc(-.*)?|tensorflow-(macos|metal)")


def repair_freeze(contents: Contents) -> None:
    """Leave out what only conda has, and take by name what conda built."""
    kept, left_out, by_name = [], [], []
    for package in contents.pip:
        conda_built = bool(package.name and BUILD_FOLDER.search(package.listed.text))
        is_frozen = conda_built or (not package.is_direct and str(package.specifier).startswith("=="))
        if is_frozen and NOT_ON_AN_INDEX.fullmatch(package.name) and not package.listed.hashes:
            left_out.append(package)
        elif conda_built:
            by_name.append(package)
            kept.append(name_only(package))
        else:
            kept.append(package)
    contents.pip = kept
    if by_name:
        count = "1 package is" if len(by_name) == 1 else f"{len(by_name)} packages are"
        contents.warn(
            by_name[0].position,
            f"{count} taken by name, at any version, since the file gives a path on its author's machine "
            f"({places_of(by_name)}). `pip list --format=freeze` writes versions instead.",
        )
    if left_out:
        names = ", ".join(package.name for package in left_out)
        message = f"left out, as part of the conda or system in which the list was made: {names}"
        contents.warn(left_out[0].position, f"{message} ({places_of(left_out)})")


def name_only(package: PipPackage) -> PipPackage:
    text = package.listed.text.partition("@")[0].strip()
    if package.marker:
        text += f"; {package.marker}"
    return replace(package, listed=Listed(text, package.listed.where), specifier=SpecifierSet(), is_direct=False)


def places_of(packages: list[PipPackage]) -> str:
    """Their lines, file by file: "requirements.txt:3, 8, 9"."""
    lines: dict[str, list[str]] = {}
    for package in packages:
        lines.setdefault(package.position.file, []).append(str(package.position.line))
    return "; ".join(f"{file}:{', '.join(numbers)}" for file, numbers in lines.items())


def warn_of_lost_sources(contents: Contents) -> None:
    """Warn of each package that its author had from a place that the list can't lead a host to."""
    for package in contents.pip:
        is_labelled = package.name not in FAMILY and not package.is_direct and local_label(package.specifier)
        if re.search(r"^/|(^|@\s*)file:/", package.listed.text):
            contents.warn(package.position, "this path is absolute, so it is looked for on each host")
        elif is_labelled and not contents.indexes:
            message = f"PyPI has no version with a +, and the file names no other source of {package.name}."
            contents.warn(package.position, f"{message} Add its --find-links, or remove the + and what follows.")


def warn_of_other_systems(contents: Contents) -> None:
    """Warn once if the list was made on Windows or macOS."""
    cause = "is for Windows or macOS, so this list can't be solved on Linux."
    # Linux has a libcxx too, but only macOS needs it without libgcc.
    has_libgcc = any("libgcc" in package.name for package in contents.conda)
    for conda in contents.conda:
        if CONDA_FOR_OTHER_SYSTEMS.fullmatch(conda.name) or (conda.name == "libcxx" and conda.build and not has_libgcc):
            fix = "Where it was made, export it with `conda env export --from-history`."
            contents.warn(conda.position, f"{conda.name} {cause} {fix}")
            return
    for pip in contents.pip:
        if PIP_FOR_OTHER_SYSTEMS.fullmatch(pip.name) and not pip.marker:
            contents.warn(pip.position, f"{pip.name} {cause} Remove it, or add `; sys_platform != 'linux'`.")
            return

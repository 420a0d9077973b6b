"""The torch version that a file's lines ask for together."""

from itertools import combinations

from packaging.specifiers import SpecifierSet

from provisioner.env_files.contents import Contents
from provisioner.env_files.model import Pin
from provisioner.env_files.specifiers import exact_version, specifier_text
from provisioner.env_files.torch_lines import TorchLine
from provisioner.errors import InputError
from provisioner.stack.tables import Torch, rows
from provisioner.stack.versions import older, series

# From 2.1 on, torchaudio has the version of its torch.
TORCH_OF_TORCHAUDIO = {"==2.0.1": "==2.0.0", "==2.0.2": "==2.0.1"}


def torch_pin(lines: list[TorchLine], contents: Contents) -> Pin:
    """The version that torch's own lines give, or where they leave it open, that of torchvision or torchaudio."""
    own = lines_that_pin(lines, "torch")
    refuse_contradictions(own, contents)
    for line in own:
        if exact_version(line.version):
            return Pin(line.version, str(line.position))
    allowed = SpecifierSet(",".join(line.version for line in own))
    for line in lines_that_pin(lines, "torchvision") + lines_that_pin(lines, "torchaudio"):
        implied = implied_torch(line)
        exact = exact_version(implied)
        if implied and (not own or (exact and allowed.contains(exact))):
            return Pin(implied, str(line.position))
    first = (own or [line for line in lines if line.name == "torch"] or lines)[0]
    return Pin(specifier_text(allowed), str(first.position))


def lines_that_pin(lines: list[TorchLine], name: str) -> list[TorchLine]:
    """A package's lines that have a version. Where markers choose between versions, those lines pin none."""
    named = [line for line in lines if line.name == name]
    if len({line.version for line in named}) > 1:
        named = [line for line in named if not line.is_conditional]
    return [line for line in named if line.version]


def releases() -> dict[str, str]:
    """Each known torch, with its torchvision."""
    return {torch: vision for row in rows(Torch) for torch, vision in row.releases.items()}


def refuse_contradictions(lines: list[TorchLine], contents: Contents) -> None:
    for first, second in combinations(lines, 2):
        both = SpecifierSet(f"{first.version},{second.version}")
        candidates = [*releases(), *(each.version.removesuffix(".*") for each in both)]
        if not any(both.contains(version, prereleases=True) for version in candidates):
            message = f"this asks for torch{second.version}, and {first.position} for torch{first.version}"
            contents.problems.errors.append(InputError(message, fix="Remove one of them.", position=second.position))


def implied_torch(line: TorchLine) -> str:
    """The torch that a pinned torchvision or torchaudio was built for, or ""."""
    if not line.version.startswith(("==", "~=")) or "," in line.version:
        return ""
    if line.name == "torchaudio":
        return (
            ""
            if older(line.version[2:].removesuffix(".*"), "2")
            else TORCH_OF_TORCHAUDIO.get(line.version, line.version)
        )
    matching = [torch for torch, vision in releases().items() if SpecifierSet(line.version).contains(vision)]
    if len(matching) == 1:
        return f"=={matching[0]}"
    if len(set(map(series, matching))) == 1:
        return f"=={series(matching[0])}.*"
    return ""

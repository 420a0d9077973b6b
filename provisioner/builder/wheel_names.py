"""What a prebuilt wheel's name rules out, before it is downloaded. No name shows that a wheel fits."""

import re

from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import Version

from provisioner.environments.pylock import IndexFile
from provisioner.frozen import frozen
from provisioner.stack.versions import CPU, numbers, older, series, variant_of

# Each publisher spells these in its own way: torch2.8, torch.2.13, pt2.9.0 and pt28; cu12, cu124 and cu.13.0.
TORCH = re.compile(r"(?:torch|pt)\.?(\d)\.?(\d+)")
CUDA = re.compile(r"cu\.?(1\d)")
ABI = re.compile(r"cxx11abi\.?(true|false)")


@frozen
class WheelHost:
    """What a wheel must fit."""

    python: str
    machine: str
    glibc: str | None
    torch: str
    cuda: str
    cxx11_abi: bool | None = None

    def runs(self, interpreter: str, abi: str, platform: str) -> bool:
        """Whether a wheel's tag is for this Python and processor."""
        minor = numbers(self.python)[1]
        found = re.fullmatch(r"(cp|py)3(\d*)", interpreter)
        if not found or abi.endswith("t"):
            return False
        oldest = int(found[2] or 0)
        is_exact = found[1] == "cp" and abi != "abi3"
        is_linux = re.fullmatch(rf"(many)?linux\w*_{self.machine}", platform)
        return (oldest == minor if is_exact else oldest <= minor) and bool(platform == "any" or is_linux)


@frozen
class NamedWheel:
    file: IndexFile
    version: Version
    platforms: frozenset[str]  # of its tags that are for this Python and processor

    @classmethod
    def of(cls, file: IndexFile, name: str, host: WheelHost) -> "NamedWheel | None":
        """None if it is of another package, or for another Python or processor."""
        try:
            project, version, _, tags = parse_wheel_filename(file.name)
        except InvalidWheelFilename:
            return None
        platforms = frozenset(tag.platform for tag in tags if host.runs(tag.interpreter, tag.abi, tag.platform))
        return cls(file, version, platforms) if platforms and canonicalize_name(project) == name else None

    def misfit(self, host: WheelHost, needs_modules: bool) -> str | None:
        label = self.version.local or ""
        if (torch := TORCH.search(label)) and f"{torch[1]}.{torch[2]}" != series(host.torch):
            return "for another torch"
        cuda = CUDA.search(label)
        if (cuda and cuda[1] != host.cuda.partition(".")[0]) or ("cpu" in label and host.cuda != CPU):
            return "for another CUDA"
        if (abi := ABI.search(label)) and host.cxx11_abi not in (None, abi[1] == "true"):
            return "for the other C++ ABI"
        floors = [re.match(r"manylinux_(\d+)_(\d+)", platform) for platform in self.platforms]
        if host.glibc and all(floor and older(host.glibc, f"{floor[1]}.{floor[2]}") for floor in floors):
            return "for a newer glibc"
        return "with nothing compiled" if needs_modules and self.platforms == {"any"} else None

    def rank(self, host: WheelHost) -> tuple[object, ...]:
        """Higher for a newer release, and then for a name that comes nearer to this very torch and CUDA."""
        label = (self.version.local or "").replace(".", "")
        return Version(self.version.public), bool(TORCH.search(label)), variant_of(host.cuda) in label

"""The cells of the before and after table."""

from collections import Counter

from provisioner.probes.python import Distribution
from provisioner.probes.survey import Survey
from provisioner.stack.facts import CPU
from provisioner.stack.rules.environment import APEX_VERSION

NOTHING = "-"


def label_of(package: Distribution) -> str:
    if not package.receipt:
        unrelated = package.name == "apex" and package.version != APEX_VERSION
        return f"{package.version} ({'an unrelated package of that name' if unrelated else 'not built by provision'})"
    ref, commit, modules = package.receipt["ref"], package.receipt["commit"], package.receipt["modules"]
    source = (
        package.version
        if not commit
        else commit[:8]
        if commit.startswith(ref) or package.receipt.get("substituted")
        else f"{ref} ({commit[:8]})"
    )
    if not modules:
        return f"{source}, Python only"
    return f"{source}, 1 module" if len(modules) == 1 else f"{source}, {len(modules)} modules"


def version_cells(found: Survey, goal: str) -> dict[str, str]:
    facts, python = found.facts, found.python
    cells = {"os": " ".join(filter(None, (facts.os.distribution, facts.os.version)))}
    if goal != "conda":
        cells["driver"] = facts.driver.version or NOTHING
        counts = Counter(gpu.name for gpu in facts.gpus or ())
        cells["gpus"] = ", ".join(f"{count} x {name}" for name, count in counts.items()) or "none"
        cells |= {name: f"{cells[name]} (simulated)" for name in ("driver", "gpus") if found.like}
        toolkits = [kit.version if kit.origin == "system" else f"{kit.version} (conda)" for kit in facts.toolkits or ()]
        cells["nvcc"] = ", ".join(dict.fromkeys(toolkits)) or NOTHING
        cells["compiler"] = next((f"{found.kind} {found.version}" for found in facts.compilers or ()), NOTHING)
    if found.place.conda:
        cells["conda"] = facts.conda["version"] if facts.conda else NOTHING
    cells["python"] = python.version if python else NOTHING
    if python and goal != "conda":
        if torch := python.torch:
            build = "" if "+" in torch.version else " (CPU)" if torch.cuda == CPU else f" (CUDA {torch.cuda})"
            cells["torch"] = torch.version + build
        if torchvision := python.version_of("torchvision"):
            cells["torchvision"] = torchvision
        cells |= {
            f"{name} source" if name in cells else name: label_of(found)
            for name, found in python.distributions.items()
            if found.receipt or name == "apex"
        }
    return cells

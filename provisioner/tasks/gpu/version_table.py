"""The cells of the before and after table."""

from collections import Counter

from provisioner.probes.python import Distribution
from provisioner.probes.survey import Survey
from provisioner.stack.recipes import package_recipes
from provisioner.stack.spec import INDEX
from provisioner.stack.versions import CPU

NOTHING = "-"


def own_versions() -> dict[str, str]:
    """For each package that has a namesake, the version by which the real one is known."""
    return {recipe.package: recipe.version for recipe in package_recipes() if recipe.version}


def label_of(package: Distribution) -> str:
    if not package.receipt:
        unrelated = package.version != own_versions().get(package.name, package.version)
        return f"{package.version} ({'an unrelated package of that name' if unrelated else 'not built by provision'})"
    ref, commit, modules = package.receipt["ref"], package.receipt["commit"], package.receipt["modules"]
    if not commit:
        source = package.version
    elif commit.startswith(ref) or package.receipt.get("substituted"):
        source = commit[:8]
    else:
        source = f"{ref} ({commit[:8]})"
    if "wheel" in package.receipt:
        return f"{source}, a prebuilt wheel"
    if not modules:
        # Some register operators with torch, and have no module to import.
        has_library = package.receipt["repo"].startswith(INDEX) or any(
            map(package.receipt.get, ("costs", "architectures"))
        )
        return source if has_library else f"{source}, Python only"
    return f"{source}, 1 module" if len(modules) == 1 else f"{source}, {len(modules)} modules"


def version_cells(found: Survey, *, gpu_stack: bool) -> dict[str, str]:
    """One column of the table. Without `gpu_stack` it has only the system, conda and Python."""
    facts, python = found.facts, found.python
    cells = {"os": " ".join(filter(None, (facts.os.distribution, facts.os.version)))}
    if gpu_stack:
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
    if python and gpu_stack:
        if torch := python.torch:
            build = " (CPU)" if torch.cuda == CPU else f" (CUDA {torch.cuda})"
            cells["torch"] = torch.version if "+" in torch.version else torch.version + build
        if torchvision := python.version_of("torchvision"):
            cells["torchvision"] = torchvision
        cells |= {
            f"{name} source" if name in cells else name: label_of(found)
            for name, found in python.distributions.items()
            if found.receipt or name in own_versions()
        }
    return cells

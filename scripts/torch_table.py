"""Refreshes the torch table from PyPI: each series' releases, its Pythons, and its CUDA on x86_64 and on Arm.

PyPI says nothing of the other columns. A new series gets those of the last one and is marked `unproven`, so read the
diff against PyTorch's RELEASE.md before you commit it.
"""

import argparse
import json
import re
import subprocess
import urllib.request
from collections import defaultdict
from pathlib import Path
from typing import Any

import yaml
from packaging.utils import InvalidWheelFilename, parse_wheel_filename
from packaging.version import Version

from provisioner.environments.pip_settings import PIP_SITE
from provisioner.environments.uv import own_uv
from provisioner.stack.tables import NO_WHEEL
from provisioner.stack.versions import CPU, numbers, older, series

TABLE = Path(__file__).parents[1] / "provisioner/stack/data/torch.yaml"
MACHINES = ("x86_64", "aarch64")
# Earlier wheels hold CUDA's libraries themselves, so their metadata does not name a version.
NAMES_ITS_CUDA = "1.13"
RUNTIME = re.compile(r"^nvidia-cuda-runtime(?:-cu\d+)?==(\d+\.\d+)", re.MULTILINE)

Row = dict[str, Any]
Wheels = dict[str, dict[str, set[str]]]  # for each release and processor, the Pythons that have one


def linux_wheels(index: str, project: str) -> Wheels:
    request = urllib.request.Request(f"{index}/{project}/", headers={"Accept": "application/vnd.pypi.simple.v1+json"})
    with urllib.request.urlopen(request, timeout=60) as answer:
        names = [file["filename"] for file in json.load(answer)["files"] if not file.get("yanked")]
    found: Wheels = defaultdict(lambda: defaultdict(set))
    for name in names:
        try:
            _, version, _, tags = parse_wheel_filename(name)
        except InvalidWheelFilename:
            continue
        for tag in tags if str(version) == version.base_version else ():
            for machine in MACHINES:
                if tag.interpreter.startswith("cp3") and "linux" in tag.platform and tag.platform.endswith(machine):
                    found[str(version)][machine].add(f"3.{tag.interpreter[3:]}")
    return found


def solved(index: str, requirements: str, python: str, machine: str) -> str:
    """uv reads a wheel's metadata without downloading it, and judges its markers for any processor."""
    platform = [f"--python-version={python}", f"--python-platform={machine}-manylinux_2_39"]
    options = ["--quiet", "--no-config", "--no-python-downloads", "--system-certs", f"--index-url={index}"]
    argv = [str(own_uv()), "pip", "compile", "-", *options, *platform]
    return subprocess.run(argv, input=requirements, stdout=subprocess.PIPE, text=True, check=True).stdout


def usual_python(pythons: set[str]) -> str:
    """The one most likely to have wheels of torch's dependencies."""
    return min(pythons, key=lambda python: abs(numbers(python)[1] - 12))


def cuda_on_pypi(index: str, release: str, pythons: set[str], machine: str) -> str:
    if not pythons:
        return NO_WHEEL
    if older(release, NAMES_ITS_CUDA):
        return CPU  # asked only for Arm
    runtime = RUNTIME.search(solved(index, f"torch=={release}", usual_python(pythons), machine))
    return runtime[1] if runtime else CPU


def torchvision_for(index: str, release: str, pythons: set[str]) -> str:
    solution = solved(index, f"torch=={release}\ntorchvision", usual_python(pythons), "x86_64")
    return str(re.findall(r"(?m)^torchvision==(\S+)", solution)[0])


def with_torchvision(torch: set[str], vision: set[str]) -> list[str]:
    """The Pythons that have both. A torchvision for the stable ABI has one wheel for its oldest and all later ones."""
    from_then_on = [python for python in torch if len(vision) == 1 and not older(python, min(vision))]
    return sorted({*(torch & vision), *from_then_on}, key=numbers)


def refreshed(row: Row, index: str, torch: Wheels, vision: Wheels) -> Row:
    """A pair that the table has stays: torchvision's own range allows releases that are built for another CUDA."""
    found = sorted((release for release in torch if series(release) == row["version"]), key=Version)
    if not found:
        return row
    releases = {
        release: row["releases"].get(release) or torchvision_for(index, release, torch[release]["x86_64"])
        for release in found
        if torch[release]["x86_64"]
    }
    releases = dict(sorted((row["releases"] | releases).items(), key=lambda pair: Version(pair[0])))
    newest, row = found[-1], row | {"releases": releases}
    for_arm = next((release for release in reversed(found) if torch[release]["aarch64"]), newest)
    row["arm_pypi"] = cuda_on_pypi(index, for_arm, torch[for_arm]["aarch64"], "aarch64")
    if not older(newest, NAMES_ITS_CUDA):
        row["pypi"] = cuda_on_pypi(index, newest, torch[newest]["x86_64"], "x86_64")
        row["cuda"] = sorted({*row["cuda"], row["pypi"]}, key=numbers)
        # The span only grows, since PyTorch's own index may have a newer Python than PyPI.
        pythons = [*row["python"], *with_torchvision(torch[newest]["x86_64"], vision[releases[newest]]["x86_64"])]
        row["python"] = [min(pythons, key=numbers), max(pythons, key=numbers)]
    return row


def flow(value: Any) -> str:
    """As the table is written: every value is plain text, so that 2.10 stays 2.10."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]" if isinstance(value, list) else str(value)


def refresh(table: Path, index: str) -> None:
    text = table.read_text()
    rows: list[Row] = yaml.load(text, yaml.BaseLoader)
    torch, vision = linux_wheels(index, "torch"), linux_wheels(index, "torchvision")
    for version in sorted({series(release) for release in torch}, key=numbers):
        if older(rows[-1]["version"], version):
            rows.append(rows[-1] | {"version": version, "releases": {}, "python": [], "cuda": [], "unproven": "true"})
    rows = [refreshed(row, index, torch, vision) for row in rows]
    lines = ("- " + "\n  ".join(f"{column}: {flow(value)}" for column, value in row.items()) + "\n" for row in rows)
    table.write_text(text[: text.index("- version:")] + "".join(lines))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--index", default=PIP_SITE, help="a simple index that answers in JSON")
    refresh(TABLE, parser.parse_args().index)

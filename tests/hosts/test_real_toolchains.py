"""The toolkit and compiler rules, and `diagnose`, beside what real nvcc does with real compilers."""

import json
import subprocess

import pytest
from support.lab import provision, write
from support.programs import call, real_gxx, real_toolkit

from provisioner.stack.tables import cuda_row

pytestmark = pytest.mark.hosts
TORCH_FOR = {"12.1": "2.5.1", "12.4": "2.5.1", "12.8": "2.8.0"}
KERNEL = "#include <vector>\n__global__ void kernel(float *x) { *x = 1; }\n"


def nvcc(folder, cuda, gcc, *flags, source=KERNEL):
    """The failure that `diagnose` names, or None if it compiled."""
    argv = [real_toolkit(cuda) / "bin/nvcc", "-ccbin", real_gxx(gcc), "-c", write(folder / "k.cu", source), *flags]
    done = subprocess.run(argv, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    found = json.loads(provision("diagnose", write(folder / "log", done.stdout), "--json").out)
    return (found["name"] or done.stdout) if done.returncode else None


def blockers(said):
    (host,) = json.loads(said.out)["hosts"].values()
    return [finding["rule"] for finding in host["findings"] if finding["severity"] == "blocked"]


def from_tables(folder, cuda, gcc, **variables):
    """With saved facts, nothing but the tables can answer."""
    facts = {"toolkits": [{"path": "/cuda", "version": cuda}], "compilers": [{"path": "/g++", "version": f"{gcc}.1"}]}
    saved = write(folder / "facts.json", json.dumps({"format": 1, "hosts": {"one": facts}}))
    variables |= {"torch_version": TORCH_FOR[cuda], "cuda_version": cuda, "cuda_toolkit": "/cuda", "compiler": "/g++"}
    return blockers(provision("doctor", "--facts", saved, "--json", "-e", json.dumps(variables)))


@pytest.mark.parametrize(
    ("cuda", "gcc", "fits"),
    [
        ("12.1", 12, True),
        ("12.1", 13, False),
        ("12.4", 13, True),
        ("12.4", 14, False),
        ("12.8", 14, True),
        ("12.8", 15, False),
    ],
)
def test_the_newest_compiler(lab, host, cuda, gcc, fits):
    assert nvcc(lab.folder, cuda, gcc) == (None if fits else "compiler-too-new")
    pins = {"torch_version": TORCH_FOR[cuda], "cuda_version": cuda}
    pins |= {"cuda_toolkit": str(real_toolkit(cuda)), "compiler": str(real_gxx(gcc))}
    live = blockers(lab.command("doctor", "--json", "-e", json.dumps(pins)))
    assert live == from_tables(lab.folder, cuda, gcc) == ["compiler-too-new"] * (not fits)


@pytest.mark.parametrize("cuda", TORCH_FOR)
def test_the_architectures(tmp_path, cuda):
    listed = [int(name[8:]) / 10 for name in call(real_toolkit(cuda) / "bin/nvcc", "--list-gpu-arch").split()]
    assert [str(min(listed)), str(max(listed))] == cuda_row(cuda).capability
    for name in ("3.7", "5.0", "9.0", "10.0"):
        failure = nvcc(tmp_path, cuda, 12, f"-arch=compute_{name.replace('.', '')}")
        assert (failure, from_tables(tmp_path, cuda, 12, arch_list=name)) in [
            (None, []),
            ("architecture-unknown-to-nvcc", ["arch-unknown"]),
        ]


def test_a_toolkit_without_its_libraries(tmp_path):
    assert nvcc(tmp_path, "12.4", 12, source="#include <cusparse.h>") == "cuda-header-missing"

import json

import pytest
from support.lab import write
from support.stand_ins import Venv, give_gpus, make_toolkit

from provisioner.probes.compiler import c_compiler_beside, parse_compiler
from provisioner.probes.gpu import driver_state, gpus_on_pci, parse_gpus, parse_module_version
from provisioner.remote.reads import Completed
from provisioner.stack.facts import Gpu


def test_gpu_lines():
    said = "WARNING: infoROM is corrupted\n580.178.04, NVIDIA H100 80GB HBM3, 9.0\n580.178.04, NVIDIA GB10, [N/A]\n"
    assert parse_gpus(said) == ("580.178.04", [Gpu("NVIDIA H100 80GB HBM3", "9.0"), Gpu("NVIDIA GB10")])
    assert (
        parse_module_version("NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  580.178.04  Release")
        == "580.178.04"
    )


@pytest.mark.parametrize(
    ("rc", "said", "loaded", "state"),
    [
        (127, "", False, "absent"),
        (127, "", True, "ok"),
        (9, "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver", False, "not_loaded"),
        (18, "Failed to initialize NVML: Driver/library version mismatch", True, "mismatch"),
        (6, "No devices were found", True, "ok"),
        (-9, "", True, "error"),
    ],
)
def test_driver_states(rc, said, loaded, state):
    assert driver_state(Completed(rc, said, ""), loaded) == state


def test_compiler_banners():
    assert parse_compiler("g++", "g++ (Ubuntu 5.4.0-6ubuntu1~16.04.12) 5.4.0 20160609").version == "5.4"
    assert parse_compiler("c++", "Apple clang version 15.0.0 (clang-1500)").kind == "clang"
    assert (
        c_compiler_beside("/opt/g++/bin/x86_64-conda-linux-gnu-g++-12") == "/opt/g++/bin/x86_64-conda-linux-gnu-gcc-12"
    )


def test_facts(lab, host):
    toolkit = make_toolkit(host.home / "cuda-11.8", "11.8")
    Venv(host.home / "miniconda3/envs/work").with_torch("2.5.1+cu124", "12.4")
    give_gpus(host, "550.54.15, NVIDIA A100-SXM4-80GB, 8.0")
    document = json.loads(lab.command("facts", "--json").succeeded().out)
    facts = document["hosts"]["one"]
    assert document["format"] == 1
    assert facts["driver"] == {"version": "550.54.15", "state": "ok"}
    assert facts["gpus"] == [{"name": "NVIDIA A100-SXM4-80GB", "compute_capability": "8.0"}]
    assert (str(toolkit), "11.8") in [(found["path"], found["version"]) for found in facts["toolkits"]]
    assert facts["envs"]["work"].items() >= {"torch": "2.5.1+cu124", "torch_cuda": "12.4"}.items()
    assert set(facts["os"]) == {"family", "distribution", "version", "arch", "glibc"}
    assert "1 x NVIDIA A100-SXM4-80GB (8.0)" in lab.command("facts", "-v").out


def test_an_old_nvidia_smi_is_asked_again_without_the_capability(lab, host):
    refusal = """case "$1" in *compute_cap*) echo 'Field "compute_cap" is not a valid field to query.'; exit 2;; esac"""
    write(host.folder / "bin/nvidia-smi", f"#!/bin/sh\n{refusal}\necho '470.82.01, Tesla K80'\n", 0o755)
    assert "architectures 3.7" in lab.tasks("- preflight:").succeeded().task("preflight")["message"]


def test_gpus_are_found_among_other_pci_devices():
    devices = {"a": "0x10de 0x030200 0x20b2", "b": "0x10de 0x068000 0x1af1", "c": "0x8086 0x030000 0x1234"}
    names = ("vendor", "class", "device")
    files = {
        f"/{key}/{name}": text.encode()
        for key, line in devices.items()
        for name, text in zip(names, line.split(), strict=True)
    }
    probe = gpus_on_pci()
    next(probe)
    reads = probe.send([{"value": [f"/{key}/vendor" for key in devices]}])
    with pytest.raises(StopIteration) as end:
        probe.send([{"value": files[read.path]} for read in reads])
    assert [gpu.capability for gpu in end.value.value] == ["8.0"]

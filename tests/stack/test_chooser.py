from dataclasses import replace

import pytest
from support.hosts import host
from support.specs import spec

from provisioner.stack import tables
from provisioner.stack.chooser import choose
from provisioner.stack.facts import Cudnn, Env, Gpu
from provisioner.stack.system import System
from provisioner.stack.versions import CPU

FINE = [
    # The guide for Anaconda.
    (
        host("410.48", ["V100"], ["10.0"], ["5.4"], "2.23"),
        spec(python_version="3.6", torch_version="1.1.0", cuda_version="10.0"),
        {
            "apex_ref": "f3a960f80244cf9e80558ab30f7f7e8cbf03c0a0",
            "toolkit": "/usr/local/cuda-10.0",
            "arch_list": ("7.0",),
        },
    ),
    (
        host("560.35", toolkits=["12.6"], gcc=["13.2"]),
        spec(torch_version="2.5.1", cuda_version="12.4"),
        {"toolkit": "conda", "compiler": "conda", "gcc": "12", "apex_ref": "25.04"},
    ),
    (host("535.54"), spec(torch_version="2.4.0", cuda_version="12.4"), {"cuda": "12.4"}),
    (host("570.86"), spec(goal="torch", torch_version="2.11.0"), {"cuda": "12.9", "toolkit": None}),
    (
        host("570.86", ["RTX 4090"]),
        spec(torch_version="2.7.1", apex_amp=True),
        {"apex_ref": "25.04", "arch_list": ("8.9",)},
    ),
    (host(toolkits=["12.1"], gcc=["13.2", "11.4"]), spec(cuda_version="12.1"), {"compiler": "/usr/bin/g++-11.4"}),
    (
        host("470.82", ["Tesla K80"], ["10.1"], ["7.5"]),
        spec(torch_version="1.4.0", cuda_version="10.1"),
        {"arch_list": ("3.7",)},
    ),
    (host("470.82", ["Tesla K80"]), spec(), {"torch": "2.7.1", "cuda": "11.8", "gcc": "11"}),
    (host(gpus=["Tesla V100-SXM2-16GB", "NVIDIA H100 PCIe"]), spec(), {"cuda": "12.6", "arch_list": ("7.0", "9.0")}),
    (host("570.86", ["NVIDIA B200"]), spec(), {"cuda": "12.9", "arch_list": ("10.0",)}),
    (host(gpus=["RTX 4090"]), spec(torch_version="1.13"), {"torch": "1.13.1", "python": "3.10", "arch_list": ("8.6",)}),
    (host(None, []), spec(), {"torch": "2.14.1", "cuda": "13.0", "arch_list": ("8.0+PTX",), "apex_ref": "master"}),
    (host(None, []), spec(apex_amp=True), {"cuda": "12.6", "apex_ref": "25.04"}),
    (host(glibc="2.17"), spec(), {"torch": "2.6.0", "cuda": "12.4"}),
    (host(env=Env("3.9.18")), spec(), {"python": "3.9", "torch": "2.8.0", "apex_ref": "25.04"}),
    (host(env=Env("3.11.9", "2.5.1", "12.1")), spec(), {"torch": "2.5.1", "cuda": "12.1", "keeps_torch": True}),
    (
        host("570.86", env=Env("3.12.1", "2.14.1", "13.0", torch_is_ours=True)),
        spec(),
        {"torch": "2.14.1", "cuda": "12.6"},
    ),
    (
        host(env=Env("3.12.1", "2.13.0", CPU)),
        spec(goal="extension"),
        {"toolkit": None, "compiler": "/usr/bin/g++-11.4"},
    ),
    (
        host(gcc=[]),
        spec(goal="extension", cuda_version=CPU, torch_source="conda"),
        {"torch": "2.13", "compiler": "conda"},
    ),
    (host(cpus=24, memory_gib=16), spec(), {"max_jobs": 6}),
    (host(cpus=16, memory_gib=128), spec(), {"max_jobs": 16}),
    (host(cpus=64, cpus_free=24, memory_gib=512, memory_free_gib=400), spec(), {"max_jobs": 24}),
    (host(), spec(apex_extensions=("cuda_ext", "fmha")), {"apex_ref": "becbb77cea4cb54f2929f7c938a0a6f7dd1fdc39"}),
    (host(disk_free_gib=0.2, env=Env("3.12.1", "2.8.0", "12.8", built=("apex",))), spec(), {"keeps_torch": True}),
    (host(gpus=["GTX 1080"], env=Env("3.12.1", "2.8.0a0+git1234", "12.8")), spec(), {"arch_list": ("6.1",)}),
    # The two guides for PyTorch from source.
    (
        host("450.57", ["RTX 2080"], ["11.0"], ["9.3"]),
        spec(goal="source", cuda_version="11.0", torch_version="1.7"),
        {"toolkit": "/usr/local/cuda-11.0", "pytorch_ref": "v1.7.1", "cudnn": "conda", "python": "3.9"},
    ),
    (
        host("384.81", ["GTX 1080"], ["9.0"], ["5.4"], "2.23", cudnn=(Cudnn("/opt/cudnn", "7.1.4"),)),
        spec(goal="source", python_version="3.6", cuda_version="9.0", cudnn="/opt/cudnn"),
        {"pytorch_ref": "v1.5.1", "compiler": "/usr/bin/g++-5.4", "cudnn": "/opt/cudnn", "arch_list": ("6.1",)},
    ),
    (host(toolkits=["12.4"]), spec(goal="source", pytorch_ref="v2.8.0"), {"toolkit": "/usr/local/cuda-12.4"}),
    (replace(host(None, []), os=System("Darwin")), spec(goal="source"), {"cuda": CPU}),
]
MISMATCHED = host("460.32.03", ["Tesla T4"], ["11.2"], ["7.5"], env=Env("3.8.10", "1.9.0+cu102", "10.2"))
BLOCKED = [
    (MISMATCHED, spec(cuda_toolkit="system"), ["10.2", "11.2", "-e accept_cuda_eula=true", "another torch with -e"]),
    (
        MISMATCHED,
        spec(torch_version="1.9.0", cuda_version="10.2"),
        ["10.2", "11.2", "toolkit with -e accept_cuda_eula=true,"],
    ),
    (
        host("570.86"),
        spec(torch_version="2.7.1", apex_amp=True, apex_ref="master"),
        ["no apex.amp", "-e apex_ref=25.04"],
    ),
    (
        host(gpus=["V100"], toolkits=["10.2"], gcc=["7.5"]),
        spec(torch_version="1.6.0", apex_ref="master"),
        ["-e apex_ref=9263bc8"],
    ),
    (host(), spec(cuda_version=CPU), ["is CPU-only", "cuda_ext"]),
    (host("570.86", env=Env("3.12.1", "2.14.1", "13.0")), spec(), ["needs driver 580", "-e cuda_version=12.6"]),
    (host(gpus=["V100"]), spec(cuda_version="13.0"), ["no code for the V100"]),
    (host(), spec(arch_list=("9.0",)), ["nothing in arch_list runs", "-e arch_list=auto"]),
    (
        host(toolkits=["12.1"], gcc=["13.2"]),
        spec(cuda_version="12.1", compiler="system"),
        ["accepts 12 at most", "compiler=auto"],
    ),
    (host(), spec(python_version="3.8", torch_version="2.8"), ["not 3.8", "-e python_version=3.12"]),
    (host(None), spec(), ["no NVIDIA driver", "provision run onboard"]),
    (host(), spec(torch_version="2.7.1", apex_amp=True, apex_ref="master"), ["clash: apex_amp=true, apex_ref=master."]),
    (host(gpus=["V100"]), spec(apex_extensions=("cuda_ext", "fmha")), ["capability 8.0", "apex_extensions=cuda_ext."]),
    (host(), spec(apex_extensions=("fmha",), apex_ref="master"), ["no extension fmha", "-e apex_ref=25.04"]),
    (
        host(env=Env("3.10.1", "2.1.2", "12.1", packages={"nccl": "2.18.1"})),
        spec(apex_extensions=("nccl_allocator",)),
        ["needs NCCL 2.19", "has 2.18.1"],
    ),
    (host(gpus=["GTX 1080"], env=Env("3.12.1", "2.8.0+cu128", "12.8")), spec(), ["no code", "-e cuda_version=12.6"]),
    (host(glibc="2.12"), spec(goal="conda"), ["glibc 2.12", "-e conda_source=miniforge"]),
    (host(disk_free_gib=3), spec(), ["3 GiB free", "build_dir"]),
    (host(env=Env("3.12.1", strays={"apex": "/home/a/apex/apex"})), spec(), ["from /home/a/apex/apex", "PYTHONPATH"]),
    (host(), spec(goal="source", pytorch_ref="v2.12.0", cuda_version="11.8"), ["CUDA 12.1 or later", "cuda_version="]),
    (host(cudnn=()), spec(goal="source", cudnn="/opt/none"), ["no cudnn.h in /opt/none", "-e cudnn=auto"]),
    (host(env=Env("3.12.1", "2.5.1", "12.4")), spec(goal="source"), ["somebody else", "-e env_name="]),
]


@pytest.mark.parametrize(("facts", "pins", "expected"), FINE)
def test_a_healthy_host_gets_a_plan_that_fits(facts, pins, expected):
    choice = choose(facts, pins)
    assert choice.blockers == []
    assert {name: (choice.plan.to_json() | vars(choice.plan))[name] for name in expected} == expected


@pytest.mark.parametrize(("facts", "pins", "words"), BLOCKED)
def test_a_doomed_build_is_blocked_with_the_way_out(facts, pins, words):
    said = " ".join(f"{finding.message} {finding.fix}" for finding in choose(facts, pins).blockers)
    assert [word for word in words if word not in said] == [], said


def test_what_is_newer_than_every_table_is_only_a_warning():
    facts = host("700.10", [Gpu("NVIDIA Z900", "15.0")], ["15.1"], ["18.1"], env=Env("3.18.0", "3.2.0", "15.1"))
    choice = choose(facts, spec())
    assert {finding.severity for finding in choice.findings} == {"warn"}
    assert choice.plan.arch_list == ("15.0",)


@pytest.mark.parametrize(
    ("name", "capability"),
    [
        ("NVIDIA A10", "8.6"),
        ("NVIDIA A100-SXM4-80GB", "8.0"),
        ("NVIDIA RTX A4000", "8.6"),
        ("NVIDIA RTX 4000 Ada Generation", "8.9"),
        ("Quadro RTX 4000", "7.5"),
        ("Tesla K40m", "3.5"),
        ("GeForce GTX 1080 Ti", "6.1"),
        ("NVIDIA RTX PRO 6000 Blackwell Server Edition", "12.0"),
        ("NVIDIA device 0x20b0", "8.0"),
        ("NVIDIA device 0x102d", "3.7"),
        ("Something else", None),
    ],
)
def test_a_capability_is_known_by_name(name, capability):
    assert tables.capability_of(name) == capability

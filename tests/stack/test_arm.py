"""Grace servers: what PyPI and PyTorch's index have for aarch64, and a CPU-only torch beside GPUs."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from support.hosts import host
from support.specs import spec

from provisioner.environments.torch import TorchBuild
from provisioner.stack.chooser import choose
from provisioner.stack.facts import Env
from provisioner.stack.system import System
from provisioner.stack.versions import CPU


def on_arm(gpus=("GH200",), env=None, **pins):
    return choose(replace(host(gpus=gpus, env=env), os=System(arch="aarch64", glibc="2.39")), spec("torch", **pins))


def rules(choice):
    return [finding.rule for finding in choice.findings]


@pytest.mark.parametrize(
    ("torch", "cuda"), [("2.6.0", "12.6"), ("2.7.1", "12.8"), ("2.8.0", "12.9"), ("2.9.1", "13.0")]
)
def test_a_build_for_cuda_comes_from_pytorchs_index_where_pypis_is_cpu_only(torch, cuda):
    choice, account = on_arm(torch_version=torch), SimpleNamespace(system="Linux", machine="aarch64")
    assert (choice.plan.cuda, rules(choice)) == (cuda, [])
    assert TorchBuild(torch, cuda).index(account).endswith(cuda.replace(".", ""))
    assert TorchBuild(torch, CPU).index(account) is None


def test_with_no_gpu_it_is_pypis():
    assert on_arm(gpus=(), torch_version="2.9.1").plan.cuda == CPU


def test_what_arm_has_no_build_for_is_blocked():
    assert "on Arm" in on_arm(torch_version="2.8.0", cuda_version="12.8").refusal
    assert "no code for the T4" in on_arm(gpus=["T4"], torch_version="2.9.1").refusal
    assert on_arm(torch_version="1.4.0").blockers


@pytest.mark.parametrize(
    "pins",
    [{"torch_version": "2.2.2"}, {"cuda_version": CPU}, {"env": Env(python="3.12", torch="2.9.1", torch_cuda=CPU)}],
    ids=["all there is", "asked for", "installed"],
)
def test_a_cpu_only_torch_beside_gpus_is_never_a_plain_ok(pins):
    choice = on_arm(**pins)
    assert (choice.plan.cuda, rules(choice)) == (CPU, ["cpu-only-torch"])


def test_pytorch_2_14_is_not_built_with_a_cuda_that_its_cmake_refuses():
    assert "CUDA 12.6 or later" in choose(host(), spec("source", torch_version="2.14.0", cuda_version="12.4")).refusal

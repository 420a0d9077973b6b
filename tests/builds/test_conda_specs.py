"""What conda is asked for, where the channel itself is out of the tests' reach."""

import pytest

from provisioner.environments.torch import TorchBuild
from provisioner.tasks.gpu.toolkit_sources import toolkit_specs


@pytest.mark.parametrize(
    ("version", "cuda", "channels", "some_specs"),
    [
        ("2.10", "12.9", [], {"pytorch[version='2.10.*',build='cuda129*']", "torchvision"}),
        ("2.5.1", "12.4", ["pytorch", "nvidia"], {"pytorch::pytorch=2.5.1", "pytorch-cuda=12.4", "mkl<2024.1"}),
        ("1.1.0", "10.0", ["pytorch", "nvidia"], {"pytorch::torchvision", "cudatoolkit=10.0", "numpy<2"}),
    ],
)
def test_an_old_channel_is_added_only_for_a_torch_that_lives_there(version, cuda, channels, some_specs):
    found_channels, specs = TorchBuild(version, cuda).conda_specs(with_torchvision=True)
    assert found_channels == channels and some_specs <= set(specs)


def test_nvidias_channel_is_added_only_for_cuda_11():
    assert [toolkit_specs(cuda)[0] for cuda in ("11.8", "12.4")] == [["nvidia/label/cuda-11.8.0"], []]

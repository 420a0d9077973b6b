import importlib

import torch


def axpy(a: float, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    """a * x + y, for float32 tensors of one shape."""
    module = importlib.import_module("._cuda" if x.is_cuda else "._cpp", __name__)
    return module.axpy(a, x.contiguous(), y.contiguous())


def provision_check(device: str) -> None:
    """`provision` calls this for the CPU and for each GPU."""
    x, y = torch.randn(10_000, device=device), torch.randn(10_000, device=device)
    if not torch.allclose(axpy(2.5, x, y), 2.5 * x + y, atol=1e-5):
        raise AssertionError("axpy differs from torch's result")

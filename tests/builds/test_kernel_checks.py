"""A recipe's kernel checks, run by the real script on a torch that only pretends to have a GPU."""

import json
import os
import subprocess
import sys

from support.lab import write

from provisioner.probes.scripts import MARK
from provisioner.probes.verdict import run_checks, run_one_check

TORCH = """
    import sys
    from unittest.mock import MagicMock

    class Tensor(MagicMock):
        shape = ()

        def __getattr__(self, name):
            return (lambda: 0.0) if name == "item" else super().__getattr__(name)

    torch = sys.modules["torch"] = Tensor()
    torch.cuda.device_count.return_value = 1
"""


def answer_to(probe, folder):
    write(folder / "torch.py", TORCH)
    request = next(probe)
    while isinstance(request, list | tuple):
        (request,) = request
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(request.argv, input=request.stdin, env=environment, capture_output=True, text=True)
    return json.loads(done.stdout.partition(MARK)[2])


def test_a_recipes_kernel_is_run_where_its_module_imports_and_its_failure_is_the_gpus(tmp_path):
    write(tmp_path / "amp_C.py", "")
    write(tmp_path / "apex/__init__.py", "")
    write(tmp_path / "apex/optimizers.py", "def FusedAdam(*_, **__):\n    raise ValueError('a wrong kernel')\n")
    question = {"modules": ["amp_C"], "packages": ["apex"], "torchvision": False, "own_torch": False}
    answer = answer_to(run_checks(sys.executable, question), tmp_path)
    assert answer["kernels"] == ["torch", "FusedAdam"]
    assert answer["gpus"] == [{"error": "ValueError: a wrong kernel", "busy": False}]
    assert "No module named 'apex.amp'" in answer["optional_imports"]["apex.amp"]


def test_a_check_in_a_process_of_its_own_is_given_its_device(tmp_path):
    answer = answer_to(run_one_check(sys.executable, "mine", "raise ValueError(device)", 0), tmp_path)
    assert answer == {"error": "ValueError: cuda:0", "busy": False}

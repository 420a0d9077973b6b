import pytest

from provisioner.probes.verdict import Verdict, judge_kernels

GOOD, WRONG, FULL = (
    {"error": None, "busy": False},
    {"error": "differs", "busy": False},
    {"error": "out of memory", "busy": True},
)


@pytest.mark.parametrize(
    ("gpus", "visible", "has_cuda", "cell", "fails"),
    [
        ([GOOD, GOOD], 2, True, "passed on 2 of 2 GPUs (torch)", False),
        ([GOOD, WRONG], 2, True, "FAILED on 1 of 2 GPUs", True),
        ([GOOD, FULL], 2, True, "passed on 1 of 2 GPUs (torch); not run on 1 too full for it", False),
        ([FULL], 1, True, "not run (every GPU is too full)", False),
        ([], 0, True, "not run (no GPU)", False),
        ([], 1, False, "not run (torch is CPU-only)", False),
        ([], 1, True, "FAILED (torch sees no GPU)", True),
    ],
)
def test_the_kernel_test_passes_only_where_a_kernel_ran(gpus, visible, has_cuda, cell, fails):
    verdict = Verdict()
    answer = {"gpus": gpus, "cpu": {}, "kernels": ["torch"], "cuda_error": "no driver"}
    judge_kernels(answer, verdict, visible_gpus=visible, has_cuda=has_cuda)
    assert (verdict.cells["kernel test"], bool(verdict.failures)) == (cell, fails)

"""Failures of a first kernel. They need a GPU, nvcc on PATH, and in GPU_PYTHON a Python with a torch for both."""

import os
import shutil
from pathlib import Path

import pytest
from support.advice import cases_for, follow
from support.advice_shell import Shell
from support.advice_tools import REAL_TOOLS

pytestmark = [pytest.mark.hosts, pytest.mark.skipif("GPU_PYTHON" not in os.environ, reason="it needs a GPU")]


@pytest.mark.parametrize("case", cases_for("gpu"))
def test_the_fix_ends_the_failure(lab, case):
    login = {name: os.environ.get(name, "") for name in ("PATH", "LD_LIBRARY_PATH")}
    host = lab.host(environment=login | {"CXX": "g++"})
    lab.variables |= {"extension_repo": host.home / "labops", "ccache": False}
    here = {"TORCH_HERE": lambda: os.environ["GPU_PYTHON"], "KIT_HERE": lambda: Path(shutil.which("nvcc")).parents[1]}
    follow(case, Shell(lab, host, REAL_TOOLS | here).run)

"""`diagnose`. tests/advice really causes failures, and test_reports.py has those of other people."""

import json

import pytest
from support.lab import provision, write

from provisioner.stack.diagnosis import diagnose
from provisioner.stack.tables import Failure, rows


@pytest.mark.parametrize("row", rows(Failure), ids=lambda row: row.name)
def test_a_failure_as_its_tool_prints_it(row):
    found = diagnose(f"starting\n{row.shows}\nerror: subprocess-exited-with-error\n")
    assert (found.entry, found.name) == (row.name, row.kind_of or row.name)
    assert found.fix and "{" not in found.cause + found.fix


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("setup.py:9: UserWarning: x was requested, but nvcc was not found.\nNameError: name 'v'", "no nvcc"),
        (
            "ImportError: libc.so.6: version `GLIBC_2.32' not found (required by site-packages/vllm/_C.so)",
            "no_binary=vllm",
        ),
        ("ValueError: Unknown CUDA arch (10.1) or GPU not supported", "torch dropped it after 2.8"),
        ("ValueError: Unknown CUDA arch (8.9) or GPU not supported", "needs torch 2.0 or later"),
        ("nvcc fatal   : Unsupported gpu architecture 'compute_70'", "CUDA 12.9 is the last"),
        ("ModuleNotFoundError: No module named 'apex.parallel'", "25.04"),
        ("ImportError: site-packages/amp_C.so: undefined symbol: _ZN2at7getTypeERKNS_6TensorE", "apex was compiled"),
        ("RuntimeError: The detected CUDA version (11.8)\n      mismatches the version", "nvcc 11.8"),
        ("WARNING: xFormers can't load C++/CUDA extensions\nImportError: cannot import name 'a' from 'peft'", "peft"),
        (
            "ImportError: /site-packages/torch/lib/libtorch_cpu.so: undefined symbol: _ZN3c101aE",
            "another copy of torch",
        ),
        ("shm.h:28 NCCL WARN Call to posix_fallocate failed : No space left on device", "/dev/shm"),
        (
            "No module named 'numpy._core._x'\nOriginal error was: No module named 'numpy._core._multiarray_umath'",
            "gone",
        ),
        ('a.cuh(137): error: namespace "std" has no member "make_tuple"', "-include tuple"),
        ("Found two conflicting CUDA versions:\nV12.4.131 in '/a' and\nV12.1.105 in '/b'", "one toolkit"),
        ("ImportError: libstdc++.so.6: version `GLIBCXX_3.4.35' not found", "libstdcxx-ng>=16"),
        ("UserWarning: Error 804: forward compatibility\nRuntimeError: No CUDA GPUs are available", "cuda-compat"),
    ],
)
def test_it_reads_what_an_error_says(log, words):
    found = diagnose(log)
    assert words in f"{found.cause} {found.fix}"


def test_a_kind_is_not_offered_for_a_compilers_error_that_came_before_it():
    assert diagnose("a.cpp:7:3: error: expected ';'\nModuleNotFoundError: No module named 'ops'\n").name is None


HOST = {
    "os": {"arch": "x86_64", "glibc": "2.35"},
    "cpus": 64,
    "memory_gib": 32,
    "driver": {"version": "570.86", "state": "ok"},
    "gpus": [{"name": "NVIDIA GeForce RTX 5090"}],
    "toolkits": [{"path": "/usr/local/cuda-12.8", "version": "12.8"}],
    "compilers": [{"path": "/usr/bin/g++", "version": "11.4"}],
    "envs": {
        "old": {"python": "3.11.9", "torch": "2.7.1+cu126", "torch_cuda": "12.6"},
        "new": {"python": "3.11.9", "torch": "2.7.1+cu128", "torch_cuda": "12.8"},
    },
}
NO_KERNEL = 'File "/c/envs/{}/site-packages/mamba_ssm/a.py"\nRuntimeError: no kernel image is available for execution'


@pytest.mark.parametrize(
    ("log", "words"),
    [
        (NO_KERNEL.format("old"), "run pytorch -l gpu01 -e torch_version=2.7.1 -e cuda_version=12.8 -e env_name=old"),
        (NO_KERNEL.format("new"), "run environment -e no_binary=mamba-ssm -l gpu01 -e env_name=new"),
        ("/envs/new/ OSError: CUDA_HOME environment variable is not set", "export CUDA_HOME=/usr/local/cuda-12.8 CXX="),
        ("/envs/old/ OSError: CUDA_HOME environment variable is not set", "no code for the NVIDIA GeForce RTX 5090"),
        ("ImportError: version `GLIBC_2.32' not found", "That has 2.32, so the log is from a container"),
        ('File "/a/venv/lib/python3.11/site-packages/b.py"\nKilled', "add -e env_python=/a/venv/bin/python"),
        ("Building wheel for flash-attn (setup.py)\nKilled", "export MAX_JOBS=6"),
    ],
)
def test_it_is_weighed_against_a_host(tmp_path, log, words):
    facts = write(tmp_path / "facts.json", json.dumps({"format": 1, "hosts": {"gpu01": HOST}}))
    assert words in provision("diagnose", write(tmp_path / "log", log), "--facts", facts).succeeded().out


def test_an_unknown_failure_gets_its_first_real_error_and_the_logs_path(tmp_path):
    noise = "-- Performing Test HAVE_X - Failed\n[1/9] g++ -Werror=format error.cpp\na.cpp:1: warning: error: unused\n"
    error = "FAILED: b.o\n\x1b[01mb.cpp:7:3: \x1b[31merror: \x1b[0mexpected ';'\n    7 | }\n"
    log = write(tmp_path / "build.log", noise * 20 + error + "more\n" * 50 + "RuntimeError: Error compiling objects\n")
    said = provision("diagnose", log).succeeded().out
    assert "at line 62" in said and "b.cpp:7:3: error: expected ';'\n      7 | }" in said and said.endswith(f"{log}\n")


def test_a_long_line_keeps_its_end(tmp_path):
    log = write(tmp_path / "build.log", f"error: this would replace {'/folder' * 100}/the_file.py\n")
    said = provision("diagnose", log).succeeded().out
    assert "error: this would replace" in said and "/the_file.py" in said


def test_a_log_that_is_not_there():
    provision("diagnose", "no.log").failed("can't read no.log", status=2)

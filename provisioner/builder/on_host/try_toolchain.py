"""Compiles and links one small file of each language, in a temporary folder. Suits Python 3.5."""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from typing import Any

CXX = """
#include <string>
extern "C" int trial(int number) { return static_cast<int>(std::to_string(number).size()); }
"""
CUDA = """
#include <cmath>
#include <functional>
__global__ void kernel(float* values) { values[threadIdx.x] = 1; }
extern "C" void trial(float* values) { kernel<<<1, 1>>>(values); }
"""


def attempt(argv: "list[str]", name: str, headers: "list[str]", source: str) -> "str | None":
    with open(name, "w") as file:
        file.write("".join("#include <{}>\n".format(header) for header in headers) + source)
    try:
        done = subprocess.run([*argv, name, "-o", "trial.so"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        return "error: {}".format(error)
    return done.stdout.decode(errors="replace")[:20000] or "it printed nothing" if done.returncode else None


def try_all(question: "dict[str, Any]") -> "dict[str, str | None]":
    python = ["-I" + sysconfig.get_path("include")]
    cxx = [question["cxx"], "-shared", "-fPIC", *python]
    python_headers = ["Python.h"] if question["python_header"] else []
    errors = {"compiler": attempt(cxx, "trial.cpp", python_headers, CXX)}
    if question["nvcc"] and not errors["compiler"]:
        errors["toolkit"] = attempt(question["nvcc"], "trial.cu", question["headers"], CUDA)
    return errors


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    print("\n" + sys.argv[2] + json.dumps(try_all(json.loads(sys.argv[1]))))

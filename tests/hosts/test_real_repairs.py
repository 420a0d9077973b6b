"""The repairs that follow a failure, on what real nvcc 13, g++ 13 and their linker say."""

import json
import os
import subprocess
import sys
from dataclasses import asdict

import pytest
from support.lab import write
from support.programs import real_gxx, real_toolkit
from support.stand_ins import build_tools

from provisioner.probes.scripts import source_of
from provisioner.stack.tables import Repair, rows

pytestmark = pytest.mark.hosts
# In place of setup.py: a ninja file as torch writes it, our own run of that, and the link.
SCRIPT = """
    import glob, json, os, subprocess, sys
    from provisioner.builder.on_host.one_ninja import run_ninja

    order = json.loads(sys.argv[1])
    run_ninja([os.getcwd()], order, os.getcwd())
    status = subprocess.call([order["cxx"], "-shared", "-o", "ops.so", *glob.glob("*.o")])
    json.dump(order["receipt"], open("receipt.json", "w"))
    sys.exit(status)
"""
NINJA = """
post_cflags = -fPIC
cuda_post_cflags = --compiler-options -fPIC -ccbin {cxx} -gencode=arch=compute_90,code=sm_90
rule compile
  command = {cxx} -c $in -o $out $post_cflags
rule cuda_compile
  command = {nvcc} -c $in -o $out $cuda_post_cflags
"""
KERNEL = "template <class T> __global__ void fill(T *x)"
PROJECTS = {
    "cuda13-linkage": {
        "kernel.cu": f"{KERNEL} {{ *x = 1; }}\ntemplate __global__ void fill<float>(float *);\n",
        "launch.cu": f"{KERNEL};\nvoid launch(float *x) {{ fill<float><<<1, 1>>>(x); }}\n",
    },
    "cstdint": {"ops.cpp": "#include <string>\nuint8_t byte;\n"},
    "tuple": {"ops.cu": "#include <cuda_fp16.h>\nauto both() { return std::make_tuple(1, 2); }\n"},
}


@pytest.mark.parametrize("name", PROJECTS)
@pytest.mark.long
def test_a_failed_build_is_tried_again_with_the_repair_that_its_log_calls_for(tmp_path, name):
    cxx, nvcc = (
        real_gxx(13),
        real_toolkit("13.0") / "bin/nvcc",
    )
    edges = [
        f"build {source}.o: {'cuda_' if source.endswith('.cu') else ''}compile {write(tmp_path / source, text)}\n"
        for source, text in PROJECTS[name].items()
    ]
    write(tmp_path / "build.ninja", NINJA.format(cxx=cxx, nvcc=nvcc) + "".join(edges))
    write(tmp_path / "project.py", SCRIPT)
    (tmp_path / "run_build.py").write_text(source_of("provisioner.builder", "run_build"))
    order = dict.fromkeys(["slurm", "ccache", "gib_per_job", "staggered", "split_compile", "processor"])
    order |= {"script": "project", "cxx": str(cxx), "jobs": 2, "architectures": ["9.0"], "cuda": "13.0", "receipt": {}}
    order |= {"slow_first": [], "seconds": {}, "cpu_seconds": 0, "longest_seconds": 0}
    order |= {"repairs": [asdict(row) | {"is_due": False} for row in rows(Repair)]}
    order |= {"out_of_memory": "out of memory", "resumed": "again with ", "ended": "jobs: "}
    environment = os.environ | {"PATH": f"{build_tools()}/bin:/usr/bin:/bin"}
    argv = [sys.executable, "run_build.py", json.dumps(order)]
    done = subprocess.run(argv, cwd=tmp_path, env=environment, capture_output=True, text=True)
    (says,) = [row.says for row in rows(Repair) if row.name == name]
    assert (done.returncode, done.stdout.count("again with ")) == (0, 1), done.stdout
    assert json.loads((tmp_path / "receipt.json").read_text())["repairs"] == [says]

"""Builds the wheel of the project in ./source, with the environment's own Python and torch.

setup.py runs in this process. That is the one way to pass it flags that does not depend on pip's version, and it
lets all of the project's extensions compile at once.
"""

import glob
import importlib.util
import json
import os
import runpy
import shutil
import subprocess
import sys
from typing import Any

WORK = os.path.dirname(os.path.abspath(__file__))
SOURCE, OUTPUT = os.path.join(WORK, "source"), os.path.join(WORK, "dist")
compile_together = importlib.import_module("compile_together")
seal_wheel = importlib.import_module("seal_wheel")


def pretend_nvcc() -> None:
    """For a setup.py that asks nvcc for its version and then compiles no CUDA. It saves a 3 GB toolkit."""
    import torch
    from torch.utils import cpp_extension

    home = os.path.join(WORK, "no-toolkit")
    os.makedirs(home + "/bin", exist_ok=True)
    with open(home + "/bin/nvcc", "w") as script:
        script.write(
            "#!/bin/sh\necho 'Cuda compilation tools, release {0}, V{0}'\n".format(torch.version.cuda or "12.0")
        )
    os.chmod(home + "/bin/nvcc", 0o755)
    cpp_extension.CUDA_HOME = home


def offer_libraries() -> None:
    """The linker wants libnccl.so and libcuda.so; torch's wheels have only libnccl.so.2, and toolkits hide the stub."""
    import torch

    links, home = os.path.join(WORK, "libraries"), glob.escape(os.environ.get("CUDA_HOME", WORK))
    shutil.rmtree(links, ignore_errors=True)
    os.makedirs(links)
    site = glob.escape(os.path.dirname(os.path.dirname(torch.__file__)))
    for path in sorted(glob.glob(site + "/nvidia/*/lib/lib*.so*")):
        link = os.path.join(links, os.path.basename(path).partition(".so")[0] + ".so")
        if not os.path.lexists(link):
            os.symlink(path, link)
    stubs = glob.glob(home + "/lib*/stubs") + glob.glob(home + "/targets/*/lib/stubs")
    os.environ["LIBRARY_PATH"] = ":".join(filter(None, [os.environ.get("LIBRARY_PATH"), links, *stubs]))


def offer_ninja() -> None:
    """pip's ninja may lie off PATH, with `--user` or a venv's system packages. torch would then quietly do without."""
    spec = importlib.util.find_spec("ninja")
    if spec and spec.origin:
        package = os.path.dirname(spec.origin)
        os.environ["PATH"] += ":{0}/data/bin:{0}/../../../../bin".format(package)


def without_compression() -> "list[str]":
    """The wheel is packed again with its receipt, and meanwhile every core but one is idle."""
    version = importlib.import_module("wheel").__version__
    return ["--compression=stored"] if [int(part) for part in version.split(".")[:2]] >= [0, 34] else []


def run_setup(order: "dict[str, Any]") -> None:
    if order["pretend_nvcc"]:
        pretend_nvcc()
    compile_together.install(order["jobs"], order["slow_first"], order["ccache"], WORK)
    sys.argv = ["setup.py", *order["flags"], "bdist_wheel", "--dist-dir", OUTPUT, *without_compression()]
    sys.path[0] = SOURCE
    try:
        runpy.run_path(os.path.join(SOURCE, "setup.py"), run_name="__main__")
    except SystemExit as end:
        if end.code:
            raise


def main() -> None:
    order = json.loads(sys.argv[1])
    os.chdir(SOURCE)
    shutil.rmtree(OUTPUT, ignore_errors=True)
    offer_libraries()
    offer_ninja()
    if os.path.exists("setup.py"):
        run_setup(order)
    else:
        options = ["--config-settings=--build-option=" + flag for flag in order["flags"]]
        pip = [sys.executable, "-m", "pip", "wheel", "-v", "--no-build-isolation", "--no-deps", "-w", OUTPUT]
        subprocess.check_call([*pip, *options, "."])
    (wheel,) = glob.glob(glob.escape(OUTPUT) + "/*.whl")
    seal_wheel.seal(wheel, order)


if __name__ == "__main__":
    main()

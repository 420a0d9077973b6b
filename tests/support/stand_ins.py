"""Small things of our own in place of what is large or out of reach: torch, nvcc, apex and package indexes."""

import contextlib
import functools
import http.server
import shutil
import subprocess
import sys
import textwrap
import threading
import time
import zipfile

from support.lab import CACHE, TOOLS, kept, write

TORCH = """
    import os, types
    from . import version
    __version__ = version.__version__

    def init():
        raise RuntimeError("Found no NVIDIA driver on your system.")

    cuda = types.SimpleNamespace(device_count=lambda: 0, init=init)
    manual_seed = lambda seed: None
"""
CPP_EXTENSION = """
    import os, torch
    CUDA_HOME = os.environ.get("CUDA_HOME") if torch.version.cuda else None
"""
# Like apex: it always runs nvcc, insists that nvcc matches torch, and ignores another era's way of asking.
APEX_SETUP = """
    import os, subprocess, sys
    import torch
    from setuptools import Extension, setup
    from torch.utils import cpp_extension

    def asked(flag, variable):
        given = flag in sys.argv
        if given:
            sys.argv.remove(flag)
        return {asked}

    nvcc = subprocess.check_output([cpp_extension.CUDA_HOME + "/bin/nvcc", "-V"]).decode()
    names = ["apex_C"] * asked({flags[0]}) + ["xentropy_cuda"] * asked({flags[2]})
    if asked({flags[1]}):
        assert "release %s," % torch.version.cuda in nvcc, "nvcc does not match torch"
        names += ["amp_C", "syncbn", "fused_layer_norm_cuda"]
    macros = lambda name: [("NAME", name), ("ARCHITECTURES", '"%s"' % os.environ.get("TORCH_CUDA_ARCH_LIST"))]
    modules = [Extension(name, ["module.c"], define_macros=macros(name)) for name in names]
    setup(name="apex", version="0.1", packages={packages}, ext_modules=modules)
"""
MODULE = """
    #include <Python.h>
    #define JOIN(a, b) a##b
    #define INIT(name) JOIN(PyInit_, name)
    static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "stand_in", ARCHITECTURES, -1, NULL};
    PyMODINIT_FUNC INIT(NAME)(void) { return PyModule_Create(&definition); }
"""
OPS_SOURCE = '#define NAME _C\n#define ARCHITECTURES ""\n' + MODULE
OPS_SETUP = """
    from setuptools import Extension, setup
    setup(name="ops", version="2.0", packages=["ops"], ext_modules=[Extension("ops._C", ["module.c"])])
"""


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@lab.example", "-c", "protocol.file.allow=always"]
    done = subprocess.run(["git", "-C", folder, *identity, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit(folder, files):
    for name, text in files.items():
        write(folder / name, text)
    if not (folder / ".git").exists():
        git(folder, "init", "-q", "-b", "master")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Change")
    return git(folder, "rev-parse", "HEAD")


def apex_files(era, amp=False):
    names = ("cpp_ext", "cuda_ext", "xentropy")
    flags = [f'"--{name}", "{f"APEX_{name.upper()}" if era == "C" else ""}"' for name in names]
    asked = 'os.environ.get(variable) == "1"' if era == "C" else "given"
    setup = APEX_SETUP.format(asked=asked, flags=flags, packages=["apex", *["apex.amp"] * amp])
    files = {"setup.py": setup, "module.c": MODULE, "apex/__init__.py": ""}
    files |= {"apex/amp/__init__.py": ""} if amp else {}
    return files | ({} if era == "A" else {"pyproject.toml": '[build-system]\nrequires = ["setuptools", "wheel"]\n'})


def torch_files(version, cuda):
    return {
        "torch/__init__.py": TORCH,
        "torch/version.py": f"__version__ = {version!r}\ncuda = {cuda!r}\n",
        "torch/utils/__init__.py": "",
        "torch/utils/cpp_extension.py": CPP_EXTENSION,
    }


def make_wheel(folder, name, version, files=None, requires=()):
    """In the layout of a simple index, which a web server's own listings then serve."""
    info = f"{name}-{version}.dist-info"
    needs = "".join(f"Requires-Dist: {requirement}\n" for requirement in requires)
    # The metadata comes first, as in some real wheels, so that it is there before the files that it describes.
    contents = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    } | (files or {f"{name}/__init__.py": ""})
    path = folder / name / f"{name}-{version}-py3-none-any.whl"
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as wheel:
        for member, text in contents.items():
            wheel.writestr(member, text if isinstance(text, bytes) else textwrap.dedent(text))
        wheel.writestr(f"{info}/RECORD", "".join(f"{member},,\n" for member in [*contents, f"{info}/RECORD"]))
    return path


@functools.cache
def build_tools():
    return kept_packages("build-tools", "pip", "setuptools", "wheel", "packaging", "ninja")


def kept_packages(name, *arguments):
    # They run under another Python than this one, which has no use for our bytecode.
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-compile", *arguments, "--target"]
    return kept(CACHE / name, lambda folder: subprocess.run([*pip, folder], check=True))


class Venv:
    """Made in milliseconds: pip and the build tools are shared."""

    def __init__(self, folder):
        subprocess.run([TOOLS / "python", "-m", "venv", "--without-pip", folder], check=True)
        self.python, self.site = folder / "bin" / "python", next(folder.glob("lib/*/site-packages"))
        write(self.site / "tools.pth", str(build_tools()))

    def with_torch(self, version="2.5.1", cuda="12.4"):
        for name, text in torch_files(version, cuda).items():
            write(self.site / name, text)
        # Bytecode is checked by size and time, which a quick change of version can leave the same.
        shutil.rmtree(self.site / "torch" / "__pycache__", ignore_errors=True)
        return self

    def evaluate(self, code):
        return subprocess.run([self.python, "-B", "-c", code], capture_output=True, text=True, cwd="/").stdout.strip()


def make_toolkit(folder, version, headers=("cuda_runtime.h", "cublas_v2.h", "cusparse.h", "cusolverDn.h")):
    write(
        folder / "bin" / "nvcc", f"#!/bin/sh\necho 'Cuda compilation tools, release {version}, V{version}.1'\n", 0o755
    )
    for header in headers:
        write(folder / "include" / header, "")
    return folder


def give_gpus(host, *lines):
    write(host.folder / "bin" / "nvidia-smi", "#!/bin/sh\n" + "".join(f"echo '{line}'\n" for line in lines), 0o755)


@contextlib.contextmanager
def serve(folder, delay=0):
    """Yields the URL of a folder, and the paths that are asked for. `delay` is each answer's, in seconds."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)
            time.sleep(delay)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()

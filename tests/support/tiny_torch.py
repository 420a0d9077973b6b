"""A CMake project of our own that is configured, built and asked as PyTorch is."""

import functools

from support.stand_ins import MODULE, kept_packages

CMAKE = """
    cmake_minimum_required(VERSION 3.18)
    project(tiny C)
    find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
    if(USE_CUDA AND NOT EXISTS "$ENV{CUDA_TOOLKIT_ROOT_DIR}/include/wanted_by_cmake.h")
      set(USE_CUDA OFF)
    endif()
    if(NOT USE_CUDA OR NOT EXISTS "$ENV{CUDNN_INCLUDE_DIR}/cudnn.h")
      set(USE_CUDNN OFF)
    endif()
    message(STATUS "  USE_CUDA              : ${USE_CUDA}")
    if(USE_CUDA)
      message(STATUS "    USE_CUDNN           : ${USE_CUDNN}")
    endif()
    add_subdirectory(third_party/part)
    Python_add_library(_C MODULE WITH_SOABI module.c)
    target_link_libraries(_C PRIVATE part)
    target_compile_definitions(_C PRIVATE NAME=_C ARCHITECTURES="${GREETING}")
    install(TARGETS _C DESTINATION torch)
"""
SETUP = """
    import glob, os, shutil, subprocess, sys
    from setuptools import Distribution, setup

    options = ["-D%s=%s" % pair for pair in os.environ.items() if pair[0].startswith(("USE_", "CMAKE_"))]
    subprocess.check_call(["cmake", "-GNinja", "-Bbuild", "-DPython_EXECUTABLE=" + sys.executable, *options])
    subprocess.call(["cmake", "--build", "build", "-j", os.environ["MAX_JOBS"]]) and sys.exit(1)
    shutil.copy(*glob.glob("build/_C.*so"), "torch")
    version = os.environ.get("PYTORCH_BUILD_VERSION", open("version.txt").read().strip())
    cuda = "12.4" if os.environ["USE_CUDA"] == "1" else None
    open("torch/version.py", "w").write("__version__ = %r\\ncuda = %r\\n" % (version, cuda))
    Distribution.has_ext_modules = lambda self: True
    setup(name="torch", version=version, packages=["torch", "torch.utils"], package_data={"torch": ["*.so"]})
"""
SCIKIT_BUILD = """
    [build-system]
    requires = ["scikit-build-core"]
    build-backend = "scikit_build_core.build"
    [project]
    name = "torch"
    version = "2.14.0"
    [tool.scikit-build]
    build-dir = "build"
    cmake.define.USE_CUDA = {env = "USE_CUDA"}
"""
# A tensor is one number and its derivative by the one weight, which is enough to train.
PACKAGE = """
    from types import SimpleNamespace as Space
    from . import _C, version

    class Tensor:
        def __init__(self, value, slope=0, model=None):
            self.value, self.slope, self.model = value, slope, model
        to = mean = lambda self, *_: self
        __sub__ = lambda self, number: Tensor(self.value - number, self.slope, self.model)
        pow = lambda self, n: Tensor(self.value**n, n * self.value ** (n - 1) * self.slope, self.model)
        item = lambda self: self.value
        backward = lambda self: setattr(self.model, "slope", self.slope)

    class Linear(Tensor):
        __call__ = lambda self, inputs: Tensor(self.value * inputs.value, inputs.value, self)
        parameters = lambda self: self

    def SGD(model, lr):
        return Space(zero_grad=lambda: None, step=lambda: setattr(model, "value", model.value - lr * model.slope))

    tensor = randn = lambda *_: Tensor(0.5)
    manual_seed = lambda seed: None
    nn, optim, cuda = Space(Linear=Linear), Space(SGD=SGD), Space(device_count=lambda: 0, init=lambda: None)
    backends = Space(cudnn=Space(version=lambda: 90100))
"""
PART = {
    "CMakeLists.txt": "add_library(part STATIC part.c)\ntarget_compile_options(part PRIVATE -fPIC)\n",
    "part.c": "int part;\n",
}
VISION = {
    "setup.py": """
        import torch
        from setuptools import Extension, setup
        module = Extension("torchvision._C", ["module.c"], define_macros=[("NAME", "_C"), ("ARCHITECTURES", '""')])
        setup(name="torchvision", version="0.23.0", packages=["torchvision"], ext_modules=[module])
    """,
    "module.c": MODULE,
    "torchvision/__init__.py": "import types; ops = types.SimpleNamespace(nms=lambda *_: None)\n",
}


def source_files(version):
    files = {"CMakeLists.txt": CMAKE, "module.c": MODULE, "version.txt": f"{version}a0\n", "torch/__init__.py": PACKAGE}
    files |= {"torch/utils/__init__.py": "", "torch/utils/cpp_extension.py": ""}
    files["test/run_test.py"] = "import sys, torch; sys.exit('failing' in sys.argv)\n"
    if version != "2.14.0":
        return files | {"setup.py": SETUP}
    constants = f"__version__ = {version!r}\ncuda = None\n"
    return files | {
        "setup.py": "raise SystemExit('gone')",
        "pyproject.toml": SCIKIT_BUILD,
        "torch/version.py": constants,
    }


@functools.cache
def build_needs():
    """What PyTorch's build and tests import, installed once."""
    names = "cmake<4 numpy setuptools<80 pyyaml typing_extensions requests six scikit-build-core"
    names += " expecttest hypothesis psutil pytest"
    return kept_packages("pytorch-needs", "--python-version=3.12", "--only-binary=:all:", *names.split())

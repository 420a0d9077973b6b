"""A small torch extension: a * x + y in C++ and, where torch has CUDA, as a kernel."""

import torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension

extensions = [CppExtension("provision_example._cpp", ["csrc/axpy.cpp"], extra_compile_args=["-g0"])]
if torch.version.cuda:
    sources = ["csrc/axpy_cuda.cpp", "csrc/axpy_kernel.cu"]
    extensions.append(
        CUDAExtension("provision_example._cuda", sources, extra_compile_args={"cxx": ["-g0"], "nvcc": []})
    )

setup(
    name="provision-example",
    version="1.0",
    packages=["provision_example"],
    ext_modules=extensions,
    cmdclass={"build_ext": BuildExtension},
)

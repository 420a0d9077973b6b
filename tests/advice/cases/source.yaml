- failure: submodule-missing
  ci: true
  given: |
    put inner/cutlass.h; repository inner; put outer/a.cpp '#include <cutlass/cutlass.h>'; repository outer
    export GIT_ALLOW_PROTOCOL=file; git -C outer submodule -q add ~/inner cutlass; repository outer; git clone -q outer clone
  fails: $CXX -c clone/a.cpp -Iclone
  fixes:
    "`git submodule update --init --recursive`": cd clone; git submodule update --init --recursive
- failure: configured-without-cuda
  given: |
    own_venv $PY312 cmake ninja setuptools wheel pyyaml typing_extensions numpy; cp -r $TINY_TORCH pytorch
    sed -i 's,CUDA_TOOLKIT_ROOT_DIR}/include/wanted_by_cmake.h,CUDA_INC_PATH}/include/nvrtc.h,' pytorch/CMakeLists.txt; repository pytorch; export CUDA_HOME=$BARE_KIT124
    export SOURCE="-e pytorch_repo=$HOME/pytorch -e cuda_version=12.4 -e configure_only=true -e @$HOME/options.yaml"
    put options.yaml 'pytorch_options: {BLAS: Eigen, USE_MAGMA: false}'
  fails: provision run pytorch-source $SOURCE
  instead:
    -e cuda_toolkit=conda and -e cudnn=conda: provision run pytorch-source $SOURCE -e cuda_toolkit=conda -e cudnn=conda
- failure: missing-include
  ci: true
  given: put a.cu '#include <vector>' 'float most = FLT_MAX;'
  fails: $KIT130/bin/nvcc -ccbin $GXX13 -c a.cu
  fixes:
    NVCC_APPEND_FLAGS to "-include {header}": export NVCC_APPEND_FLAGS='-include {header}'
    "`#include <{header}>`": sed -i '1i#include <{header}>' a.cu
- failure: missing-include
  given: venv $TORCH_CU124; compiler $GXX15; project; sed -i '1i#include <string>\nuint8_t byte;' labops/module.cpp
  fails: build
  fixes:
    CXXFLAGS ... CFLAGS too: export CXXFLAGS='-include {header}' CFLAGS='-include {header}'
- failure: warning-is-an-error
  given: |
    venv $TORCH_CU124; compiler $GXX12; project 'cxx += ["-Wall", "-Werror"]'
    code 'int f() { int unset; return unset; }'
  fails: build
  fixes:
    CFLAGS and CXXFLAGS to -Wno-error={1}: export CFLAGS=-Wno-error={1} CXXFLAGS=-Wno-error={1}
- failure: cuda13-linkage
  ci: true
  given: |
    template='template <class T> __global__ void fill(T *x)'
    put a.cu "$template { *x = 1; }" 'template __global__ void fill<float>(float *);'
    put b.cu "$template;" 'void launch(float *x) { fill<float><<<1, 1>>>(x); }'
  fails: $KIT130/bin/nvcc -ccbin $GXX13 -shared -Xcompiler -fPIC --cudart none a.cu b.cu
  fixes:
    NVCC_APPEND_FLAGS=-static-global-template-stub=false: export NVCC_APPEND_FLAGS=-static-global-template-stub=false
- failure: half-operators
  given: |
    cuda_project $TORCH_CU124 $KIT124 $GXX12
    kernel '#include <cuda_fp16.h>' '__global__ void add(__half *x) { x[0] += x[1]; }'
  fails: build
  fixes:
    give nvcc -U__CUDA_NO_HALF_OPERATORS__ and -U__CUDA_NO_HALF_CONVERSIONS__: >-
      export NVCC_APPEND_FLAGS='-U__CUDA_NO_HALF_OPERATORS__ -U__CUDA_NO_HALF_CONVERSIONS__'
- failure: half-operators
  given: |
    cuda_project $TORCH_CU124 $KIT121 $GXX12; export TORCH_CUDA_ARCH_LIST='7.0;8.0'
    kernel '#include <cuda_bf16.h>' '__global__ void add(__nv_bfloat162 *x) { x[0] += x[1]; }'
  fails: build
  fixes:
    TORCH_CUDA_ARCH_LIST: export TORCH_CUDA_ARCH_LIST=8.0
- failure: stale-build-folder
  given: |
    put inner/part.a; repository inner; put outer/build.ninja 'rule copy' '  command = cp $in $out' 'build all: copy inner/part.a'
    repository outer; export GIT_ALLOW_PROTOCOL=file; git -C outer submodule -q add ~/inner; repository outer; git clone -q outer clone
  fails: $BUILD_TOOLS/bin/ninja -C clone
  fixes:
    "`git submodule update --init --recursive`": cd clone; git submodule update --init --recursive
- failure: cccl-has-changed
  given: project; kernel '#include <cub/thread/thread_operators.cuh>' 'cub::Sum sum;'
  fails: &with-cuda-13 $KIT130/bin/nvcc -ccbin $GXX13 -c labops/k.cu
  instead:
    -e cuda_version: &cuda-12-4 |
      provision run extension -e cuda_version=12.4 -e torch_version=2.5.1 -e env_name=cu124
      $OUR_CONDA/envs/cu124/bin/python -P -c 'import labops'
- failure: source-too-old-for-toolkit
  given: project; kernel 'int clock_of(cudaDeviceProp gpu) { return gpu.clockRate; }'
  fails: *with-cuda-13
  instead:
    -e cuda_version: *cuda-12-4
- failure: cuda-name-unknown
  given: cuda_project $TORCH_CU124 $KIT124 $GXX12; kernel 'cudaDataType four_bits = CUDA_R_4F_E2M1;'
  fails: build
  instead:
    -e cuda_version: |
      provision run extension -e cuda_version=12.8 -e torch_version=2.9.1 -e env_name=cu128
      $OUR_CONDA/envs/cu128/bin/python -P -c 'import labops'
- failure: apex-too-new-for-torch
  given: venv $TORCH21_CPU; cp -r $APEX/apex $(site)
  fails: python -c 'import apex'
  fixes:
    -e apex_ref=auto: |
      rm -r $(site)/apex
      provision run apex -e apex_ref=auto -e 'apex_extensions=[]'
- failure: apex-too-old-for-torch
  given: |
    venv $TORCH_CU124; wheel apex 0.1 apex/__init__.py 'import torch._six'; pip install -q web/apex/*.whl
  fails: python -c 'import apex'
  fixes:
    -e apex_ref=auto: provision run apex -e apex_ref=auto
- failure: source-too-old-for-python
  given: own_venv $PY312; wheel tool 1 tool.py 'import imp'; export PIP_INDEX_URL=$WEB; pip install -q tool
  fails: python -c 'import tool'
  instead:
    -e python_version: |
      provision run environment -e python_version=3.11 -e pip_packages=tool -e env_name=older
      $OUR_CONDA/envs/older/bin/python -c 'import tool'
- failure: python-too-old
  given: own_venv $PY38; wheel tool 1 tool.py 'Maybe = int | None'; export PIP_INDEX_URL=$WEB; pip install -q tool
  fails: python -c 'import tool'
  instead:
    -e python_version: |
      provision run environment -e python_version=3.11 -e pip_packages=tool -e env_name=newer
      $OUR_CONDA/envs/newer/bin/python -c 'import tool'
- failure: python-too-old
  given: own_venv $PY39 torch==2.5.1; cp -r $APEX/apex $(site)
  fails: python -c 'import apex'
  fixes:
    -e apex_ref=auto: |
      rm -r $(site)/apex
      provision run apex -e apex_ref=auto -e 'apex_extensions=[]'
- failure: torch-missing
  given: venv $TORCH_CU124; project; publish $WEB; unset PIP_INDEX_URL; export PIP_FIND_LINKS=~/web/labops
  fails: pip install --use-pep517 ./labops
  instead:
    --no-build-isolation: build
    pip_packages for `provision run environment`: |
      publish $WEB
      provision run environment -e pip_packages=labops
      loads
- failure: setuptools-too-new
  given: own_venv $PY310 'setuptools==70.0.*'
  fails: python -c 'from pkg_resources import packaging'
  fixes:
    -e pip_packages='setuptools<70': provision run environment -e pip_packages='setuptools<70'
- failure: setuptools-too-new
  given: own_venv $PY38 'setuptools==65.*'
  fails: python -c 'from setuptools import distutils; distutils.version.LooseVersion'
  fixes:
    "'setuptools<59.6'": provision run environment -e pip_packages='setuptools<59.6'
- failure: pkg-resources-removed
  ci: true
  given: own_venv $TOOLS/python; put a/setup.py 'import pkg_resources, setuptools' 'setuptools.setup(name="a", py_modules=[])'
  fails: pip install ./a
  instead:
    "`pip install 'setuptools<82' wheel` ... --no-build-isolation": |
      pip install 'setuptools<82' wheel; pip install --no-build-isolation ./a
- failure: numpy-distutils-and-setuptools
  given: |
    own_venv $PY310 'numpy==1.23.5' 'setuptools==74.*' wheel; put a/a.c
    put a/setup.py 'import setuptools, numpy.distutils.mingw32ccompiler' 'from numpy.distutils.core import setup, Extension' \
      'setup(name="a", ext_modules=[Extension("a", ["a.c"])])'
  fails: pip install --no-build-isolation ./a
  fixes:
    "'setuptools<60' and build with --no-build-isolation": pip install 'setuptools<60'
    SETUPTOOLS_USE_DISTUTILS=stdlib: export SETUPTOOLS_USE_DISTUTILS=stdlib
- failure: distutils-removed
  given: own_venv $PY312
  fails: python -c 'import distutils.version'
  fixes:
    installing setuptools: pip install setuptools
  instead:
    -e python_version=3.11: |
      provision run environment -e python_version=3.11 -e env_name=older
      $OUR_CONDA/envs/older/bin/python -c 'import distutils.version'
- failure: setuptools-too-old
  given: own_venv $PY312 'setuptools==65.*'
  fails: python -c 'import pkg_resources'
  instead:
    -e python_version=3.11: |
      provision run environment -e python_version=3.11 -e 'pip_packages=setuptools==65.*' -e env_name=old-setuptools
      $OUR_CONDA/envs/old-setuptools/bin/python -c 'import pkg_resources'
- failure: packaging-too-old
  given: own_venv $PY312 'setuptools==75.1.*' packaging==21.3; put a/setup.py 'import setuptools' 'setuptools.setup(name="a", version="1")'
  fails: &without-isolation pip install --no-build-isolation ./a
  fixes:
    "`pip install -U packaging`": pip install -U packaging
- failure: metadata-too-new-for-setuptools
  given: own_venv $PY312 'setuptools==75.*'; put a/pyproject.toml '[project]' 'name = "a"' 'version = "1"' 'license = "MIT"'
  fails: *without-isolation
  fixes:
    "`pip install -U setuptools pip`": pip install -U setuptools pip
- failure: old-metadata
  given: own_venv $PY310
  fails: pip install omegaconf==2.0.6
  instead: &tools-of-its-time
    "'pip<24.1', 'setuptools<66', 'cython<3' ... --no-build-isolation": |
      pip install 'pip<24.1' 'setuptools<66' 'cython<3' wheel; pip install --no-build-isolation omegaconf==2.0.6 pyyaml==5.4.1
- failure: old-metadata
  given: own_venv $PY310
  fails: pip install pyyaml==5.4.1
  instead: *tools-of-its-time
- failure: build-tool-missing
  given: own_venv $PY312 setuptools; put a/setup.py 'import psutil, yaml, setuptools' 'setuptools.setup(name="a")'
  fails: pip install ./a
  instead:
    "`pip install setuptools wheel packaging ninja cmake psutil pyyaml typing_extensions` ... --no-build-isolation": |
      pip install setuptools wheel packaging ninja cmake psutil pyyaml typing_extensions; pip install --no-build-isolation ./a
- failure: editable-build-in-isolation
  given: |
    own_venv $PY310 'pip==21.2.*' 'setuptools==79.*' wheel; put a/a.py
    put a/setup.py 'import setuptools' 'setuptools.setup(name="a", py_modules=["a"])'
    put a/pyproject.toml '[build-system]' 'requires = ["setuptools==80.*", "wheel"]'
  fails: cd a; pip install -e .
  fixes:
    "'setuptools<80'": sed -i 's/setuptools==80../setuptools<80/' a/pyproject.toml
  instead:
    "`pip install --no-build-isolation -e .`": cd a; pip install --no-build-isolation -e .
- failure: editable-build-in-isolation
  given: $PY312 -m venv --without-pip env; activate env
  fails: python -m pip -V
  fixes:
    "`python -m ensurepip`": python -m ensurepip
- failure: rust-missing
  given: own_venv $PY312
  fails: pip install tokenizers==0.13.3
  instead:
    -e python_version: provision run environment -e python_version=3.11 -e pip_packages=tokenizers==0.13.3 -e env_name=tokenizers
- failure: ninja-version-flag
  given: |
    venv $TORCH_CU124; project; cp -as $(site_of $TORCH_CU124)/torch $(site); ln -s $(site_of $TORCH_CU124)/nvidia $(site)
    sed -i "s/'ninja', '-v'/'ninja', '--version'/" $(site)/torch/utils/cpp_extension.py
  fails: build
  fixes:
    Put `ninja -v` back: sed -i "s/command = \['ninja', '--version'/command = ['ninja', '-v'/" $(site)/torch/utils/cpp_extension.py
- failure: pip-flag-removed
  given: venv $TORCH_CU124; git clone -q $APEX checkout
  fails: pip install --no-build-isolation --global-option=--cpp_ext --global-option=--cuda_ext ./checkout
  instead:
    "`provision run apex`": &apex |
      provision run apex
      python -c 'import apex_C, amp_C'
- failure: not-a-project
  given: venv $TORCH_CU124
  fails: pip install .
  instead:
    "`provision run apex`": *apex
- failure: header-missing
  given: venv $TORCH_CU124; project; code '#include <libaio.h>'
  fails: build
  instead:
    -e conda_packages: |
      provision run extension -e cuda_version=12.4 -e torch_version=2.5.1 -e env_name=cu124 -e conda_packages=libaio
      $OUR_CONDA/envs/cu124/bin/python -P -c 'import labops'
- failure: cmake-does-not-find-torch
  given: |
    venv $TORCH_CU124; put a/CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' 'project(a CXX)' 'find_package(Torch REQUIRED)'
    as_nvidia_lays_it_out $WHOLE_KIT124 kit; toolchain ~/kit $GXX12; export PATH=/usr/bin:$CUDA_HOME/bin:$BUILD_TOOLS/bin CUDAHOSTCXX=$CXX
  fails: &cmake rm -rf build; $CMAKE4 -S a -B build -G Ninja
  fixes:
    CMAKE_PREFIX_PATH to what `python -c 'import torch; print(torch.utils.cmake_prefix_path)'`: >-
      export CMAKE_PREFIX_PATH=$(env/bin/python -c 'import torch; print(torch.utils.cmake_prefix_path)')
- failure: dependency-missing
  given: |
    put a/CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' 'project(a CXX)' 'find_package(Tool REQUIRED)'
    put tool/lib/cmake/Tool/ToolConfig.cmake; export PATH=$PATH:$BUILD_TOOLS/bin
  fails: *cmake
  fixes:
    CMAKE_PREFIX_PATH: export CMAKE_PREFIX_PATH=~/tool
- failure: cxx-abi-mixed
  given: |
    put a.cpp '#include <c10/util/Exception.h>' 'int main() { c10::Error(std::string("a"), nullptr, nullptr); }'
    export TORCH=$(site_of $TORCH_CU124)/torch
  fails: $GXX12 -std=c++17 $ABI a.cpp -I$TORCH/include -L$TORCH/lib -lc10 -Wl,--allow-shlib-undefined
  fixes:
    -D_GLIBCXX_USE_CXX11_ABI: >-
      export ABI=-D_GLIBCXX_USE_CXX11_ABI=$($TORCH_CU124 -c 'import torch; print(int(torch.compiled_with_cxx11_abi()))')

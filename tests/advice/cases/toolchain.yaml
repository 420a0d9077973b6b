- failure: nvcc-mismatch-apex
  given: |
    venv $TORCH_CU124; toolchain $KIT128 $GXX12; git clone -q $APEX labops
    sed -i 's/"nvcc does not match torch"/"being compiled with a version of Cuda that does not match"/' labops/setup.py
  fails: APEX_CUDA_EXT=1 pip install --no-build-isolation ./labops
  instead:
    "`provision run apex` with -e cuda_toolkit=auto": |
      provision run apex -e cuda_toolkit=auto -e apex_repo=$HOME/labops
      python -c 'import amp_C'
    -e cuda_version: |
      provision run apex -e cuda_version=12.8 -e torch_version=2.9.1 -e cuda_toolkit=$KIT128 -e apex_repo=$HOME/labops -e env_name=cu128
      $OUR_CONDA/envs/cu128/bin/python -c 'import amp_C'
- failure: nvcc-mismatch-deepspeed
  given: venv $TORCH_CU124; toolchain $KIT130 $GXX12; pip install -q --no-build-isolation deepspeed
  fails: >-
    python -c 'from deepspeed.git_version_info import installed_ops; from deepspeed.ops.op_builder.builder import *;
    installed_ops["fused_adam"] or assert_no_cuda_mismatch()'
  fixes:
    "`provision run environment -e no_binary=deepspeed`": provision run environment -e no_binary=deepspeed
    point CUDA_HOME: export CUDA_HOME=$KIT124
- failure: nvcc-mismatch-torch
  given: cuda_project $TORCH_CU124 $KIT130 $GXX12
  fails: build
  fixes:
    point CUDA_HOME at that toolkit, and pass --no-build-isolation: export CUDA_HOME=$KIT124
  instead:
    -e cuda_toolkit=auto: &auto |
      provision run extension -e cuda_toolkit=auto
      loads
- failure: cuda-versions-differ
  given: >-
    cuda_project $TORCH_CU124 $KIT130 $GXX12
    'if nvcc_version() != torch.version.cuda: sys.exit("error: the CUDA version differs from that of torch")'
  fails: build
  fixes:
    point CUDA_HOME: export CUDA_HOME=$KIT124
  instead:
    -e cuda_toolkit=auto: *auto
- failure: cuda-home-is-a-list
  given: cuda_project $TORCH_CU124 :$KIT124 $GXX12
  fails: build
  fixes:
    "`export CUDA_HOME=/usr/local/cuda`": export CUDA_HOME=$KIT124
- failure: cuda-home-is-wrong
  given: cuda_project $TORCH_CU124 $KIT124/bin $GXX12
  fails: build
  fixes:
    "`export CUDA_HOME=/usr/local/cuda`": export CUDA_HOME=$KIT124
- failure: no-toolkit
  ci: true
  fails: nvcc -V
  fixes:
    put that bin on PATH: export PATH=$KIT124/bin:$PATH
- failure: no-toolkit
  given: cuda_project $TORCH_CU124 /nowhere $GXX12
  fails: build
  fixes:
    set CUDA_HOME: export CUDA_HOME=$KIT124
  instead:
    -e cuda_toolkit=auto: *auto
- failure: nvcc-not-found
  given: >-
    cuda_project $TORCH_CU124 /nowhere $GXX12 'if os.path.exists(CUDA_HOME + "/bin/nvcc"): version = nvcc_version()'
    'else: warnings.warn("labops was requested, but nvcc was not found.")' 'print(version)'
  fails: build
  fixes:
    set CUDA_HOME: export CUDA_HOME=$KIT124
  instead:
    -e cuda_toolkit=auto: *auto
- failure: cuda-home-is-none
  given: cuda_project $TORCH_CPU $KIT124 $GXX12 'nvcc_version()'; export PYTHONPATH=$BUILD_TOOLS
  fails: build
  instead:
    -e cuda_toolkit=auto ... -e cuda_version=VERSION: |
      provision run extension -e cuda_toolkit=auto -e cuda_version=12.4 -e torch_version=2.5.1
      loads
- failure: toolkit-too-old-for-source
  given: >-
    cuda_project $TORCH_CU124 $KIT121 $GXX12
    'if nvcc_version() < "12.4": raise RuntimeError("labops is only supported on CUDA 12.4 and above.")'
  fails: build
  fixes:
    point CUDA_HOME and PATH: export CUDA_HOME=$KIT124 PATH=$KIT124/bin:$PATH
  instead:
    -e cuda_toolkit=auto: *auto
- failure: compiler-too-new
  given: cuda_project $TORCH_CU124 $KIT124 $GXX15
  fails: build
  fixes:
    set CC and CXX: compiler $GXX13
  instead:
    -e compiler=conda: &conda |
      provision run extension -e compiler=conda
      loads
    -e compiler=PATH: |
      provision run extension -e compiler=$GXX13
      loads
- failure: compiler-too-new
  ci: true
  given: put k.cu; compiler $GXX15
  fails: $KIT124/bin/nvcc -ccbin $CXX -c k.cu
  fixes:
    name an older one: compiler $GXX13
- failure: compiler-too-new-for-torch
  given: | # with the row that its table has in later releases
    cuda_project $TORCH_CU124 $KIT124 $GXX15 'torch.utils.cpp_extension.CUDA_GCC_VERSIONS["12.4"] = (6, 0, 0), (14, 0)'
  fails: build
  fixes:
    set CC and CXX: compiler $GXX13
  instead:
    -e compiler=conda: *conda
- failure: compiler-too-old
  given: cuda_project $TORCH_CU124 $KIT124 $GXX8; code '#include <c10/util/C++17.h>'
  fails: build
  fixes:
    set CC and CXX to a newer g++, and put it first on PATH: compiler $GXX13; export PATH=$(dirname $CXX):$PATH
  instead:
    -e compiler=conda and -e cuda_toolkit=auto: |
      provision run extension -e compiler=conda -e cuda_toolkit=auto
      loads
- failure: standard-too-old
  given: venv $TORCH_CU124; project 'cxx.append("-std=c++14")'; code '#include <ATen/ATen.h>'; publish $WEB
  fails: build
  fixes:
    change -std to c++{1}: sed -i 's/c++14/c++{1}/' labops/setup.py
  instead:
    "{rebuild}": |
      {rebuild}
      loads
- failure: no-compiler
  given: venv $TORCH_CU124; project; compiler /nowhere/g++
  fails: build
  instead:
    -e compiler=conda: *conda
- failure: glibc-too-new-for-nvcc
  given: |
    put bin/g++ '#!/bin/sh' "exec $GXX13 --sysroot=$DEBIAN13 -idirafter $DEBIAN13/usr/include/x86_64-linux-gnu \"\$@\""
    chmod +x bin/g++; ln -s g++ bin/gcc; cuda_project $TORCH_CU124 $KIT124 ~/bin/g++
  fails: build
  instead:
    -e compiler=conda: *conda
- failure: libstdcxx-too-new-for-nvcc
  given: cuda_project $TORCH_CU124 $KIT124 $GXX15 'nvcc.append("-allow-unsupported-compiler")'; kernel '#include <vector>'
  fails: build
  instead:
    -e compiler=conda: *conda
- failure: nvcc-misparses-pybind11
  given: |
    cuda_project $TORCH_CU124 $KIT121 $GXX12
    pip install -q --target old pybind11==2.11.1; kernel "#include \"$HOME/old/pybind11/include/pybind11/pybind11.h\""
  fails: build
  instead:
    g++ 11 with -e compiler=PATH: |
      provision run extension -e compiler=$GXX11 -e cuda_toolkit=$KIT121
      loads
- failure: assembler-too-old
  given: |
    mkdir bin; ln -s $OLD_BINUTILS/bin/x86_64-conda-*-as bin/as; put bin/g++ '#!/bin/sh' "exec $GXX12 -B$HOME/bin \"\$@\""
    chmod +x bin/g++; export CXX=~/bin/g++
    venv $TORCH_CU124; project 'cxx.append("-mavx512fp16")'; code '_Float16 add(_Float16 a, _Float16 b) { return a + b; }'
  fails: build
  instead:
    -e compiler=conda: *conda
# Like Anaconda's, this linker looks in a system root that is not there, unless the compiler names another.
- failure: condas-linker
  given: |
    venv $TORCH_CU124; compiler /usr/bin/g++; put a.c '#include <math.h>' 'double use(double x) { return cos(x); }'
    put main.c 'int main() {}'; $CC -shared -fPIC a.c -lm -o liba.so
    put compiler_compat/ld '#!/bin/bash' 'exec -a "$0" /usr/bin/ld --sysroot=/nowhere "$@"'; chmod +x compiler_compat/ld
    project "subprocess.check_call('\$CC -B $HOME/compiler_compat $HOME/main.c -Wl,--no-as-needed $HOME/liba.so', shell=True)"
  fails: build
  instead:
    -e compiler=conda: *conda
- failure: architecture-unknown-to-nvcc
  ci: true
  given: put k.cu; export CUDA_HOME=$KIT130
  fails: $CUDA_HOME/bin/nvcc -ccbin $GXX13 -arch=compute_70 -c k.cu
  fixes:
    use a toolkit that knows it: export CUDA_HOME=$KIT124
- failure: architecture-unknown-to-nvcc
  given: cuda_project $TORCH_CU128 $KIT124 $GXX12; export TORCH_CUDA_ARCH_LIST='8.0;12.0'
  fails: build
  fixes:
    leave it out of TORCH_CUDA_ARCH_LIST: export TORCH_CUDA_ARCH_LIST=8.0
  instead:
    -e arch_list=auto, -e cuda_version=auto and -e cuda_toolkit=auto: |
      provision run extension -e arch_list=auto -e cuda_version=auto -e cuda_toolkit=auto
      loads
- failure: architecture-unknown-to-torch
  given: cuda_project $TORCH_CU128 $KIT128 $GXX12; export TORCH_CUDA_ARCH_LIST='10.1;12.0'
  fails: build
  fixes:
    set TORCH_CUDA_ARCH_LIST: export TORCH_CUDA_ARCH_LIST=12.0
    with +PTX after it: export TORCH_CUDA_ARCH_LIST=10.0+PTX
  instead:
    -e arch_list=auto: &own-architectures |
      provision run extension -e arch_list=auto
      loads
- failure: no-architectures
  given: cuda_project $TORCH_CU124 $KIT124 $GXX12; unset TORCH_CUDA_ARCH_LIST
  fails: build
  fixes:
    set TORCH_CUDA_ARCH_LIST: export TORCH_CUDA_ARCH_LIST=8.0
  instead:
    -e arch_list=8.0: |
      provision run extension -e arch_list=8.0
      loads
- failure: architecture-too-old-for-source
  given: |
    cuda_project $TORCH_CU124 $KIT124 $GXX12; export TORCH_CUDA_ARCH_LIST='5.0;8.0'
    kernel '__global__ void add(double *x) { atomicAdd(x, 1.0); }'
  fails: build
  fixes:
    by hand with TORCH_CUDA_ARCH_LIST: export TORCH_CUDA_ARCH_LIST=8.0
  instead:
    -e arch_list=auto: *own-architectures
# Empty room stands for the code of each architecture, which would take an hour to compile.
- failure: too-many-architectures
  given: |
    cuda_project $TORCH_CU124 $KIT124 $GXX12; export TORCH_CUDA_ARCH_LIST='5.0;5.2;6.0;6.1;7.0;7.5;8.0;8.6;8.7;8.9;9.0'
    kernel 'constexpr int each[] = {__CUDA_ARCH_LIST__};' 'static char a[sizeof each * 30000000], b[sizeof a], c[sizeof a];' \
      'char *room(int i) { return i ? i > 1 ? a : b : c; }'
  fails: build
  fixes:
    by hand with TORCH_CUDA_ARCH_LIST: export TORCH_CUDA_ARCH_LIST=8.0
  instead:
    -e arch_list=auto: *own-architectures
# The check is that of torch 2.1, with the search of a later one that conda-forge has not patched.
- failure: toolkit-under-two-paths
  given: |
    as_nvidia_lays_it_out $WHOLE_KIT124 kit; ln -s kit other; finds_cuda $(site_of $TORCH21_CPU) $(site_of $TORCH_CU124) $GXX12
  fails: &configure rm -rf build; $CMAKE4 -S a -B build -DCMAKE_POLICY_VERSION_MINIMUM=3.5
  fixes:
    CUDA_HOME, CUDAToolkit_ROOT and CUDACXX: &one-toolkit >-
      export CUDA_HOME=~/kit CUDAToolkit_ROOT=~/kit CUDACXX=~/kit/bin/nvcc PATH=~/kit/bin:$PATH
- failure: toolkit-under-two-paths
  given: |
    cp -al $WHOLE_KIT124 kit; rm -rf kit/include; ln -s targets/x86_64-linux/include kit; ln -s kit other
    finds_cuda $(site_of $TORCH21_CPU) $(site_of $TORCH_CU124) $GXX12; export CUDACXX=~/kit/bin/nvcc
  fails: *configure
  fixes:
    CUDA_INC_PATH: rm kit/include; export CUDA_INC_PATH=~/kit/targets/x86_64-linux
- failure: two-toolkits
  given: |
    as_nvidia_lays_it_out $WHOLE_KIT124 kit; as_nvidia_lays_it_out $KIT121 other
    finds_cuda $(site_of $TORCH21_CPU) $(site_of $TORCH_CU124) $GXX12
    sed -i "3i set(CUDAToolkit_NVCC_EXECUTABLE $HOME/kit/bin/nvcc CACHE PATH nvcc)" a/CMakeLists.txt
  fails: rm -rf build; $CMAKE318 -S a -B build
  fixes:
    CUDA_HOME, CUDAToolkit_ROOT and CUDACXX, put it first on PATH: *one-toolkit
- failure: nvcc-too-old-for-the-language
  given: |
    cuda_project $TORCH_CU124 $KIT121 $GXX12 'nvcc.append("-std=c++20")'
    kernel '#include <source_location>' 'int line(std::source_location at = std::source_location::current());' 'int a() { return line(); }' \
      'int line(std::source_location at) { return at.line(); }'
  fails: build
  instead:
    12.4 or newer, with -e cuda_toolkit=PATH: |
      provision run extension -e cuda_toolkit=$KIT124
      loads
    -e cuda_version: &cuda-12-8 |
      provision run extension -e cuda_version=12.8 -e torch_version=2.9.1 -e env_name=cu128
      $OUR_CONDA/envs/cu128/bin/python -P -c 'import labops'
- failure: nvcc-too-old-for-flags
  given: cuda_project $TORCH_CU128 $KIT124 $GXX12 'nvcc.append("--compress-mode=size")'
  fails: build
  fixes:
    point CUDA_HOME and PATH: export CUDA_HOME=$KIT128 PATH=$KIT128/bin:$PATH
  instead:
    -e cuda_toolkit=auto: *auto
- failure: nvcc-has-no-host-compiler
  given: cuda_project $TORCH_CU124 $KIT124 $GXX12; export NVCC_PREPEND_FLAGS=-ccbin=/bin/false; unset CC
  fails: build
  fixes:
    set CC and CXX ... unset NVCC_PREPEND_FLAGS: compiler $GXX12; unset NVCC_PREPEND_FLAGS
  instead:
    -e compiler=conda: *conda
- failure: toolkit-mixed
  given: |
    cp -al $KIT124 kit; ln -sf $KIT121/bin/ptxas kit/bin/ptxas; cuda_project $TORCH_CU124 ~/kit $GXX12
  fails: build
  instead:
    -e cuda_toolkit=conda: &whole-toolkit |
      provision run extension -e cuda_toolkit=conda
      loads
- failure: toolkit-mixed
  given: |
    cuda_project $TORCH_CU124 $KIT124 $GXX12 'nvcc += ["-I" + os.environ["CUB_HOME"]] if "CUB_HOME" in os.environ else []'
    mkdir cub; ln -s $KIT121/targets/x86_64-linux/include/cub cub; export CUB_HOME=~/cub; kernel '#include <thrust/device_vector.h>'
  fails: build
  fixes:
    leave only one toolkit in PATH, CPATH, CUDA_HOME and CUB_HOME: unset CPATH CUB_HOME
  instead:
    -e cuda_toolkit=conda ... with no CUB_HOME: |
      unset CUB_HOME
      provision run extension -e cuda_toolkit=conda
      loads
- failure: toolkit-incomplete
  given: cp -al $KIT124 kit; rm kit/nvvm/bin/cicc; cuda_project $TORCH_CU124 ~/kit $GXX12
  fails: build
  instead:
    -e cuda_toolkit=conda: *whole-toolkit
- failure: toolkit-incomplete
  ci: true
  given: put k.cu; mkdir bin; cp $KIT124/bin/nvcc bin
  fails: PATH=$PATH:$KIT124/bin bin/nvcc -ccbin $GXX13 -I$KIT124/targets/x86_64-linux/include -c k.cu
  instead:
    by its own path: $KIT124/bin/nvcc -ccbin $GXX13 -c k.cu
- failure: cuda-header-missing
  given: cuda_project $TORCH_CU124 $KIT124 $GXX12; kernel '#include <cusparse.h>'
  fails: build
  fixes:
    add their folder to CPATH: export CPATH=$WHOLE_KIT124/targets/x86_64-linux/include
  instead:
    -e cuda_toolkit=conda: *whole-toolkit
- failure: cudnn-missing
  given: cuda_project $TORCH_CU124 $KIT124 $GXX12; kernel '#include <cudnn.h>'
  fails: build
  fixes:
    set CUDNN_PATH to it, and add its include folder to CPATH: |
      export CUDNN_PATH=$(site_of $TORCH_CU124)/nvidia/cudnn; export CPATH=$CUDNN_PATH/include
  instead:
    -e cudnn=conda: |
      provision run extension -e cudnn=conda
      loads
    -e cudnn=PATH: |
      provision run extension -e cudnn=$(site_of $TORCH_CU124)/nvidia/cudnn
      loads
- failure: nccl-missing
  given: cuda_project $TORCH_CU124 $KIT124 $GXX12; kernel '#include <nccl.h>'
  fails: build
  fixes:
    add its include folder to CPATH: export CPATH=$(site_of $TORCH_CU124)/nvidia/nccl/include
- failure: python-header-missing
  ci: true
  given: put a.cpp '#include <Python.h>'
  fails: $GXX13 -c a.cpp
  instead:
    use a conda environment: $GXX13 -I$TOOLS/../include/python3.12 -c a.cpp
- failure: driver-library-not-linkable
  ci: true
  given: put a.cpp 'int main() {}'
  fails: $CXX a.cpp -lcuda
  fixes:
    stubs to LIBRARY_PATH, never to LD_LIBRARY_PATH: export LIBRARY_PATH=$STUBS
- failure: library-missing
  given: cuda_project $TORCH_CU124 $KIT124 $GXX12 'libraries.append("curand")'
  fails: build
  fixes:
    add its folder to LIBRARY_PATH: export LIBRARY_PATH=$WHOLE_KIT124/lib
  instead:
    -e cuda_toolkit=conda: *whole-toolkit
- failure: cmake-too-new
  given: own_venv $PY312 'cmake>=4'; put a/CMakeLists.txt 'cmake_minimum_required(VERSION 2.8)' 'project(a NONE)'
  fails: &cmake rm -rf build; cmake -S a -B build
  fixes:
    -e pip_packages='cmake<4': provision run environment -e pip_packages='cmake<4'
    CMAKE_POLICY_VERSION_MINIMUM=3.5: export CMAKE_POLICY_VERSION_MINIMUM=3.5
- failure: cmake-too-old
  given: own_venv $PY312 'cmake==3.22.*'; put a/CMakeLists.txt 'cmake_minimum_required(VERSION 3.27)' 'project(a NONE)'
  fails: *cmake
  fixes:
    -e pip_packages='cmake>={1}' ... on PATH: provision run environment -e pip_packages='cmake>={1}'
# Before 3.23, CMake defined this rule itself, and a project could build its own on it.
- failure: cmake-breaks-cuda-rules
  given: |
    own_venv $PY312 'cmake==3.23.*'; compiler $GXX12; export CUDACXX=$KIT124/bin/nvcc CUDAHOSTCXX=$CXX CUDAARCHS=80; put a/k.cu
    put a/CMakeLists.txt 'cmake_minimum_required(VERSION 3.13)' 'project(a CUDA)' 'add_library(a k.cu)' \
      'if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.23)' 'unset(CMAKE_CUDA_COMPILE_OBJECT)' 'endif()'
  fails: *cmake
  fixes:
    -e pip_packages='cmake<3.23': provision run environment -e pip_packages='cmake<3.23'
- failure: cmake-cache-is-stale
  ci: true
  given: put b/CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' 'project(a NONE)'; $CMAKE4 -S b -B b/build; mv b a
  fails: $CMAKE4 -S a -B a/build
  fixes:
    Remove the project's build folder: rm -r a/build
- failure: cuda-compiler-does-not-work
  given: |
    cuda_project $TORCH_CU124 $KIT124 $GXX12 "subprocess.check_call(['$CMAKE4', '-S.', '-Bbuild/cmake'])"
    put labops/CMakeLists.txt 'cmake_minimum_required(VERSION 3.20)' 'project(a CUDA)'; export CUDACXX=/bin/false
  fails: build
  fixes:
    set CUDACXX to nvcc's path, and CUDAHOSTCXX: export CUDACXX=$KIT124/bin/nvcc CUDAHOSTCXX=$GXX12
  instead:
    -e cuda_toolkit=auto and -e compiler=conda: |
      provision run extension -e cuda_toolkit=auto -e compiler=conda
      loads
# Its compiler proper is made to crash, and the real driver reports that.
- failure: compiler-crashed
  given: |
    put bin/crash '#!/bin/sh' 'kill -SEGV $$'; put bin/g++ '#!/bin/sh' "exec $GXX12 -wrapper $HOME/bin/crash \"\$@\""
    chmod +x bin/*; export CXX=~/bin/g++; venv $TORCH_CU124; project
  fails: build
  instead:
    -e compiler=conda: *conda
- failure: compiler-crashed
  given: |
    put bin/crash '#!/bin/sh' '[ "$MAX_JOBS" = 1 ] && exec "$@"' 'kill -SEGV $$'
    put bin/g++ '#!/bin/sh' "exec $GXX12 -wrapper $HOME/bin/crash \"\$@\""; chmod +x bin/*
    venv $TORCH_CU124; project "os.environ['CXX'] = '$HOME/bin/g++'"
  fails: build
  instead:
    -e max_jobs=1: |
      provision run extension -e max_jobs=1
      loads
- failure: nvcc-crashed
  given: |
    cp -al $KIT124 kit; rm kit/nvvm/bin/cicc; put kit/nvvm/bin/cicc '#!/bin/sh' 'kill -SEGV $$'; chmod +x kit/nvvm/bin/cicc
    cuda_project $TORCH_CU124 ~/kit $GXX12
  fails: build
  instead:
    -e cuda_version: *cuda-12-8

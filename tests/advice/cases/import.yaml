- failure: numpy-too-new
  given: own_venv $PY312 numpy==2.2.6; add --no-deps bottleneck==1.3.8
  fails: python -c 'import bottleneck'
  fixes: &numpy-1
    -e pip_packages='numpy<2': provision run environment -e pip_packages='numpy<2'
- failure: numpy-does-not-load
  given: venv $TORCH21_CPU; add numpy==2.2.6
  fails: python -c 'import torch' 2>&1 | grep -v 'compiled using\|^AttributeError' 
  instead:
    -e pip_packages='numpy<2': |
      provision run environment -e pip_packages='numpy<2'
      python -W error::UserWarning -c 'import torch; torch.ones(1).numpy()'
- failure: numpy-lost-its-module
  given: own_venv $PY310 numpy==2.2.6; export PYTHONPATH=$(site_of $TORCH_CU124)
  fails: python -c 'import numpy'
  fixes:
    Unset PYTHONPATH: unset PYTHONPATH
- failure: numpy-lost-its-module
  given: own_venv $PY310 numpy==2.2.6; rm $(site)/numpy/_core/_multiarray_umath*.so
  fails: python -c 'import numpy'
  fixes:
    --force-reinstall: pip install --force-reinstall numpy
- failure: numpy-alias-removed
  given: own_venv $PY310 numpy==1.26.4
  fails: python -c 'import numpy; numpy.float'
  fixes:
    -e pip_packages='numpy<1.24': provision run environment -e pip_packages='numpy<1.24'
# A library of our own stands for the torch of a channel that is out of reach.
- failure: mkl-too-new
  given: |
    provision run environment -e env_name=mkl -e conda_packages=mkl=2024.2 -e python_version=3.11
    put a.c 'void iJIT_NotifyEvent(); void use() { iJIT_NotifyEvent(); }'; lib=$OUR_CONDA/envs/mkl/lib
    $TOOLS/gcc -shared -fPIC a.c -o a.so -L$lib -Wl,--no-as-needed,-rpath,$lib -l:libmkl_intel_lp64.so.2 -l:libmkl_gnu_thread.so.2 -l:libmkl_core.so.2 -lgomp
  fails: $OUR_CONDA/envs/mkl/bin/python -c 'import ctypes; ctypes.CDLL("./a.so")'
  fixes:
    -e conda_packages='mkl<2024.1': provision run environment -e env_name=mkl -e conda_packages='mkl<2024.1'
- failure: mkl-threading
  given: own_venv $PY310 mkl-service==2.4.1 'mkl==2023.*'; export MKL_THREADING_LAYER=INTEL LD_LIBRARY_PATH=~/env/lib
  fails: python -c 'import ctypes, os; ctypes.CDLL("libgomp.so.1", os.RTLD_GLOBAL); import mkl'
  fixes:
    MKL_THREADING_LAYER=GNU: export MKL_THREADING_LAYER=GNU
- failure: unrelated-apex
  given: |
    venv $TORCH_CU124; wheel apex 0.9.10 apex/__init__.py 'from pyramid.session import UnencryptedCookieSessionFactoryConfig'
    wheel pyramid 2 pyramid/session.py ''; pip install -q web/*/*.whl
  fails: python -c 'import apex'
  fixes:
    "`provision run apex`": provision run apex
- failure: apex-part-removed
  given: |
    venv $TORCH_CU124
    provision run apex -e apex_ref=master
  fails: python -c 'import apex.amp'
  fixes:
    "`provision run apex -e apex_amp=true`": provision run apex -e apex_amp=true
- failure: checkout-hides-package
  given: own_venv $PY312 setuptools; put a/setup.py 'import os, setuptools' 'open("torch/version.py", "w")' 'setuptools.setup(name="torch", packages=["torch"])'; put a/torch/__init__.py 'import torch.version'
  fails: cd a; python -c 'import torch'
  fixes:
    "`pip install -e .`": cd a; pip install -e .
- failure: checkout-hides-package
  ci: true
  given: put checkout/torch/__init__.py 'import torch.version'
  fails: cd checkout; $TORCH_CPU -c 'import torch'
  instead:
    from another folder: $TORCH_CPU -c 'import torch'
- failure: modules-not-built
  given: venv $TORCH_CU124; toolchain $KIT124 $GXX12; git clone -q $APEX checkout; pip install -q --no-build-isolation ./checkout
  fails: python -c 'import amp_C'
  fixes:
    "`provision run apex`": provision run apex
  instead:
    name others in apex_extensions: |
      provision run apex -e apex_extensions=cpp_ext,cuda_ext,xentropy
      python -c 'import amp_C, xentropy_cuda'
- failure: compiled-part-missing
  given: &only-if-forced |
    cuda_project $TORCH_CU124 $KIT124 $GXX12 \
      'if not (torch.cuda.is_available() or os.getenv("FORCE_CUDA") == "1"): setuptools.setup(name="labops", version="1", packages=["labops"]); sys.exit()'
    publish $WEB; pip install -q --no-build-isolation --no-cache-dir labops
  fails: loads
  fixes:
    "{rebuild}": "{rebuild}"
    FORCE_CUDA: FORCE_CUDA=1 build --force-reinstall
- failure: compiled-part-missing
  given: |
    venv $TORCH_CU124; project 'if os.getenv("MMCV_WITH_OPS") != "1": setuptools.setup(name="labops", version="1", packages=["labops"]); sys.exit()'
    pip install -q --no-build-isolation ./labops
  fails: loads
  fixes:
    MMCV_WITH_OPS: MMCV_WITH_OPS=1 build --force-reinstall
- failure: own-file-hides-package
  ci: true
  given: put torch.py 'import torch' 'torch.ones(1)'
  fails: $TORCH_CPU -c 'import torch'
  fixes:
    Rename that file ... `import {1}`: mv {1}.py train.py
- failure: weights-only
  given: $TORCH_CPU -c 'import argparse, torch; torch.save(argparse.Namespace(), "a.pt")'
  fails: $TORCH_CPU -c 'import torch; torch.load("a.pt")'
  fixes:
    TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1: export TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1
- failure: torchvision-mismatch
  given: venv $TORCH_CU124; add --no-deps torchvision==0.24.1 pillow
  fails: python -c 'import torchvision'
  fixes:
    "`provision run pytorch -e torchvision=true`": provision run pytorch -e torchvision=true
- failure: two-torches
  given: |
    venv $TORCH_CU124; cp -as $(site_of $TORCH_CU124)/torch $(site); ln -s $(site_of $TORCH_CU124)/nvidia $(site)
    # As a torch from source has it: a RUNPATH, which LD_LIBRARY_PATH comes before.
    first=$(site)/torch/lib/libtorch_python.so; cp --remove-destination $(realpath $first) $first
    $PATCHELF --set-rpath "$($PATCHELF --print-rpath $first)" $first
    export LD_LIBRARY_PATH=~/libtorch; mkdir libtorch; ln -s $(site_of $TORCH_CU128)/torch/lib/libc10.so libtorch
  fails: python -c 'import torch'
  fixes:
    off LD_LIBRARY_PATH: unset LD_LIBRARY_PATH
- failure: built-for-another-torch
  given: venv $TORCH_CU124; built_elsewhere $WEB "$FOR_ANOTHER_TORCH"
  fails: loads
  fixes: &rebuild
    "{rebuild}": "{rebuild}"
- failure: extension-for-another-torch
  given: venv $TORCH_CU124; built_elsewhere $WEB "$FOR_ANOTHER_TORCH"
  fails: |
    loads 2> /dev/null || echo "UserWarning: An issue occurred while importing 'labops'"
  fixes: *rebuild
- failure: nvidia-library-mismatch
  given: venv $TORCH_CU124; pip install -q --target old nvidia-nvjitlink-cu12==12.1.105; export LD_LIBRARY_PATH=~/old/nvidia/nvjitlink/lib
  fails: python -c 'import torch'
  fixes:
    "`unset LD_LIBRARY_PATH` ... `provision doctor verify`": |
      provision doctor verify
      unset LD_LIBRARY_PATH
- failure: nvidia-library-mismatch
  given: own_venv $PY312 torch==2.5.1; add nvidia-nvjitlink-cu12==12.1.105
  fails: &torch python -c 'import torch'
  fixes: &torch-again
    --force-reinstall: add --offline --force-reinstall torch==2.5.1
- failure: glibc-too-old
  given: venv $TORCH_CU124; library a.so libm.so.6 GLIBC_2.99; built_elsewhere $WEB "$USES_NEWEST" a.so
  fails: loads
  fixes: *rebuild
- failure: libstdcxx-too-old
  given: |
    provision run environment -e env_name=$HOME/envs/cxx -e conda_packages=libstdcxx-ng=11 -e python_version=3.9
    put a.cpp '#include <iostream>' 'void say() { std::cout << 1; }'; $GXX15 -shared -fPIC a.cpp -o a.so
    $PATCHELF --remove-rpath a.so
  fails: $HOME/envs/cxx/bin/python -c 'import ctypes; ctypes.CDLL("./a.so")'
  fixes:
    -e conda_packages='libstdcxx-ng>={gcc}': provision run environment -e env_name=$HOME/envs/cxx -e conda_packages='libstdcxx-ng>={gcc}'
    LD_PRELOAD: export LD_PRELOAD=$($GXX15 -print-file-name=libstdc++.so.6)
- failure: built-for-another-python
  given: venv $TORCH_CU124; built_elsewhere $WEB 'extern "C" void _PyGen_Send(); void use() { _PyGen_Send(); }'
  fails: loads
  fixes: *rebuild
- failure: torch-lost-a-library
  given: own_venv $PY312 torch==2.5.1; rm $(site)/torch/lib/libtorch_cpu.so
  fails: *torch
  fixes: *torch-again
- failure: torch-not-imported-first
  ci: true
  given: put a.cpp; $CXX -shared a.cpp -o a.so -Wl,--no-as-needed -L$(dirname $TORCH_CPU)/../lib -lc10
  fails: python3 -c 'import ctypes; ctypes.CDLL("./a.so")'
  instead:
    "`import torch` before it": $TORCH_CPU -c 'import torch, ctypes; ctypes.CDLL("./a.so")'
- failure: torch-not-imported-first
  given: venv $TORCH_CU124; library a.so libtorch_python.so ANY; built_elsewhere $WEB '' a.so; put $(site)/labops/__init__.py 'import labops._C'
  fails: loads
  fixes: *rebuild
- failure: built-for-torch-with-cuda
  given: venv $TORCH_CU124; library a.so libtorch_cuda_cu.so ANY; built_elsewhere $WEB "$USES_NEWEST" a.so
  fails: loads
  fixes: *rebuild
- failure: torchs-library-missing
  given: own_venv $PY312 torch==2.5.1; uv -q pip uninstall --python env nvidia-cudnn-cu12
  fails: *torch
  fixes:
    <<: *torch-again
    to LD_LIBRARY_PATH: export LD_LIBRARY_PATH=$(site_of $TORCH_CU124)/nvidia/cudnn/lib
- failure: built-for-another-cuda
  ci: true
  given: put a.cpp; $GXX13 -shared a.cpp -o a.so -Wl,--no-as-needed -L$KIT124/lib -lcudart
  fails: python3 -c 'import ctypes; ctypes.CDLL("./a.so")'
  fixes:
    add its folder to LD_LIBRARY_PATH: export LD_LIBRARY_PATH=$KIT124/lib
- failure: bitsandbytes-has-no-library
  given: venv $TORCH_CU124; add --no-deps bitsandbytes==0.43.0 packaging; pretend_gpu 8 0
  fails: python -c 'import gpu, bitsandbytes'
  fixes:
    "`pip install -U bitsandbytes`": pip install -U bitsandbytes
- failure: bitsandbytes-has-no-library
  given: venv $TORCH_CU124; add --no-deps bitsandbytes==0.45.5; pretend_gpu 8 0; export BNB_CUDA_VERSION=113
  fails: python -c 'import gpu, sys; sys.modules["triton"] = None; import bitsandbytes'
  fixes:
    Unset BNB_CUDA_VERSION: unset BNB_CUDA_VERSION
- failure: built-without-cuda
  given: |
    cuda_project $TORCH_CU124 $KIT124 $GXX12 'has_kernel = torch.cuda.is_available() or os.getenv("FORCE_CUDA") == "1"' \
      'has_kernel or open("labops/__init__.py", "a").write("raise RuntimeError(\"Not compiled with GPU support\")")'
    publish $WEB; pip install -q --no-build-isolation --no-cache-dir labops
  fails: loads
  fixes:
    "{rebuild}": "{rebuild}"
    FORCE_CUDA=1 and CUDA_HOME: FORCE_CUDA=1 pip install --no-build-isolation --no-cache-dir --force-reinstall labops
- failure: torch-has-no-cuda
  given: venv $TORCH_CPU; export PYTHONPATH=$BUILD_TOOLS
  fails: python -c 'import torch; torch._C._cuda_getArchFlags()'
  fixes:
    -e cuda_version=VERSION: provision run pytorch -e cuda_version=12.4 -e torch_version=2.5.1
  instead:
    -e apex_extensions=cpp_ext: |
      provision run apex -e apex_extensions=cpp_ext
      python -c 'import apex_C'
- failure: executable-stack
  given: |
    put a.c; $TOOLS/gcc -shared a.c -o a.so -z execstack; export GLIBC=$DEBIAN13/usr/lib/x86_64-linux-gnu
  fails: $GLIBC/ld-linux-x86-64.so.2 --library-path $GLIBC $PY312 -c 'import ctypes; ctypes.CDLL("./a.so")'
  fixes:
    "`patchelf --clear-execstack`": $PATCHELF --clear-execstack {1}
- failure: static-tls
  ci: true
  given: |
    put a.c '__thread char room[1 << 16];' 'char *use() { return room; }'; $TOOLS/gcc -shared -fPIC -ftls-model=initial-exec a.c -o a.so
  fails: python3 -c "import ctypes; ctypes.CDLL('$HOME/a.so')"
  fixes:
    LD_PRELOAD: export LD_PRELOAD={1}
- failure: library-damaged
  given: own_venv $PY312 safetensors; rm $(site)/safetensors/*.so; echo cut > $(site)/safetensors/_safetensors_rust.abi3.so
  fails: python -c 'import safetensors'
  fixes:
    --force-reinstall and --no-cache-dir: pip install --force-reinstall --no-cache-dir safetensors
- failure: triton-mismatch
  given: venv $TORCH_CU124; add triton==3.5.1
  fails: python -c 'import torch._inductor.runtime.hints; from triton.compiler.compiler import triton_key'
  fixes:
    which `pip check` names: pip install $(pip check | grep -o 'triton==[0-9.]*')
- failure: protobuf-mismatch
  given: own_venv $PY310 tensorboardX==2.2 six 'protobuf==4.*'
  fails: python -c 'import tensorboardX'
  fixes:
    "'protobuf<3.21'": pip install 'protobuf<3.21'
# mmsegmentation is real. A small project stands for mmcv, which compiles for over an hour, with the one op that its recipe checks.
- failure: mmcv-too-new
  given: |
    venv $TORCH_CU124; add --no-deps mmsegmentation==1.2.2 packaging; wheel mmcv 2.2.0 mmcv/__init__.py '__version__ = "2.2.0"'
    wheel mmengine 0.10.7 mmengine/__init__.py '__version__ = "0.10.7"' mmengine/utils.py 'from packaging.version import parse as digit_version'
    pip install -q web/*/*.whl; rm web/mmcv/*; project; cd labops; mv labops mmcv; put mmcv/__init__.py '__version__ = "2.1.0"'
    put mmcv/ops.py 'def box_iou_rotated(one, others): shared = 4 * (4 - others[:, 0]); return [shared / (32 - shared)]'
    sed -i s/PyInit__C/PyInit__ext/ module.cpp; sed -i 's/labops._C/mmcv._ext/; s/labops/mmcv/g; s/version="1"/version="2.1.0"/' setup.py
    put PKG-INFO 'Metadata-Version: 2.2' 'Name: mmcv' 'Version: 2.1.0'; cd; mv labops mmcv-2.1.0
    tar -czf web/mmcv/mmcv-2.1.0.tar.gz mmcv-2.1.0; add psutil; export PIP_INDEX_URL=$WEB
  fails: python -c 'import mmseg'
  fixes:
    List 'mmcv<2.2' in pip_packages: provision run environment -e 'pip_packages=mmcv<2.2'
- failure: version-refused
  given: own_venv $PY310 transformers==4.30.2; add tokenizers==0.15.2
  fails: python -c 'import transformers'
  fixes:
    Pin {1} in pip_packages: provision run environment -e "pip_packages=['{1}>=0.11.1,<0.14']"
- failure: files-lost
  given: own_venv $PY312 pillow; rm $(site)/pillow.libs/libtiff*
  fails: python -c 'import PIL._imaging'
  fixes:
    --force-reinstall: pip install --force-reinstall pillow
- failure: own-module-lost
  given: own_venv $PY312 safetensors; rm $(site)/safetensors/*.so
  fails: python -c 'import safetensors'
  fixes:
    --force-reinstall: pip install --force-reinstall safetensors
- failure: library-not-found
  ci: true
  given: library tool/libtool.so.1 libtool.so.1 ANY; put a.cpp "$USES_NEWEST"; $CXX -shared -fPIC a.cpp tool/libtool.so.1 -o a.so
  fails: &load python3 -c 'import ctypes; ctypes.CDLL("./a.so")'
  fixes:
    add its folder to LD_LIBRARY_PATH: export LD_LIBRARY_PATH=~/tool
- failure: symbol-missing
  given: |
    library new/libtool.so libtool.so ANY; put a.cpp "$USES_NEWEST"; put old/empty.cpp; $CXX -shared old/empty.cpp -o old/libtool.so
    $CXX -shared -fPIC newest.cpp -o new/libtool.so; $CXX -shared -fPIC a.cpp -Lnew -ltool -Wl,--enable-new-dtags,-rpath,$HOME/new -o a.so
    export LD_LIBRARY_PATH=~/old
  fails: *load
  fixes:
    without LD_LIBRARY_PATH and LD_PRELOAD: unset LD_LIBRARY_PATH LD_PRELOAD
- failure: operator-missing
  given: |
    venv $TORCH_CU124; built_elsewhere $WEB ''; code '#include <torch/library.h>' 'TORCH_LIBRARY(labops, m) { m.def("one", [] { return true; }); }'
    echo 'torch.ops.labops.one()' | tee -a labops/labops/__init__.py >> $(site)/labops/__init__.py; publish $WEB
  fails: loads
  fixes: *rebuild
- failure: releases-disagree
  given: |
    own_venv $TOOLS/python; wheel hub 1 hub.py 'download = 1'; wheel hub 2 hub.py ''; export PIP_INDEX_URL=$WEB
    REQUIRES='hub<2' wheel tool 1 tool.py 'from hub import download'; pip install -q --no-deps tool hub
  fails: python -c 'import tool'
  fixes:
    "`pip check`": pip install "$(pip check | grep -o 'hub<[0-9]')"
- failure: module-missing
  given: |
    own_venv $PY312 setuptools; put a/setup.py 'import einops, setuptools' 'setuptools.setup(name="a")'
  fails: pip install ./a
  instead:
    in pip_packages ... --no-build-isolation: |
      provision run environment -e pip_packages={1}
      pip install --no-build-isolation ./a

# Importing
- name: numpy-too-new
  sign: compiled using NumPy 1\.x cannot be run in|_ARRAY_API not found|Numpy is not available|PyArray_Descr.* has no member named .elsize|numpy\.dtype size changed|Could not infer dtype of numpy\.|expected np\.ndarray \(got numpy\.ndarray\)|was removed in the NumPy 2\.0
  shows: "RuntimeError: Numpy is not available"
  cause: Something that was made for NumPy 1 runs with NumPy 2, as torch up to 2.2 is.
  fix: "Run with -e pip_packages='numpy<2', or take newer releases of torch and of that package."
- name: numpy-does-not-load
  kind_of: numpy-too-new
  sign: 'Failed to initialize NumPy: _ARRAY_API'
  shows: "UserWarning: Failed to initialize NumPy: _ARRAY_API not found"
  rank: warning
  cause: torch 2.2 and earlier can't use NumPy 2.
  fix: "Run with -e pip_packages='numpy<2'."
- name: numpy-lost-its-module
  kind_of: files-lost
  sign: "Original error was: No module named 'numpy\\._?core\\._multiarray_umath'"
  shows: "Original error was: No module named 'numpy._core._multiarray_umath'"
  cause: NumPy's own compiled module is gone, or is for another Python, as where PYTHONPATH leads to another environment's NumPy.
  fix: Unset PYTHONPATH. If that is not it, install NumPy again with this Python, with --force-reinstall.
- name: numpy-too-old
  sign: "module compiled against (?:API|ABI) version|numpy\\.ndarray size changed|numpy\\.core\\.multiarray failed to import|No module named 'numpy\\._core"
  unless: "Original error was: No module named"
  shows: "RuntimeError: module compiled against API version 0x10 but this version of numpy is 0xf"
  cause: A compiled package was built for another NumPy than the installed one, mostly a newer one.
  fix: Upgrade NumPy within its major version, or install that package again for this NumPy.
- name: numpy-alias-removed
  sign: "module 'numpy' has no attribute '(float|int|bool|object|str|complex|typeDict|long)'"
  shows: "AttributeError: module 'numpy' has no attribute 'float'."
  cause: "{package} uses np.{1}, which NumPy 1.24 has removed."
  fix: "Take a newer release of it, or -e pip_packages='numpy<1.24'."
- name: mkl-too-new
  sign: 'undefined symbol: iJIT_\w+'
  shows: "ImportError: libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent"
  cause: MKL 2024.1 dropped a symbol that this torch from conda needs.
  fix: "Run with -e conda_packages='mkl<2024.1', or take torch from pip."
- name: mkl-threading
  sign: 'MKL_THREADING_LAYER=INTEL is incompatible|OMP: Error #15'
  shows: "Error: mkl-service + Intel(R) MKL: MKL_THREADING_LAYER=INTEL is incompatible with libgomp.so.1 library."
  cause: Two OpenMP libraries are loaded, as with conda's MKL beside pip's torch.
  fix: Set MKL_THREADING_LAYER=GNU, or take NumPy and torch from the same place.
- name: unrelated-apex
  sign: "cannot import name 'UnencryptedCookieSessionFactoryConfig'|Failed (?:building wheel for|to build) cryptacular|site-packages/apex/interfaces\\.py|from (?:pyramid|velruse)[\\w.]* import"
  shows: "ImportError: cannot import name 'UnencryptedCookieSessionFactoryConfig' from 'pyramid.session'"
  cause: '`pip install apex` fetches an unrelated web package of that name.'
  fix: "`provision run apex` replaces it with NVIDIA's."
- name: apex-part-removed
  sign: "No module named 'apex\\.(amp|parallel|fp16_utils|RNN|transformer)\\b|cannot import name '(amp|parallel|fp16_utils|transformer)' from 'apex' \\((?!unknown)|module 'apex' has no attribute '(amp|parallel|fp16_utils)'"
  shows: "ModuleNotFoundError: No module named 'apex.parallel'"
  cause: apex.{1} has been removed upstream. The tag 25.04 still has it.
  fix: Run `provision run apex -e apex_amp=true`, which builds the newest such ref for your torch. Or move to torch.amp and torch's DistributedDataParallel.
- name: checkout-hides-package
  sign: "Failed to load PyTorch C extensions|loaded the `torch/_C` folder|No module named 'torch\\.(?:_C|version)'|cannot import name '\\w+' from '(?:apex|torch\\w*)' \\(unknown location\\)|You are importing torchvision within its own root"
  shows: "ImportError: Failed to load PyTorch C extensions:"
  cause: Python imports a checkout or a leftover folder, mostly in the working folder, in place of the installed package.
  fix: Run Python from another folder, or install the checkout with `pip install -e .`. If it is in site-packages, install the package again.
- name: modules-not-built
  sign: "No module named '?(amp_C|apex_C|fused_\\w+_cuda|syncbn|fast_layer_norm|scaled_\\w*softmax_cuda|xentropy_cuda|distributed_\\w+_cuda|mlp_cuda)\\b|the build ended well, but did not make (\\S+)|(apex\\.\\S+) requires cuda extensions|(multi_tensor_apply)\\w* .*(?:is not available|unavailable)"
  shows: "ModuleNotFoundError: No module named 'amp_C'"
  cause: The build ended well without compiling {1}. Its flags were ignored or not given, or setup.py skipped it.
  fix: '`provision run apex` builds cpp_ext and cuda_ext in the way that each ref needs; name others in apex_extensions. For another package, look for a warning from setup.py in the build''s log.'
- name: compiled-part-missing
  sign: "No module named '((?:\\w+\\.)+_(?:C\\w*|ext)|\\w+_cuda|transformer_engine_(?:extensions|torch)|dropout_layer_norm|fused_dense_lib|rotary_emb|MultiScaleDeformableAttention)'|cannot import name '(_C|_ext)' from|name '(_C)' is not defined|(?:next\\(so_dir\\.glob\\(|Could not find shared object file for Transformer Engine)"
  shows: "ModuleNotFoundError: No module named 'mmcv._ext'"
  cause: The compiled module {1} is not there. The package was installed without it, as where no toolkit is found, or for another Python, or a checkout in the working folder hides it.
  fix: "{rebuild} compiles it here, and checks that it is there. By hand, set the project's switch for its ops, such as FORCE_CUDA or MMCV_WITH_OPS; before 2.0, mmcv's are in mmcv-full. Run Python from outside the checkout."
- name: family-part-removed
  sign: "No module named '(torchvision|torchaudio|torchtext)\\.(?:transforms\\.functional_(?:tensor|pil)|models\\.utils|backend|legacy|io)[\\w.]*'|cannot import name '(?:model_urls|_new_empty_tensor|PILLOW_VERSION)' from '(torchvision)|module '(torchaudio)' has no attribute '(?:\\w+_audio_backends?|AudioMetaData|info)'"
  shows: "ModuleNotFoundError: No module named 'torchvision.transforms.functional_tensor'"
  cause: "{package} uses a part of {1} that this newer {1} has removed."
  fix: Take a newer release of {package}, or change that import, or go back to an older {1} with its own torch. functional_tensor was last in torchvision 0.16.
- name: only-the-meta-package
  sign: 'Found empty `?transformer-engine`? meta package|Could not find `?transformer-engine\S* (?:PyPI )?package|Transformer ?Engine package version mismatch|Could not find shared object file for Transformer Engine'
  shows: "RuntimeError: Found empty `transformer-engine` meta package installed."
  cause: TransformerEngine is three packages, and its core or its binding for torch is missing or of another version.
  fix: "Run with -e pip_packages='transformer-engine[pytorch]'. By hand, install that with --no-build-isolation."
- name: own-file-hides-package
  sign: "partially initialized module '(\\w+)' has no attribute|'(torch\\w*|triton|apex)' is not a package"
  shows: "AttributeError: partially initialized module 'torch' has no attribute 'cuda' (most likely due to a circular import)"
  rank: general
  cause: A file or folder of yours is named {1}, and is imported in its place. Or its import failed earlier in this process, or its install is mixed.
  fix: Rename that file, or run from another folder. Otherwise restart Python, and read the first error of `import {1}`.
- name: weights-only
  sign: 'Weights only load failed|WeightsUnpickler error'
  shows: "_pickle.UnpicklingError: Weights only load failed."
  cause: From torch 2.6, torch.load takes only tensors by default, and {package} is older than that.
  fix: Take a newer release of it, or torch 2.5. For files that you trust, set TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1.
- name: torchvision-mismatch
  sign: "operator torchvision::\\w+ does not exist|Couldn't load custom C\\+\\+ ops|No such operator torchvision::|module 'torchvision' has no attribute 'extension'|Could not run 'torchvision::\\w+' with arguments from the 'CUDA'"
  shows: "RuntimeError: operator torchvision::nms does not exist"
  cause: torchvision is not the build that goes with this torch. Its version differs, or one of the two is for the CPU or for another CUDA.
  fix: Install both together from one index, as `provision run pytorch -e torchvision=true` does.
- name: family-for-another-cuda
  sign: 'PyTorch and (\w+) were compiled with different CUDA'
  shows: "RuntimeError: Detected that PyTorch and torchvision were compiled with different CUDA versions."
  cause: "{1} was built for another CUDA than torch."
  fix: Install the build of {1} for torch's CUDA, from the index that torch came from, or compile it with a toolkit of torch's version.
  weigh: toolkit
- name: two-torches
  sign: 'packages/torch/\S+: undefined symbol: _Z\w{1,5}(?:onnx_torch|caffe2|3c10|2at|5torch)'
  shows: "ImportError: site-packages/torch/lib/libtorch.so: undefined symbol: _ZN10onnx_torch9TypeProtoC1Ev"
  cause: One of torch's own libraries is loaded from another copy of torch{symbol}.
  fix: Take any libtorch off LD_LIBRARY_PATH. If that is not it, uninstall torch until none is left, with conda and with pip, remove its folder, and install it once.
  weigh: libraries
- name: built-for-another-torch
  sign: "undefined symbol: (?:_Z\\w{0,6}?(?:2at|3c10|4c10d|5torch|6caffe2)|_Z\\d+THP|(?:aoti_)?torch_\\w+|THP\\w+)|xFormers can't load C\\+\\+/CUDA extensions|xFormers was built for"
  shows: "ImportError: site-packages/flash_attn_2_cuda.cpython-312-x86_64-linux-gnu.so: undefined symbol: _ZN3c105ErrorC2ENS_14SourceLocationESs"
  cause: "{package} was compiled for another torch, or for torch's other C++ ABI{symbol}."
  fix: "{rebuild} compiles it for the torch that is there. Or install its build for exactly this torch, not from pip's cache, or remove it if nothing needs it."
  weigh: rebuild
- name: extension-for-another-torch
  kind_of: built-for-another-torch
  sign: "xFormers can't load C\\+\\+/CUDA extensions|An issue occurred while importing '([\\w-]+)'|Failed to load image Python extension.*undefined symbol|Failed to import from vllm\\._C.*undefined symbol|Skipping import of cpp extensions due to incompatible torch"
  unless: 'undefined symbol: (?:cu|nvml)[A-Z]'
  shows: "WARNING[XFORMERS]: xFormers can't load C++/CUDA extensions. xFormers was built for:"
  rank: warning
  cause: "{package} was compiled for another torch, CUDA or Python, so its compiled part does not load."
  fix: Install its build for exactly this torch and CUDA. {rebuild} compiles one.
  weigh: rebuild
- name: nvidia-library-mismatch
  sign: "(?:undefined symbol:|symbol) (?:__)?(nvJitLink|nccl|cudnn|cublas|cupti|cusparse|cusolver|nvshmem|nvrtc|cuda[A-Z]|cuFile)\\w*|version [`']?lib(cublas|cudart|cudnn|nvJitLink|cupti|cusparse)\\S*'? not (?:defined|found)|lib(cudnn|cublas)\\S*: undefined symbol|(cuDNN) version incompatibility|(CUDNN)_STATUS_SUBLIBRARY_VERSION_MISMATCH"
  shows: "ImportError: libcusparse.so.12: undefined symbol: __nvJitLinkComplete_12_4, version libnvJitLink.so.12"
  cause: The loader took another, mostly older, copy of NVIDIA's {1} library than this was built with. LD_LIBRARY_PATH leads to one, or another nvidia-* wheel has overwritten torch's.
  fix: Try `unset LD_LIBRARY_PATH`. If it fails still, uninstall the nvidia-* wheels of any other CUDA, and install torch's again with --force-reinstall. `provision doctor verify` names the copy.
  weigh: libraries
- name: driver-lacks-function
  sign: "undefined symbol: (cu[A-Z]\\w+|nvml[A-Z]\\w+)"
  shows: "ImportError: cuda_utils.so: undefined symbol: cuModuleGetFunction"
  rank: warning
  cause: The driver's library that was loaded lacks {1}. The driver is too old, or the module was not linked to the real libcuda, as with a stale Triton cache.
  fix: Update the driver, or take a build for an older CUDA. For Triton, remove ~/.triton/cache and see that libcuda.so leads to the driver's 64-bit library.
  weigh: driver
- name: program-needs-newer-glibc
  kind_of: glibc-too-old
  sign: "version [`']GLIBC_([\\d.]+)' not found \\(required by (?![^)]*-packages/)[^)]*(?:/_MEI|/bin/|libpython|conda\\.exe)"
  shows: "dlopen: /lib64/libc.so.6: version `GLIBC_2.25' not found (required by /tmp/_MEIx/libpython3.8.so.1.0)"
  cause: This program, or its Python, was built on a newer system, and needs glibc {1}. No package can supply that.
  fix: Take an older release of it, conda-forge's build, or a newer system. Of conda's installers, Miniforge's runs on glibc 2.17.
  weigh: glibc
- name: nvidias-library-needs-newer-glibc
  kind_of: glibc-too-old
  sign: "version [`']?GLIBC_([\\d.]+)'? not found \\(required by \\S*/(lib(?:cu|nv|nccl)[\\w-]*\\.so[\\d.]*)\\)"
  shows: "ImportError: /lib64/libm.so.6: version `GLIBC_2.27' not found (required by /env/lib/libcurand.so.10)"
  cause: NVIDIA's {2} is of a release that needs glibc {1}, which is newer than this system's.
  fix: Take CUDA libraries for an older glibc, as pip's wheels of torch bring up to 2.5. `provision run pytorch` picks such a torch. Or take a newer system.
  weigh: glibc
- name: glibc-too-old
  sign: "version [`']?GLIBC_([\\d.]+)'? not found"
  shows: "ImportError: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.32' not found (required by site-packages/flash_attn_2_cuda.so)"
  cause: "{package} was built on a newer system, and needs glibc {1}. No package can supply that."
  fix: Build it here, with {rebuild}. Or take an older release of it, or a newer system.
  weigh: glibc
- name: libstdcxx-too-old
  sign: "version [`']?((?:GLIBCXX|CXXABI|GOMP|GCC)_[\\d.]+)'? not found|undefined symbol: (_ZNSt15__exception_ptr\\w+|_ZSt28__throw_bad_array_new_lengthv|__cxa_call_terminate|_ZSt21(?:__glibcxx_assert_fail|ios_base_library_init)\\w*|_ZNK?St(?:10filesystem|7__cxx11|3pmr)\\w+)"
  shows: "ImportError: libstdc++.so.6: version `GLIBCXX_3.4.32' not found (required by amp_C.so)"
  cause: "{package} was compiled by a g++ that is newer than the libstdc++ which this Python loads, and needs {1}."
  fix: In a conda environment, add -e conda_packages='libstdcxx-ng>={gcc}', from conda-forge. If the system's copy is loaded first, name the newer one in LD_PRELOAD. Or build with an older g++.
- name: built-for-another-python
  sign: "undefined symbol: (_?Py\\w+)|Python version mismatch: module was compiled for"
  shows: "ImportError: _C.so: undefined symbol: _PyThreadState_UncheckedGet"
  cause: "{package} was compiled for another version of Python."
  fix: Remove its build folder, and install it again with this Python. {rebuild} does so.
  weigh: rebuild
- name: torch-lost-a-library
  kind_of: files-lost
  sign: '(lib(?:c10|torch\w*|shm)\.so): cannot open shared object'
  also: 'from torch\._C import|_load_global_deps'
  shows: "    from torch._C import *\nImportError: libtorch_cpu.so: cannot open shared object file: No such file or directory"
  cause: torch's own {1} is not there, so its install is damaged or incomplete.
  fix: Install torch again from where it came, with --force-reinstall.
- name: torch-not-imported-first
  sign: '(lib(?:c10|torch|torch_cpu|torch_python)\.so): cannot open shared object'
  shows: "ImportError: libc10.so: cannot open shared object file: No such file or directory"
  cause: The extension needs torch's {1}, which is found only once torch is imported.
  fix: Put `import torch` before it. If it is there already, the extension is for another torch; {rebuild} compiles it again.
- name: built-for-torch-with-cuda
  sign: '(lib(?:c10_cuda|torch_cuda\w*|torch_hip|c10_hip)\.so): cannot open shared object'
  shows: "OSError: libtorch_cuda_cu.so: cannot open shared object file: No such file or directory"
  cause: "{package} was compiled for a torch that has {1}. This one is another release or build, or CPU-only."
  fix: Install its build for exactly this torch and CUDA, and a torch with CUDA if you have a GPU. {rebuild} compiles one.
  weigh: rebuild
- name: torchs-library-missing
  kind_of: built-for-another-cuda
  sign: '(lib(?:cu(?!da\.so)|nv(?!idia)|nccl)[\w-]*\.so[\d.]*):? (?:cannot open shared object|not found in the system path)'
  also: 'from torch\._C import|_load_global_deps|_preload_cuda_deps'
  shows: "    from torch._C import *\nImportError: libcusparseLt.so.0: cannot open shared object file: No such file or directory"
  cause: torch does not find its own {1}. The nvidia-* wheel that has it is missing or damaged, as after an install with no dependencies, or lies in another folder than torch, or torch has taken a system toolkit that lacks it.
  fix: Install torch again, with --force-reinstall and its dependencies, in one environment. Or add that library's folder under site-packages to LD_LIBRARY_PATH.
  weigh: libraries
- name: built-for-another-cuda
  sign: '(lib(?:cudart|cublas|cublasLt|cusparse|cusparseLt|cusolver|curand|cufft|cufile|cupti|cudnn\w*|nccl|nvrtc[\w-]*|nvJitLink|nvToolsExt|nvshmem\w*|npp\w+)\.so[\d.]*):? (?:cannot open shared object|not found in the system path)|(?:Could not load library|Unable to load any of \{|failed to open) ?(lib(?:cudnn|nvrtc)[\w-]*\.so[\d.]*\d)|Library (libcublas\.so[\d.]*) is not found|(lib(?:cublas|cudnn|nvrtc))\.so\.\*\S* not found in the system path'
  shows: "ImportError: libcudart.so.12: cannot open shared object file: No such file or directory"
  cause: "{package} needs {1}, which the loader does not find. It was built for another CUDA or cuDNN than the environment has, or that library is not on the loader's path."
  fix: Install the build of it for torch's CUDA, or the torch for its CUDA. If that file is there, as under site-packages/nvidia or in a toolkit's lib64, add its folder to LD_LIBRARY_PATH.
  weigh: libraries
- name: bitsandbytes-has-no-library
  sign: 'Configured CUDA binary not found|Could not find the bitsandbytes CUDA binary|CUDA Setup failed despite (?:GPU|CUDA) being available|Required library version not found|libbitsandbytes_cpu\.so: undefined symbol|bitsandbytes was compiled without GPU support'
  shows: "RuntimeError: Configured CUDA binary not found at bitsandbytes/libbitsandbytes_cuda129.so"
  rank: warning
  cause: This bitsandbytes has no library for torch's CUDA, or does not find that CUDA's own libraries.
  fix: Take a newer bitsandbytes, with `pip install -U bitsandbytes`, or a torch for a CUDA that it covers. Unset BNB_CUDA_VERSION.
- name: built-without-cuda
  sign: "[Nn]ot compiled with (?:GPU|CUDA) support|is not compiled with GPU|implementation for device cuda:\\d+ not found|wasn't built? with CUDA support|[Nn]ot implemented on the CPU|not compiled with CUDA$"
  shows: "RuntimeError: Not compiled with GPU support"
  cause: "{package} was built for the CPU alone. Its build saw no GPU or no toolkit, or it is a wheel for the CPU."
  fix: "{rebuild} compiles it with CUDA. By hand, set FORCE_CUDA=1 and CUDA_HOME, and install it again without pip's cache."
  weigh: rebuild
- name: torch-has-no-cuda
  sign: "torch\\.version\\.cuda\\.split\\(|Torch not compiled with CUDA enabled|module 'torch\\._C' has no attribute '_cuda_\\w+'|Distributed package doesn't have NCCL built in|PyTorch is not linked with support for cuda|torch\\.__version__ += [\\d.]+\\+cpu"
  shows: "AssertionError: Torch not compiled with CUDA enabled"
  cause: torch is a CPU-only build, as conda's solver or PyPI on Arm often gives.
  fix: Get a CUDA build with -e cuda_version=VERSION. For apex without CUDA, use -e apex_extensions=cpp_ext.
  weigh: gpu
- name: executable-stack
  sign: '(?:([\w.+-]+\.so[\d.]*): )?cannot enable executable stack'
  shows: "ImportError: libtorch_cpu.so: cannot enable executable stack as shared object requires: Invalid argument"
  cause: A library {1} is marked as needing an executable stack. glibc 2.41 and later refuse that, and so may SELinux.
  fix: Take a newer release of what brings that library, or clear the mark with `patchelf --clear-execstack` on its file.
- name: static-tls
  sign: '(?:(\S+\.so[\d.]*): )?cannot (?:allocate memory in static TLS block|load any more object with static TLS)'
  shows: "ImportError: /usr/lib/libgomp.so.1: cannot allocate memory in static TLS block"
  cause: A library {1} is loaded too late to get its thread-local storage from this glibc.
  fix: Name that library in LD_PRELOAD, or import its package first.
- name: library-damaged
  sign: '(\S+\.so[\d.]*): (?:invalid ELF header|file too short|ELF load command|wrong ELF class|cannot read file data)'
  shows: "ImportError: _C.so: file too short"
  cause: "{1} is cut short or damaged, or is for another system."
  fix: Install {package} again, with --force-reinstall and --no-cache-dir. The playbook that installed it puts it back too.
- name: loaded-twice
  sign: 'generic_type: (?:type "\w+" is already registered|cannot initialize type)|already has a docstring|Only a single TORCH_LIBRARY can be used|Key already registered with the same priority'
  shows: 'ImportError: generic_type: type "TensorProtoDataType" is already registered!'
  cause: A compiled module is loaded twice. Two copies are installed, or it was imported again after an upgrade or a failed import.
  fix: Restart Python. If it stays, uninstall the package until none is left, with pip and with conda, and install it once.
- name: triton-ops-removed
  kind_of: triton-mismatch
  sign: "No module named 'triton\\.ops\\b"
  shows: "ModuleNotFoundError: No module named 'triton.ops'"
  cause: A package needs triton.ops, which the Triton of torch 2.6 and later no longer has. Mostly it is a bitsandbytes before 0.45.1.
  fix: Upgrade bitsandbytes, or whichever package imports it. Or take torch 2.5.
- name: triton-mismatch
  sign: "cannot import name '\\w+' from 'triton|No module named 'triton\\.|module 'triton[\\w.]*' has no attribute|Cannot find a working triton installation"
  shows: "ImportError: cannot import name 'triton_key' from 'triton.compiler.compiler'"
  cause: Triton is missing, or is not the version that torch or {package} was written for.
  fix: Install the Triton that this torch requires, which `pip check` names, and only that one. If another package fails with that, take its release for this torch.
- name: protobuf-mismatch
  sign: "Descriptors can ?not be created directly|cannot import name '(?:builder|runtime_version)' from 'google\\.protobuf"
  shows: "TypeError: Descriptors cannot be created directly."
  cause: "{package} has code that was generated for another major version of protobuf."
  fix: "Upgrade it, or install the protobuf that it asks for. For old code that is 'protobuf<3.21'."
- name: mmcv-too-new
  kind_of: version-refused
  sign: 'MMCV==(2\.[2-9]\S*) is used but incompatible\. Please install mmcv>=2\S*$'
  shows: "AssertionError: MMCV==2.2.0 is used but incompatible. Please install mmcv>=2.0.0rc4."
  cause: This package refuses mmcv {1} as too new, though its message gives only the oldest that it takes.
  fix: List 'mmcv<2.2' in pip_packages.
- name: version-refused
  sign: "(\\w+)==\\S+ is used but incompatible|([\\w-]+)[<>=]=?[\\d.]+\\S* is required for a normal functioning|[Rr]equires ([\\w-]+) version [<>=]|(Flash-Attention) version.* but got|upgrade (torch) to at least|requires (?:the latest version of )?(PyTorch|bitsandbytes) ?(?:>=|\\d|:)"
  shows: "AssertionError: MMCV==2.2.0 is used but incompatible. Please install mmcv>=2.0.0rc4, <2.2.0."
  cause: A package checks the version of {1} when it is imported, and refuses the installed one.
  fix: Pin {1} in pip_packages to the range that the message gives, or take a release of the other package that accepts it.
- name: system-library-missing
  sign: '(lib(?:GL|EGL|gthread-2\.0|glib-2\.0|SM|Xrender|Xext|xcb)\.so[\d.]*): cannot open shared object'
  shows: "ImportError: libGL.so.1: cannot open shared object file: No such file or directory"
  cause: A package needs the desktop's {1}, which a server lacks. Mostly that is opencv-python.
  fix: Take opencv-python-headless in its place, or install the system's libgl1 and libglib2.0-0.
- name: files-lost
  sign: "(lib[\\w+.-]+-[0-9a-f]{8}\\.so[\\d.]*): cannot open shared object|cannot import name '(_\\w+)' from partially initialized module"
  shows: "ImportError: libhdf5-9e18f0c6.so.320.0.0: cannot open shared object file: No such file or directory"
  rank: general
  cause: "{package} does not find its own {1}. That file is gone, was never built, or is for another Python."
  fix: Install {package} again with this Python, with --force-reinstall, and run Python from outside any checkout of it.
- name: own-module-lost
  kind_of: files-lost
  sign: "No module named '(\\w+(?:\\.\\w+)*\\._\\w+)'"
  also: "from \\.[\\w.]* import [^\"]*Error: No module named '[\\w.]+\\._\\w+'"
  shows: "    from ._safetensors_rust import (\nModuleNotFoundError: No module named 'safetensors._safetensors_rust'"
  rank: general
  cause: "{package} does not find its own {1}. That file is gone, was never built, or is for another Python."
  fix: Install {package} again with this Python, with --force-reinstall, and run Python from outside any checkout of it.
- name: library-not-found
  sign: '(lib[\w+.-]+\.so[\d.]*): cannot open shared object'
  shows: "ImportError: libmkl_intel_lp64.so.1: cannot open shared object file: No such file or directory"
  rank: general
  cause: "{package} needs {1}, which is not installed in that version, or not on the loader's path."
  fix: Install the package that has it, in the version that the name asks for, or add its folder to LD_LIBRARY_PATH. Or install a build of {package} for what is there.
  weigh: libraries
- name: symbol-missing
  sign: 'undefined symbol: \w+|symbol \w+,? version \S+ not defined'
  shows: "ImportError: libp11-kit.so.0: undefined symbol: ffi_type_pointer, version LIBFFI_BASE_7.0"
  rank: general
  cause: A library of {package} was built against another version of a library than the one that is loaded{symbol}. Often conda's and the system's are mixed.
  fix: Try without LD_LIBRARY_PATH and LD_PRELOAD. Otherwise install both from one place, or compile it here, in a clean folder.
  weigh: libraries
- name: operator-missing
  sign: "'_OpNamespace' (?:'\\w+' )?object has no attribute|No such operator \\w+::|operator \\w+::\\w+ does not exist|No operator found for"
  shows: "AttributeError: '_OpNamespace' '_C' object has no attribute 'rms_norm'"
  rank: general
  cause: The compiled part of {package} did not load, or has no such operator for this GPU. Mostly it was built for another torch or CUDA, or without CUDA.
  fix: Install its build for exactly this torch and CUDA. {rebuild} compiles one.
  weigh: rebuild
- name: releases-disagree
  sign: "cannot import name '\\w+'(?: from '(\\w+))?|\\w+\\(\\): incompatible function arguments|is already used by a (Transformers) config|module '(\\w+)[\\w.]*' has no attribute|No module named '(\\w+)\\.[\\w.]+'|got an unexpected keyword argument"
  shows: "ImportError: cannot import name 'cached_download' from 'huggingface_hub'"
  rank: general
  cause: Two packages are of releases that do not go together. The caller was written for another release of {1|what it calls} than the installed one.
  fix: Upgrade the older of the two, or pin {1|the newer} to a release of the same time. `pip check` shows the pins that they declare.
- name: module-missing
  sign: "No module named '?(\\w+)'?$"
  shows: "ModuleNotFoundError: No module named 'einops'"
  rank: general
  cause: "{1} is not installed for the Python that ran. In a build, isolation may hide it."
  fix: List its package in pip_packages, and see that the environment is activated. For a build by hand, install it first, and pass --no-build-isolation.

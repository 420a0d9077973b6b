# A source that does not build
- name: source-missing
  sign: "(?:cc1plus: fatal error: |(?:g\\+\\+|gcc|c\\+\\+): error: |error: '(?:\\S*/source/)?)(\\S+\\.(?:cpp|cc|cu))(?:: No such file|', needed by)"
  shows: "cc1plus: fatal error: csrc/ops.cpp: No such file or directory"
  cause: The project lacks {1}. Some sdists are published without their sources.
  fix: Ask for another release, or list the project's git URL in place of its name.
- name: submodule-missing
  sign: "Did you run 'git submodule update|does not contain a CMakeLists\\.txt file|Could not find any of CMakeLists\\.txt|fatal error: (?:cudnn_frontend\\w*\\.h|cutlass/\\S+|cute/\\S+|glm/\\S+|fmt/\\S+|sputnik/\\S+): No such file|[Ss]ubmodule.* not found|Could not find cuDNN frontend|Could not find \\S+/third_party/|is missing, please use source distribution or git clone"
  shows: "fatal error: cutlass/numeric_types.h: No such file or directory"
  cause: A submodule's folder is empty. A clone without --recursive, an archive of a tag and some sdists lack them.
  fix: Name the source by its git URL, or run `git submodule update --init --recursive` in a clone of it.
- name: configured-without-cuda
  sign: 'was asked for (CUDA|cuDNN), but CMake configured'
  shows: "error: the build was asked for cuDNN, but CMake configured without it"
  cause: CMake did not find a {1} that it accepts, and would have built without it.
  fix: CMake's warnings in the log say why. Try -e cuda_toolkit=conda and -e cudnn=conda.
- name: missing-include
  sign: "\\b(u?int(?:8|16|32|64|ptr|max)_t|FLT_M(?:AX|IN)|DBL_M(?:AX|IN)|U?INT(?:32|64)?_MAX|numeric_limits|runtime_error|out_of_range)\\S*(?: in namespace \\S+)? (?:does not name a type|was not declared|has not been declared|is not a member|is undefined)|namespace \"std\" has no member \"(u?int\\w+_t|numeric_limits|runtime_error|make_tuple)\""
  shows: "error: 'uint8_t' does not name a type"
  cause: The source uses {1} without including <{header}>, which older compilers and toolkits brought along.
  fix: Add `#include <{header}>` to that file, or set CXXFLAGS and NVCC_APPEND_FLAGS to "-include {header}", and for a torch extension CFLAGS too. A newer release, or an older g++ or toolkit, does without.
  weigh: compiler
- name: warning-is-an-error
  sign: 'error: .*\[-Werror=([\w+-]+)=?\]'
  shows: "avx512fintrin.h:7757:10: error: '__Y' may be used uninitialized [-Werror=maybe-uninitialized]"
  cause: The project makes warnings errors, and this compiler has one, {1}, that its authors' did not give.
  fix: Turn that error off, by setting CFLAGS and CXXFLAGS to -Wno-error={1}, and build in a clean folder.
- name: cuda13-linkage
  sign: "hidden symbol .* isn't defined|undefined hidden symbol|#20280-D"
  shows: "ld: _C.so: hidden symbol `_Z6kernelILb1EEvv' isn't defined"
  cause: From CUDA 13, a __global__ template can't be used from another source file than its own.
  fix: Set NVCC_APPEND_FLAGS=-static-global-template-stub=false, and build in a clean folder. A build of ours does so by itself.
- name: half-operators
  sign: 'error: (?:no operator "\S+" matches|more than one (?:operator|conversion)|no suitable (?:conversion|constructor|user-defined)).*|error: class "__half\w*" has no member'
  also: '\b(?:__half2?|__nv_bfloat162?)\b'
  shows: "error: no operator \"+=\" matches these operands\n  operand types are: __half += __half"
  rank: general
  cause: The source uses operators or conversions of half or bfloat16, which torch's flags turn off, or which this toolkit has only for newer GPUs.
  fix: Compile only for your GPUs, with TORCH_CUDA_ARCH_LIST. Otherwise give nvcc -U__CUDA_NO_HALF_OPERATORS__ and -U__CUDA_NO_HALF_CONVERSIONS__, or take a newer ref.
  weigh: gpu
- name: stale-build-folder
  sign: "ninja: error: .*missing and no known rule to make it|No rule to make target '/|manifest 'build\\.ninja' still dirty"
  shows: "ninja: error: '/old/torch/lib/libc10.so', needed by 'ops.so', missing and no known rule to make it"
  rank: general
  cause: The build names a file that is not there. Mostly its build folder is from an earlier try, or a submodule is empty.
  fix: Remove the build folder, run `git submodule update --init --recursive`, and build again.
- name: cccl-has-changed
  sign: "namespace \"(thrust|cub)(?:::\\w+)*\" has no member \"(\\w+)\"|['‘](?:\\w+)['’] is not a member of ['‘](thrust|cub)"
  shows: 'error: namespace "thrust" has no member "device"'
  cause: The source is for another toolkit's {1}. Newer ones include less by themselves, and CUDA 13 has removed old names.
  fix: Take a newer ref of {package}, or a toolkit of its time with -e cuda_version. For a name of Thrust, including its header is enough, such as <thrust/execution_policy.h>.
  weigh: toolkit
- name: source-too-old-for-toolkit
  sign: "texture is not a template|identifier \"cuda(?:Bind|Unbind)Texture\\w*\" is undefined|\"?cudaDeviceProp\\W+ has no member (?:named )?\\W(?:clockRate|memoryClockRate|computeMode|deviceOverlap|kernelExecTimeoutEnabled)|ambiguous \"\\?\" operation|more than one instance of overloaded function \"(?:std::)?__(?:shared_ptr|to_address)|__to_address.* is ambiguous|Failed to find nvToolsExt"
  shows: 'error: class "cudaDeviceProp" has no member "clockRate"'
  cause: The source uses something that this toolkit has removed or changed.
  fix: Take a newer ref of {package}, or a toolkit of its time, with its torch, by -e cuda_version.
  weigh: toolkit
- name: cuda-name-unknown
  sign: "(?:identifier \"|['‘])((?:cu(?:da|blas|sparse|solver|dnn|fft|rand|pti)?[A-Z]|CU(?:DA|BLAS|BLASLT|SPARSE|DNN)?_|CU[a-z]|nccl[A-Z]|__nv_|nv_bfloat)\\w*)(?:\" is undefined|['’] (?:was not declared|does not name a type|has not been declared))"
  shows: 'error: identifier "CUBLAS_COMPUTE_32F" is undefined'
  rank: general
  cause: The headers of this toolkit, cuDNN or NCCL do not have {1}. Mostly they are older than the source needs.
  fix: Take a newer CUDA, with its torch and libraries, by -e cuda_version. Or take a ref of {package} from this toolkit's time.
  weigh: toolkit
- name: apex-too-new-for-torch
  sign: "No module named 'torch\\.(?:library|compiler|distributed\\.(?:tensor|device_mesh))'|module 'torch(?:\\.\\w+)*' has no attribute '(?:library|compiler|compile|custom_op|register_fake|is_compiling|_all_gather_base|_reduce_scatter_base|float8_\\w+|uint\\d+|xpu|get_default_device|register_pytree_node|custom_fwd|GradScaler|RMSNorm|scaled_dot_product_attention|inference_mode|accelerator|int1)'|has no member (?:named )?.(?:mutable|const)_data_ptr|(?:ATen/cuda/(?:DeviceUtils\\.cuh|CUDAGeneratorImpl\\.h|Atomic\\.cuh)|torch/(?:headeronly|csrc/stable)/\\S+): No such| TORCH_LIBRARY(?:_FRAGMENT|_IMPL)?\\(\\w+, .*\\) \\{$|[\"'‘]TORCH_CHECK[\"'’] (?:is undefined|was not declared)"
  shows: "AttributeError: module 'torch' has no attribute 'library'"
  cause: "{package} uses something that is newer than this torch."
  fix: Take a newer torch, or a release of {package} from this torch's time. For apex, -e apex_ref=auto picks it.
- name: apex-too-old-for-torch
  sign: "No module named 'torch\\._six'|from 'torch\\._six'|module 'torch' has no attribute '_six'|THC?/TH\\w*\\.c?u?h: No such|ATen/CUDAGenerator(?:Impl)?\\.h: No such|[\"'‘](?:AT_CHECK|CHECK_(?:EQ|NE|GT|GE|LT|LE)|THC\\w+)[\"'’] (?:is undefined|was not declared|does not name)|DeprecatedTypeProperties.* to .*ScalarType|torch\\.utils\\.ffi is deprecated"
  shows: 'error: no suitable conversion function from "const at::DeprecatedTypeProperties" to "torch::headeronly::ScalarType" exists'
  cause: "{package} is too old for this torch, and uses something that it has removed."
  fix: Take a newer ref of {package}, or a torch of its time. For apex, -e apex_ref=auto picks it.
- name: source-is-for-another-torch
  sign: "is not a member of ['‘](?:at|c10|torch|c10d)\\b|in namespace ['‘](?:at|c10|torch)\\b.* does not name|(?:namespace|class) \"(?:at|c10|torch|c10d)\\b[\\w:]*\" has no member|['‘](?:const )?(?:class|struct) (?:at|c10|torch|c10d)::\\S+ has no member|fatal error: (?:ATen|c10|c10d|caffe2|torch|THC?\\w*)/\\S+: No such|error: .*(?:no matching function|cannot convert|could not convert|no suitable|invalid initialization).*\\b(?:at|c10|torch)::|cannot import name '\\w+' from 'torch[.']|No module named 'torch\\.|module 'torch[\\w.]*' has no attribute"
  shows: "error: 'class at::Tensor' has no member named 'is_variable'"
  rank: general
  cause: "{package} is written for another version of torch, and uses something that this one does not have."
  fix: Take the torch that its release asks for, or the release of it that goes with this torch.
- name: source-too-old-for-python
  sign: "longintrepr\\.h: No such|incomplete (?:typedef|type) .*PyFrameObject|has no member named ['‘](?:tp_print|ob_digit|curexc_\\w+|use_tracing|exc_(?:type|traceback)|frame)['’]|too few arguments to function ['‘].*_PyLong_AsByteArray|module 'collections' has no attribute '(?:Mutable)?(?:Mapping|Iterable|Sequence|Callable)'|cannot import name '\\w+' from 'collections'|No module named '(?:imp|cgi|audioop|imghdr|pipes)'|has no attribute '(?:SafeConfigParser|getargspec)'|mutable default <class .* for field|KeyError: '__version__'|configured Python interpreter version .* is newer than PyO3"
  shows: "fatal error: longintrepr.h: No such file or directory"
  cause: This release of {package} is older than this Python, and does not work with it.
  fix: Take a newer release of it, or an environment with a Python of its time, by -e python_version.
- name: python-too-old
  sign: "unsupported operand type\\(s\\) for \\|: '\\w+' and '\\w+'|future feature annotations is not defined|requires a different Python|'type' object is not subscriptable|cannot import name '\\w+' from 'typing'|Python [\\d.]+ or (?:later|newer|higher) is required|requires Python ?'?>="
  shows: "TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'"
  cause: "{package} is written for another Python than this, mostly a newer one."
  fix: Make an environment with one that it asks for, by -e python_version, or take a release for this Python. For apex, -e apex_ref=auto picks it.
- name: ffmpeg-too-new
  sign: "error: .*\\b(?:AVLockOp|AV_LOCK_\\w+|av_register_all|avcodec_register_all|av_lockmgr_register|channel_layout|key_frame|av_get_default_channel_layout|avcodec_decode_\\w+|AVCodec\\*|AVInputFormat\\*)|AV(?:Stream|Frame|CodecContext|CodecParameters).* has no member"
  shows: "decoder.cpp:21:36: error: use of enum 'AVLockOp' without previous declaration"
  cause: The source uses a part of FFmpeg that the installed, newer FFmpeg has removed.
  fix: Build against an older FFmpeg, take a newer release of {package}, or turn its video part off. For torchvision that is TORCHVISION_USE_FFMPEG=0.
- name: torch-missing
  sign: "No module named '?torch'?$|Unable to (?:import|pre-compile .* without) torch|Unable to pre-compile ops without torch"
  shows: "ModuleNotFoundError: No module named 'torch'"
  cause: torch is not there. pip and uv hide it from a setup.py when they build in isolation, and can't install it in the same command.
  fix: List the package in pip_packages for `provision run environment`, which builds it against the environment's own torch. By hand, install torch first, and pass --no-build-isolation.
- name: setuptools-too-new
  sign: "cannot import name 'packaging' from '?pkg_resources|module 'distutils' has no attribute 'version'"
  shows: "ImportError: cannot import name 'packaging' from 'pkg_resources'"
  cause: setuptools is newer than this torch can use.
  fix: "Install an older one: -e pip_packages='setuptools<70' (before torch 1.11, 'setuptools<59.6')."
- name: pkg-resources-removed
  kind_of: setuptools-too-new
  sign: "No module named '?pkg_resources"
  shows: "ModuleNotFoundError: No module named 'pkg_resources'"
  cause: setuptools 82 has removed pkg_resources, which {package} imports. An isolated build gets the newest setuptools, whichever is installed.
  fix: "Do both: `pip install 'setuptools<82' wheel`, and then install with --no-build-isolation. A build of ours does so by itself."
- name: numpy-distutils-and-setuptools
  sign: "No module named 'distutils\\.msvccompiler'|Compiler\\.__init__\\(\\) takes from|name 'CCompiler' is not defined"
  shows: "ModuleNotFoundError: No module named 'distutils.msvccompiler'"
  cause: The build uses numpy.distutils, which does not work with this newer setuptools.
  fix: "Install 'setuptools<60' and build with --no-build-isolation, or set SETUPTOOLS_USE_DISTUTILS=stdlib."
- name: distutils-removed
  sign: "No module named '(numpy\\.distutils|distutils)(?:\\.\\w+)?'"
  shows: "ModuleNotFoundError: No module named 'distutils'"
  cause: There is no {1}, which is gone from Python 3.12, and on Debian is a package of its own before that.
  fix: Take a newer release of {package}, or -e python_version=3.11. For plain distutils, installing setuptools is enough.
- name: setuptools-too-old
  sign: "module 'pkgutil' has no attribute 'ImpImporter'"
  shows: "AttributeError: module 'pkgutil' has no attribute 'ImpImporter'"
  cause: An old setuptools or pip runs on Python 3.12 or later, which it predates. In an isolated build, an old release such as NumPy 1.24 has asked for it.
  fix: Upgrade setuptools and pip, and loosen the pin of the package that was being built. Or use -e python_version=3.11.
- name: packaging-too-old
  sign: "canonicalize_version\\(\\) got an unexpected keyword|No module named 'packaging\\.licenses'|Cannot import `packaging\\.licenses`"
  shows: "TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'"
  cause: setuptools is newer than the installed packaging, which it uses.
  fix: "Upgrade that, with `pip install -U packaging`."
- name: metadata-too-new-for-setuptools
  sign: 'invalid pyproject\.toml config: `project\.license|`project\.license` must be valid exactly by one|Successfully (?:installed|built) UNKNOWN|missing the .build_editable. hook'
  shows: "ValueError: invalid pyproject.toml config: `project.license`."
  cause: The project's pyproject.toml is for a newer setuptools than the one that builds it.
  fix: "Upgrade with `pip install -U setuptools pip`."
- name: old-metadata
  sign: "Invalid dash-separated (?:key|options)|use_2to3 is invalid|'(?:extras|install)_requires?' must be a|has invalid metadata|Please use pip<24\\.1|InvalidVersion: Invalid version|has no attribute 'cython_sources'|AttributeError: cython_sources"
  shows: "Requested omegaconf==2.0.6 has invalid metadata: .* suffix can only be used with `==` or `!=` operators"
  cause: This old release of {package} is packaged in a way that today's pip, setuptools or Cython refuses.
  fix: "Take a newer release of it. Or install it with the tools of its time ('pip<24.1', 'setuptools<66', 'cython<3'), wheel, and --no-build-isolation."
- name: build-tool-missing
  sign: "No module named '(packaging|setuptools|wheel|yaml|typing_extensions|psutil|Cython|skbuild|pybind11|setuptools_scm|cpuinfo|hatchling)'|invalid command '(bdist_wheel)'|(Ninja) is required to load|No such file or directory: '(ninja|cmake|make|git|pkg-config)'|(CMake) must be installed|Cannot find command '(git)'|\\b(ninja|cmake|make): (?:command )?not found|unable to find a build program corresponding to \"(\\w+)"
  shows: "ModuleNotFoundError: No module named 'packaging'"
  cause: The build needs {1}, and does not find it. It is not installed, not on PATH, or hidden by an isolated build.
  fix: "Install what builds use, in the activated environment: `pip install setuptools wheel packaging ninja cmake psutil pyyaml typing_extensions`, or that tool. Then pass --no-build-isolation."
- name: editable-build-in-isolation
  sign: "No module named pip$"
  shows: "/usr/bin/python: No module named pip"
  cause: This Python has no pip. From setuptools 80, `setup.py develop` calls pip, which an isolated build does not have.
  fix: Install with `pip install --no-build-isolation -e .`, or with 'setuptools<80'. If the environment itself lacks pip, run `python -m ensurepip`.
- name: rust-missing
  sign: "can't find Rust compiler|Cargo, the Rust package manager, is not installed|could not compile `tokenizers`"
  shows: "error: can't find Rust compiler"
  cause: This release of {package} has no wheel for this Python or system, so it is compiled, which needs a Rust that suits it.
  fix: Take a newer release of it or of what pins it, or a Python that it has wheels for, by -e python_version.
- name: ninja-version-flag
  sign: "Command '\\['ninja', '--version'\\]'|(?:g\\+\\+|c\\+\\+|ld): (?:error: |cannot find )\\S+\\.o: No such file"
  shows: "g++: error: build/temp/ops.o: No such file or directory"
  rank: general
  cause: Nothing was compiled before the link. Mostly torch's cpp_extension.py was edited to call `ninja --version`, or ninja is broken.
  fix: Put `ninja -v` back, or install torch and ninja again. Then read the first error of the compiler.
- name: pip-flag-removed
  sign: 'no such option: (--global-option|--build-option|--install-option|--no-use-pep517|--config-settings)|option (--(?:cpp|cuda)_ext) not recognized'
  shows: "no such option: --global-option"
  cause: This pip does not pass {1} as those instructions expect. They are for another version of it.
  fix: '`provision run apex` passes the flags in a way that suits every pip.'
- name: not-a-project
  sign: "[Nn]either '?setup\\.py'? nor '?pyproject\\.toml"
  shows: "ERROR: Directory '.' is not installable. Neither 'setup.py' nor 'pyproject.toml' found."
  cause: pip ran in a folder that is not the checkout. In a notebook, `!cd` lasts for only its own line.
  fix: Give pip the checkout's path, or use `provision run apex`.
- name: header-missing
  sign: "fatal error: '?([\\w/.+-]+\\.(?:h|hpp|cuh|inl|hh)|\\w+(?:/\\w+)+(?=: No such))(?::|' file not found)"
  shows: "fatal error: libaio.h: No such file or directory"
  rank: general
  cause: The compiler does not find {1}. The library that it belongs to is not installed with its development files, or not on the include path.
  fix: Install that library's -dev package, or conda-forge's with -e conda_packages, or turn off the part of {package} that needs it.
- name: cmake-does-not-find-torch
  sign: 'package configuration file provided by "Torch"|fatal error: torch/(?:extension|torch|script|all|library|types)\.h:'
  shows: 'Could not find a package configuration file provided by "Torch" with any of the following names:'
  cause: The build is not given the folders of an installed torch.
  fix: Build through the project's setup.py, with torch installed. For CMake by hand, set CMAKE_PREFIX_PATH to what `python -c 'import torch; print(torch.utils.cmake_prefix_path)'` prints.
- name: dependency-missing
  sign: 'Could NOT find (\w+)|Could not find a package configuration file provided by "(\w+)"|Could not find (\w+)_LIBRARY using|Package (\S+) was not found in the pkg-config|(async_io) requires the dev|Unable to pre-compile (\w+)'
  shows: "CMake Error: Could NOT find OpenMP (missing: OpenMP_C_FOUND)"
  rank: general
  cause: The build needs {1}, and does not find it or what it rests on.
  fix: Install it with its development files, and name its folder in CMAKE_PREFIX_PATH, or turn off the part that needs it.
- name: cxx-abi-mixed
  sign: "undefined reference to .*(?:std::__cxx11|\\[abi:cxx11\\]|(?:at|c10|torch)::.*std::string)"
  unless: 'compiler_compat/ld: warning: \S+ needed by \S+ not found'
  shows: "undefined reference to `c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char>)'"
  cause: The code and a library that it links to were compiled with different C++ ABIs, or by different versions of g++.
  fix: Compile all of it with one compiler, and with the -D_GLIBCXX_USE_CXX11_ABI that torch.compiled_with_cxx11_abi() gives.
- name: linked-to-newer-system
  sign: "undefined reference to .*@+((?:GLIBCXX|CXXABI|GLIBC)_[\\w.]+)"
  unless: 'compiler_compat/ld: warning: \S+ needed by \S+ not found'
  shows: "libcublas.so: undefined reference to `log2f@GLIBC_2.27'"
  cause: A library needs {1}, and the linker is given an older libstdc++ or glibc, as when conda's and the system's are mixed.
  fix: Take compiler and libraries from one place, the system or conda. With conda's compiler, install a newer libstdcxx-ng and sysroot_linux-64.

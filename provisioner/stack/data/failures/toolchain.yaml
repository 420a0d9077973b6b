# The toolkit and the compiler
- name: nvcc-mismatch-apex
  sign: 'being compiled with a version of Cuda that does not match(?:.*compiled with Cuda (\d+\.\d+))?'
  shows: "RuntimeError: Cuda extensions are being compiled with a version of Cuda that does not match the version used to compile Pytorch binaries.  Pytorch binaries were compiled with Cuda 12.4."
  rank: warning
  cause: nvcc is not of the CUDA {1} that torch was built for, and apex insists on the same minor version.
  fix: '`provision run apex` with -e cuda_toolkit=auto gets nvcc {1}. Or choose another torch with -e cuda_version.'
  weigh: toolkit
- name: nvcc-mismatch-deepspeed
  kind_of: nvcc-mismatch-torch
  sign: 'Installed CUDA version ([\d.]+) does not match the version torch(?: was compiled with ([\d.]*\d))?'
  shows: "DeepSpeed Op Builder: Installed CUDA version 12.2 does not match the version torch was compiled with 11.7"
  cause: DeepSpeed compiles its ops with nvcc {1}, and torch is built for CUDA {2|of another version}.
  fix: "`provision run environment -e no_binary=deepspeed` builds them ahead, with an nvcc that matches torch. By hand, point CUDA_HOME at such a toolkit."
  weigh: toolkit
- name: nvcc-mismatch-torch
  sign: 'The detected CUDA version \((?:([\d.]+)|%s)\) mismatches'
  shows: The detected CUDA version (13.0) mismatches the version that was used to compile PyTorch (12.8).
  cause: nvcc {1} is of another CUDA than the torch of this build. In an isolated build that is PyPI's newest torch, and not yours.
  fix: Run with -e cuda_toolkit=auto, which gets the nvcc that matches torch. By hand, point CUDA_HOME at that toolkit, and pass --no-build-isolation.
  weigh: toolkit
- name: cuda-versions-differ
  kind_of: nvcc-mismatch-torch
  sign: '(?i)\b(?:cuda|nvcc)\b.{0,40}(?:does not match|mismatch|differs from|is different from).{0,50}torch'
  shows: "CUDA version found (12.4) does not match the version required by PyTorch (12.6)."
  rank: general
  cause: The nvcc that was found is of another CUDA than torch is built for.
  fix: Run with -e cuda_toolkit=auto, which gets the nvcc that matches torch. By hand, point CUDA_HOME at that toolkit; with conda, pin cuda-version and cuda-nvcc to it.
  weigh: toolkit
- name: cuda-home-is-a-list
  kind_of: no-toolkit
  sign: "(?:No such file or directory|not found|does not exist): '?((?:/[^:' ]*)?:[^' ]*)/bin/nvcc|: ((?:/[^:' ]*)?:[^' ]*)/bin/nvcc: (?:not found|No such file)"
  shows: "FileNotFoundError: [Errno 2] No such file or directory: ':/usr/local/cuda/bin/nvcc'"
  cause: CUDA_HOME is "{1}", written like a PATH, but it must be one folder.
  fix: Set it to the toolkit's folder alone, as in `export CUDA_HOME=/usr/local/cuda`.
  weigh: toolkit
- name: cuda-home-is-wrong
  kind_of: no-toolkit
  sign: "No such file or directory: '(\\S*/(?:bin|nvcc|lib64|lib|include))/*/bin/nvcc'|(?:Not a directory): '(\\S*)/bin/nvcc'"
  shows: "FileNotFoundError: [Errno 2] No such file or directory: '/usr/local/cuda/bin/bin/nvcc'"
  cause: CUDA_HOME is {1}, which is within the toolkit, and not its top folder.
  fix: Set it to the folder that has bin/nvcc, as in `export CUDA_HOME=/usr/local/cuda`.
  weigh: toolkit
- name: no-toolkit
  sign: "CUDA_HOME (?:environment variable is not set|does not exist|is not set|not found)|was requested, but nvcc was not found|nvcc: (?:command |No such file|not found)|No such file or directory: '(?:[^']*/)?nvcc'|name 'bare_metal_version' is not defined|No CMAKE_CUDA_COMPILER could be found|(?:Could not|Failed to|Cannot) find `?nvcc|CUDA_TOOLKIT_ROOT_DIR not found|Could NOT find CUDA(?:Toolkit)? \\(missing|(?:execute|command) '[^']*nvcc'(?: failed)?: No such file|nvcc binary could not be located|No CUDA toolkit found"
  shows: "OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root."
  unless: '__version__ = [\d.]+\+cpu'
  cause: There is no nvcc where the build looks for it. No toolkit is installed, since the driver and torch's wheels bring none, or CUDA_HOME and PATH do not lead to it.
  fix: Run with -e cuda_toolkit=auto, which installs the toolkit that matches torch. By hand, set CUDA_HOME to one folder that has bin/nvcc, and put that bin on PATH.
  weigh: toolkit
- name: nvcc-not-found
  kind_of: no-toolkit
  sign: was requested, but nvcc was not found
  shows: "UserWarning: flash_attn was requested, but nvcc was not found."
  rank: warning
  cause: There is no nvcc where torch looks for it. The driver and torch's wheels bring none.
  fix: Run with -e cuda_toolkit=auto, which installs the toolkit that matches torch. By hand, set CUDA_HOME to one folder that has bin/nvcc.
  weigh: toolkit
- name: cuda-home-is-none
  kind_of: torch-has-no-cuda
  sign: "unsupported operand type\\(s\\) for \\+: 'NoneType' and 'str'|expected str, bytes or os.PathLike object, not NoneType"
  also: 'nvcc|CUDA_HOME|cuda_dir|bare_metal'
  shows: "raw_output = subprocess.check_output([cuda_dir + \"/bin/nvcc\", \"-V\"])\nTypeError: unsupported operand type(s) for +: 'NoneType' and 'str'"
  cause: torch found no toolkit, so CUDA_HOME is None. With a CPU-only torch it always is.
  fix: Run with -e cuda_toolkit=auto, which installs the toolkit that matches torch. If torch is CPU-only, add -e cuda_version=VERSION.
  weigh: toolkit
- name: toolkit-too-old-for-source
  sign: '(?:only supported on|requires?|needs?|must be at least) CUDA (?:Toolkit )?(?:version )?(?:>= ?)?(\d+(?:\.\d+)?)(?:\+| and above| or (?:above|higher|newer|later|greater))|CUDA (\d+(?:\.\d+)?)(?:\+| or (?:above|higher|newer|later|greater)) is required'
  shows: "RuntimeError: FlashAttention is only supported on CUDA 11.7 and above."
  cause: The source needs CUDA {1} or later, and the nvcc that it found is older. That is often the system's /usr/bin/nvcc.
  fix: Take a torch for such a CUDA, with -e cuda_toolkit=auto for its nvcc. By hand, point CUDA_HOME and PATH at a newer toolkit.
  weigh: toolkit
- name: compiler-too-new
  sign: 'unsupported GNU version! gcc (?:versions later than (\d+)|[\d.]+ and up)|unsupported clang version'
  shows: "#error -- unsupported GNU version! gcc versions later than 12 are not supported!"
  cause: The compiler is newer than this nvcc accepts, which is g++ {1} at most.
  fix: Run with -e compiler=conda, or name an older one with -e compiler=PATH. By hand, set CC and CXX to it.
  weigh: compiler
- name: compiler-too-new-for-torch
  sign: is greater than the maximum required version by CUDA|must be less than .* by CUDA|is less than the minimum required version by CUDA
  shows: "RuntimeError: The current installed version of g++ (13.2) is greater than the maximum required version by CUDA 12.1."
  cause: The compiler is outside the range that torch's own table allows for this CUDA, which may be narrower than nvcc's.
  fix: Run with -e compiler=conda, which takes one in that range. By hand, set CC and CXX to such a one.
  weigh: compiler
- name: compiler-too-old
  sign: "too old version of GCC|compiler does not support required functions|SUPPORT_GLIBCXX_USE_C99 (?:- )?Failed|unrecognized command.line option ['‘\"]-std=(?:c|gnu)\\+\\+|requires GCC [\\d.]+ or|GCC[ -][\\d.]+ or newer is required|(?:fatal error: (?:filesystem|optional|variant|string_view|span|charconv): No such file)|g\\+\\+ .* is too old|Value 'c\\+\\+\\d+' is not defined for option 'std'"
  shows: "g++: error: unrecognized command line option '-std=c++17'"
  cause: The compiler, or nvcc, is older than the C++ of this source and of torch's headers.
  fix: Run with -e compiler=conda and -e cuda_toolkit=auto. By hand, set CC and CXX to a newer g++, and put it first on PATH for nvcc.
  weigh: compiler
- name: standard-too-old
  kind_of: compiler-too-old
  sign: 'C\+\+(\d+) or later compatible compiler is required|You need C\+\+(\d+) to compile|(?:requires|needs) (?:at least )?C\+\+ ?(\d+)'
  shows: "#error C++17 or later compatible compiler is required to use PyTorch."
  cause: The headers need C++{1}, and the project names an older -std, or the compiler is too old for it.
  fix: A build of ours replaces the project's -std, and picks the compiler; {rebuild} makes one. By hand, take a newer release, or change -std to c++{1} in setup.py.
  weigh: compiler
- name: no-compiler
  sign: "\\b(?:g\\+\\+|gcc|c\\+\\+|cc)(?:: command|:)? not found|(?:command|execute) '[^']*(?:gcc|g\\+\\+|cc|c\\+\\+)'(?: failed)?: No such file|No such file or directory: '(?:[^']*[/-])?(?:gcc|g\\+\\+|c\\+\\+|cc)'|(?:cannot execute|error trying to exec) ['‘]cc1(?:plus)?|No CMAKE_C(?:XX)?_COMPILER could be found|'which', '\\S*\\+\\+'\\]' returned|Failed to find C compiler|No working C\\+\\+ compiler found|gcc: No such file|Unknown compiler\\(s\\)"
  shows: "RuntimeError: Failed to find C compiler. Please specify via CC environment variable."
  cause: There is no C and C++ compiler, or gcc has no g++ of its own version. Triton and torch.compile need one at run time too.
  fix: Run with -e compiler=conda, which needs no root. By hand, install build-essential, or conda-forge's gxx.
  weigh: compiler
  local: true
- name: glibc-too-new-for-nvcc
  sign: 'identifier "_Float(?:32|64|128)x?" is undefined|exception specification is incompatible with that of previous function "(?:cospi|sinpi|rsqrt)|identifier "__(?:Float(?:32|64)x\d_t|SV\w+_t)" is undefined|bits/floatn\.h.*error'
  shows: 'bits/mathcalls.h(79): error: exception specification is incompatible with that of previous function "cospi"'
  cause: The system's C headers, of its glibc, are newer than this nvcc understands.
  fix: Run with -e compiler=conda, which brings older headers of its own. Or take a newer toolkit.
  weigh: compiler
- name: libstdcxx-too-new-for-nvcc
  sign: 'parameter packs not expanded with|/include/c\+\+/\S+\(\d+\): error|intrin\.h\(\d+\): error: (?:identifier "__builtin_ia32|argument of type)'
  shows: "/usr/include/c++/11/bits/std_function.h:435:145: error: parameter packs not expanded with '...':"
  cause: This nvcc can't parse the headers of this g++, which is newer than it. nvcc before 11.6.2 fails so with g++ 11.
  fix: Run with -e compiler=conda, which takes an older g++. Or take a newer toolkit, with its torch.
  weigh: compiler
- name: nvcc-misparses-pybind11
  sign: 'pybind11/(?:\S*/)?cast\.h:\d+:\d+: error: expected (?:template-name|identifier|primary-expression)'
  shows: "pybind11/cast.h:45:120: error: expected template-name before '<' token"
  cause: With g++ 12 or later, nvcc up to 12.3 or so garbles a line of this older pybind11.
  fix: Name g++ 11 with -e compiler=PATH, or take a newer toolkit, or a torch or project with pybind11 2.12 or later.
  weigh: compiler
- name: assembler-too-old
  sign: "Error: (?:no such instruction|unknown mnemonic|unknown architectural extension|selected processor does not support|unsupported instruction|unknown \\.loc sub-directive)|as: unrecognized option|unable to initialize decompress status|unknown type \\[0x13\\] section"
  shows: "/tmp/cc1.s:155: Error: no such instruction: `vminph %zmm13,%zmm1,%zmm13'"
  cause: binutils, the assembler and the linker, is older than the compiler or the system's libraries, and does not know what they hold.
  fix: Run with -e compiler=conda, which brings its own binutils. By hand, install a newer binutils.
  local: true
- name: condas-linker
  sign: "compiler_compat/ld: .*(?:undefined reference|cannot find /|not found \\(try|file format not recognized|unrecognized option)"
  shows: "env/compiler_compat/ld: /usr/local/cuda/lib64/libcufile.so: undefined reference to `dlopen'"
  rank: general
  cause: conda's Python makes the build use its own linker, in compiler_compat, which does not find the system's libraries.
  fix: Run with -e compiler=conda, so that compiler and linker agree. By hand, rename compiler_compat/ld, or install conda-forge's gxx.
- name: architecture-unknown-to-nvcc
  sign: "(?:nvcc fatal *: +)?Unsupported gpu architecture '(\\w+\\+?\\w*)'|nvcc fatal *: Value '(\\w+)' is not defined for option 'gpu-"
  shows: "nvcc fatal   : Unsupported gpu architecture 'compute_120'"
  cause: "This nvcc does not compile for {1}: {architecture}."
  fix: Run with -e arch_list=auto, -e cuda_version=auto and -e cuda_toolkit=auto. By hand, use a toolkit that knows it, or leave it out of TORCH_CUDA_ARCH_LIST.
  weigh: toolkit
- name: architecture-unknown-to-torch
  sign: 'Unknown CUDA arch \(([^)]+)\)|Unknown CUDA Architecture Name (\S+)'
  shows: "ValueError: Unknown CUDA arch (10.1) or GPU not supported"
  cause: "This torch does not know the architecture {1}: {torch_architecture}."
  fix: Run with -e arch_list=auto. By hand, set TORCH_CUDA_ARCH_LIST to your GPUs' own, without {1}. If that is your GPU's, take a newer torch, or name the newest that this one knows, with +PTX after it.
  weigh: gpu
- name: no-architectures
  sign: "arch_list\\[-1\\] \\+= ['\"]\\+PTX|in _get_cuda_arch_flags\\s*$|No (?:GPUs found|target compute capabilities)|Unknown compute capability\\. Specify|CUDA_ARCHITECTURES is empty|CMAKE_CUDA_ARCHITECTURES must be non-empty"
  unless: Unknown CUDA arch
  shows: "    arch_list[-1] += '+PTX'\nIndexError: list index out of range"
  cause: No GPU is visible and no architecture was named, so the build has none to compile for.
  fix: Run with -e arch_list=8.0, or whichever your GPUs have. By hand, set TORCH_CUDA_ARCH_LIST, or the project's own variable for it.
  weigh: gpu
- name: architecture-too-old-for-source
  sign: "requires \\.target sm_\\d+|not supported on \\.target|has no member \"(?:labeled_partition|reduce|memcpy_async)\"|no instance of overloaded function \"atomic(?:Add|CAS)\"|identifier \"(?:__dp4a|__h(?:fma|add|mul|sub|div)2?|__match_any_sync|__nanosleep|__reduce_\\w+_sync|__bfloat162bfloat162|atomicAdd_block)\" is undefined|only supported for sm_\\d+ and up|name followed by \"::\" must be a class.*wmma|uses too much shared data"
  shows: "ptxas k.ptx, line 9; error   : Feature '.bf16' requires .target sm_80 or higher"
  cause: The source uses something that one of the architectures it is compiled for does not have, mostly an old one.
  fix: Compile only for your GPUs, with -e arch_list=auto, or by hand with TORCH_CUDA_ARCH_LIST. If your GPU is that architecture, take a release that still supports it.
  weigh: gpu
- name: too-many-architectures
  sign: 'relocation truncated to fit|relocation R_\w+ out of range|PC-relative offset overflow|failed to convert GOTPCREL'
  shows: "relocation truncated to fit: R_X86_64_PC32 against symbol"
  cause: The library has passed the linker's 2 GB, with code for too many architectures, or with debug information.
  fix: Compile only for your GPUs, with -e arch_list=auto, or by hand with TORCH_CUDA_ARCH_LIST.
  weigh: gpu
- name: toolkit-under-two-paths
  sign: Found two conflicting CUDA installs
  also: 'V(\d[\d.]*) in \S+ and V\1 in'
  shows: "Found two conflicting CUDA installs:\nV12.0.76 in '/opt/cuda/include' and\nV12.0.76 in '/opt/cuda/nvidia/include'"
  cause: CMake reaches the headers by two paths, as through a link, and PyTorch's check compares them as text. Both versions are that of nvcc, {1}, so the paths may also be of two toolkits.
  fix: Give one toolkit's real path in CUDA_HOME, CUDAToolkit_ROOT and CUDACXX, and build in a clean folder. For conda's, also set CUDA_INC_PATH to its folder in targets/.
- name: two-toolkits
  sign: Found two conflicting CUDA (?:installs|versions)
  shows: "Found two conflicting CUDA installs:\nV12.0.76 in '/usr/local/cuda/include' and\nV11.5.119 in '/usr/include'"
  cause: CMake found one toolkit's nvcc and another's headers, or one toolkit by two paths.
  fix: Name one toolkit by its real path in CUDA_HOME, CUDAToolkit_ROOT and CUDACXX, put it first on PATH, and build in a clean folder.
  weigh: toolkit
- name: nvcc-too-old-for-the-language
  sign: '\(\d+\): error: (?:call to consteval function|a literal operator template must have)'
  shows: 'common.h(41): error: call to consteval function "std::source_location::current" did not produce a valid constant expression'
  cause: The source uses parts of C++20 that this nvcc does not handle yet.
  fix: Take a later toolkit of the same major version, 12.4 or newer, with -e cuda_toolkit=PATH, or a torch for one with -e cuda_version.
- name: nvcc-too-old-for-flags
  sign: "nvcc fatal *: Unknown option '(-*(?:generate-dependencies-with-compile|threads|t|split-compile|extended-lambda|compress-mode|static-global-template-stub|forward-unknown)[\\w=-]*)'"
  shows: "nvcc fatal   : Unknown option '-generate-dependencies-with-compile'"
  cause: The nvcc that ran is too old for the option {1}, and so for this torch or source. That is often the system's /usr/bin/nvcc.
  fix: Run with -e cuda_toolkit=auto. By hand, point CUDA_HOME and PATH at a toolkit of torch's version.
  weigh: toolkit
- name: nvcc-has-no-host-compiler
  sign: "Failed to preprocess host compiler properties|Host compiler targets unsupported OS|nvcc fatal *: redefinition of argument 'compiler-bindir'"
  shows: "nvcc fatal   : Failed to preprocess host compiler properties."
  rank: general
  cause: nvcc can't run the C++ compiler that CC or -ccbin names, or is given two.
  fix: Run with -e compiler=conda. By hand, set CC and CXX to an installed gcc and g++ of one version, and unset NVCC_PREPEND_FLAGS.
  weigh: compiler
- name: toolkit-mixed
  sign: "Unsupported \\.version [\\d.]+; current version|CUDA compiler and CUDA toolkit headers are incompatible|FindCUDA says CUDA version is|macro \"__cudaLaunch\" (?:passed|requires)|CUB.* is not compatible with this release of Thrust|version of CUB in your include path"
  shows: "ptxas k.ptx, line 9; fatal   : Unsupported .version 8.7; current version is '8.4'"
  cause: Parts of two toolkits are mixed, such as one's nvcc with another's ptxas, headers or CUB.
  fix: Run with -e cuda_toolkit=conda, which is of one version throughout, and with no CUB_HOME. By hand, leave only one toolkit in PATH, CPATH, CUDA_HOME and CUB_HOME.
  weigh: toolkit
- name: toolkit-incomplete
  sign: "(cicc|ptxas|cudafe\\+\\+|fatbinary|nvlink): (?:command )?not found|(libdevice)\\S* (?:library )?(?:file )?not found"
  shows: "sh: 1: cicc: not found"
  cause: nvcc does not find {1}. It was linked or copied out of its toolkit, or the toolkit is only partly installed.
  fix: Run with -e cuda_toolkit=conda. By hand, call nvcc by its own path in a whole toolkit.
  weigh: toolkit
- name: cuda-header-missing
  sign: "fatal error: '?((?:cuda|cublas|cusparse|cusolver|curand|cufile|cufft|cupti|nvrtc|nvml|nvtx3/|nvToolsExt|nv/|thrust/|cub/|crt/|cooperative_groups)[\\w/.]*)(?::|' file not found)"
  shows: "fatal error: cusparse.h: No such file or directory"
  cause: The toolkit lacks {1}, or keeps it where the compiler does not look, as conda's does in targets/.
  fix: Run with -e cuda_toolkit=conda, which installs the libraries' headers too. By hand, install the toolkit's development packages at nvcc's version, and add their folder to CPATH.
  weigh: toolkit
- name: cudnn-missing
  sign: 'fatal error: (cudnn(?!_frontend)\w*\.h):|Could (?:not|NOT) find (?i:(cudnn))|cannot find -l(cudnn)|(?i:(cudnn))_\w+-NOTFOUND|cannot find the (cuDNN) libraries'
  shows: "fatal error: cudnn.h: No such file or directory"
  cause: The build does not find cuDNN's development files ({1}). A torch that runs cuDNN need not have them where a build looks.
  fix: Run with -e cudnn=conda, or name it with -e cudnn=PATH. By hand, install it, set CUDNN_PATH to it, and add its include folder to CPATH.
- name: nccl-missing
  sign: 'fatal error: nccl\w*\.h:|Could NOT find NCCL|cannot find -lnccl'
  shows: "fatal error: nccl.h: No such file or directory"
  cause: The build does not find NCCL's development files.
  fix: Take torch 2.0 or later from pip, whose wheels bring them in nvidia/nccl, and add its include folder to CPATH. Or leave out the extensions that need NCCL.
- name: python-header-missing
  sign: 'fatal error: (?:Python|pyconfig)\.h:|Could NOT find Python\w* \(missing: .*(?:INCLUDE|Development)'
  shows: "fatal error: Python.h: No such file or directory"
  cause: This Python was installed without its headers. Triton needs them at run time too.
  fix: Install the system's python3-dev (python3-devel on RHEL) for this version, or use a conda environment.
  local: true
- name: driver-library-not-linkable
  kind_of: library-missing
  sign: 'cannot find -lcuda\b|libcuda\.so cannot found|cannot find -lnvidia-ml'
  shows: "/usr/bin/ld: cannot find -lcuda: No such file or directory"
  cause: The linker needs the unversioned libcuda.so, and has at most the driver's libcuda.so.1 on its path.
  fix: Add the toolkit's lib64/stubs to LIBRARY_PATH, never to LD_LIBRARY_PATH. Or link libcuda.so to libcuda.so.1, and run ldconfig.
- name: library-missing
  sign: 'cannot find -l([\w+.-]*\w)'
  shows: "/usr/bin/ld: cannot find -lcurand"
  cause: The linker found no lib{1}.so.
  fix: Install its development package, or add its folder to LIBRARY_PATH. For one of CUDA's, -e cuda_toolkit=conda has a whole toolkit; conda keeps them in lib, and not lib64.
- name: cmake-too-new
  sign: Compatibility with CMake < 3\.5 has been removed
  shows: Compatibility with CMake < 3.5 has been removed from CMake.
  cause: CMake 4 rejects the old projects that this source bundles.
  fix: "Use CMake 3, with -e pip_packages='cmake<4', or set CMAKE_POLICY_VERSION_MINIMUM=3.5."
- name: cmake-too-old
  sign: 'CMake (\S+) or higher is required|no cmake or cmake3 with version >= (\S+) found'
  shows: CMake 3.27 or higher is required.  You are running version 3.22.1
  cause: The source needs CMake {1}, and the one that it found is older.
  fix: "Run with -e pip_packages='cmake>={1}', and see that no older cmake or cmake3 comes before it on PATH."
- name: cmake-breaks-cuda-rules
  sign: '^\s*(CMAKE_CUDA_\w*COMPIL\w+)\s*$'
  also: 'required internal CMake variable not set'
  shows: "CMake Error: Error required internal CMake variable not set, cmake may not be built correctly.\nMissing variable is:\nCMAKE_CUDA_COMPILE_WHOLE_COMPILATION"
  cause: This CMake has no rule {1} for CUDA. The build folder was configured by another CMake, or this one is too new for the source, as 3.23 is for PyTorch 1.11.
  fix: "Remove the build folder, and use a CMake of the source's time, as with -e pip_packages='cmake<3.23'."
- name: cmake-cache-is-stale
  sign: 'CMakeCache\.txt.* is different than|Does not match the generator used previously|does not match the source .* used to generate cache'
  shows: "CMake Error: The current CMakeCache.txt directory /a is different than the directory /b where CMakeCache.txt was created."
  cause: The build folder was configured earlier, elsewhere or in another way.
  fix: Remove the project's build folder, and build again.
- name: cuda-compiler-does-not-work
  sign: 'Failed to detect a default CUDA architecture|CUDA compiler identification is unknown|Compiling the CUDA compiler identification source file|CMake Error at \S*CMakeTestCUDACompiler'
  shows: Failed to detect a default CUDA architecture.
  rank: general
  cause: CMake found no nvcc, or one that can't compile with this g++.
  fix: Run with -e cuda_toolkit=auto and -e compiler=conda. By hand, set CUDACXX to nvcc's path, and CUDAHOSTCXX to a g++ that it accepts.
  weigh: toolkit
- name: compiler-crashed
  sign: "internal compiler error(?!: Killed)|died due to signal 11|Segmentation fault.*(?:cicc|ptxas)|Internal Compiler Error"
  rank: general
  shows: "internal compiler error: Segmentation fault"
  cause: The compiler itself crashed. In the same file each time, it is a bug of this version. Otherwise memory, or the disk under TMPDIR, is short.
  fix: Take another version, with -e compiler=conda, or for nvcc another CUDA. Try -e max_jobs=1 too.
  weigh: compiler
- name: nvcc-crashed
  kind_of: compiler-crashed
  sign: '^\s*Segmentation fault(?: \(core dumped\))?\s*$'
  also: 'FAILED: (?:\[code=\d+\] )?\S+ \S*nvcc '
  rank: general
  shows: "FAILED: build/ops.o\n/usr/local/cuda/bin/nvcc -c ops.cu\nSegmentation fault (core dumped)"
  cause: A part of nvcc crashed. In the same file each time, it is a bug of this version. Otherwise memory is short.
  fix: Take another version, with -e cuda_version. If it is another file each time, compile fewer at once.
  weigh: toolkit

- failure: gpu-too-new-for-torch
  given: &new-gpu venv $TORCH_CU124; pretend_gpu 12 0
  fails: python -c 'import gpu, torch; torch.cuda._check_cubins()'
  fixes:
    "`provision doctor pytorch -e env_name=new`": &doctors-pick |
      provision doctor pytorch -e env_name=new -e torch_version=2.9.1
      grep -E 'cuda +12.8' said; rm -r env; venv $TORCH_CU128
- failure: nvrtc-too-old
  given: *new-gpu
  fails: |
    python - <<'E'
    import ctypes, sys, nvidia.cuda_nvrtc as own
    nvrtc, program, log = ctypes.CDLL(f"{list(own.__path__)[0]}/lib/libnvrtc.so.12"), ctypes.c_void_p(), ctypes.create_string_buffer(999)
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), b"", b"a.cu", 0, None, None)
    status = nvrtc.nvrtcCompileProgram(program, 1, (ctypes.c_char_p * 1)(b"--gpu-architecture=sm_120"))
    nvrtc.nvrtcGetProgramLog(program, log)
    sys.exit(log.value.decode() if status else 0)
    E
  fixes:
    "`provision doctor pytorch -e env_name=new`": *doctors-pick
    -e cuda_version: |
      rm ../bin/nvidia-smi
      provision run pytorch -e cuda_version=12.8 -e torch_version=2.9.1
- failure: ptxas-too-old
  given: |
    put a.py 'import triton, triton.language as tl' 'from triton.backends.compiler import GPUTarget' '@triton.jit' \
      'def fill(x): tl.store(x, 1.0)' 'triton.compile(triton.compiler.ASTSource(fill, {"x": "*fp32"}), GPUTarget("cuda", 121, 32))'
  fails: $TORCH_CU128 a.py
  fixes:
    set TRITON_PTXAS_PATH, and for Blackwell TRITON_PTXAS_BLACKWELL_PATH: >-
      export TRITON_PTXAS_PATH=$KIT130/bin/ptxas TRITON_PTXAS_BLACKWELL_PATH=$KIT130/bin/ptxas
- failure: nccl-interface
  given: export NCCL_SOCKET_IFNAME=gone0 NCCL_DEBUG=WARN
  fails: $TORCH_CU124 -c 'import torch.cuda.nccl; torch.cuda.nccl.unique_id()'
  fixes:
    NCCL_SOCKET_IFNAME and GLOO_SOCKET_IFNAME: export NCCL_SOCKET_IFNAME=lo GLOO_SOCKET_IFNAME=lo
- failure: first-use-build-failed
  given: |
    venv $TORCH_CU124; project; publish $WEB
    wheel labops 1 labops/__init__.py 'import ctypes, os; ctypes.CDLL(os.path.expanduser("~/.cache/torch_extensions/py312/_C/_C.so"))'
    pip install -q --only-binary :all: labops; rm web/labops/*.whl
  fails: loads
  fixes:
    "{rebuild}": "{rebuild}"
- failure: no-code-for-gpu
  host: gpu
  given: |
    venv $TORCH_HERE; project; export TORCH_CUDA_ARCH_LIST=7.5
    code '#include <c10/util/Exception.h>' 'void uses_torch(bool is_so) { TORCH_CHECK(is_so); }'
    put labops/k.cu '__global__ void kernel() {}' \
      'extern "C" const char *launch() { kernel<<<1, 1>>>(); auto error = cudaGetLastError(); return error ? cudaGetErrorString(error) : 0; }'
    build
  fails: |
    python -P -c 'import ctypes, sys, labops; launch = ctypes.CDLL(labops._C.__file__).launch; launch.restype = ctypes.c_char_p; sys.exit(launch())'
  fixes:
    by hand with TORCH_CUDA_ARCH_LIST: |
      export TORCH_CUDA_ARCH_LIST=$(nvidia-smi -i 0 --query-gpu=compute_cap --format=csv,noheader); build --force-reinstall
    -e arch_list=auto ... `provision doctor verify`: |
      provision doctor verify
      cat said; grep -q 'code for 7.5' said
      provision run extension -e arch_list=auto
- failure: cuda-library-fails
  host: gpu
  given: |
    venv $TORCH_HERE; for part in engines_precompiled engines_runtime_compiled heuristic; do library old/libcudnn_$part.so.9 libcudnn_$part.so.9 ANY; done
    export LD_LIBRARY_PATH=~/old:$LD_LIBRARY_PATH
  fails: python -c 'import torch; torch.nn.Conv2d(8, 8, 3).cuda()(torch.ones(1, 8, 9, 9).cuda())'
  fixes:
    "`unset LD_LIBRARY_PATH` ... `provision doctor verify`": |
      provision doctor verify
      unset LD_LIBRARY_PATH

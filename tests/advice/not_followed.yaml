# Commands and flags of fixes that no case follows, under the reason. Each is as test_every_fix.py finds it in its fix.
It needs a kernel or firmware of the host's own, which a sandbox lacks:
  compiler-check-of-the-driver: [CC, IGNORE_CC_MISMATCH]
  driver-not-loaded: ["`sudo modprobe nvidia`"]
  module-by-another-compiler: ["`cc`", "`gcc`", "`sudo dkms autoinstall`"]
  module-does-not-load: ["`mokutil --sb-state`", "`provision run onboard`"]
  module-not-built: ["`sudo dkms autoinstall`"]
  secure-boot: ["`provision run onboard`"]
It changes the driver or its settings on a machine with a GPU:
  gpu-is-busy: ["`sudo nvidia-smi -c DEFAULT`"]
  uvm-not-loaded: ["`sudo nvidia-modprobe -u -c 0`", "`sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm`"]
It needs an older driver, a faulty GPU, InfiniBand, or several hosts with GPUs:
  cufft-too-old: [-e cuda_version, "`unset LD_LIBRARY_PATH`"]
  driver-too-old: [-e cuda_version]
  gpu-fell-off: ["`provision run verify -e acceptance=true`"]
  locked-memory-limit: ["`ulimit -l`"]
  nccl-interface: ["`provision run verify -e acceptance=true`"]
  triton-too-new-for-driver: [TRITON_PTXAS_PATH]
It needs Docker's engine:
  container-lost-gpus: ["`nvidia-ctk system create-dev-char-symlinks --create-all`"]
  container-toolkit-missing: ["`sudo nvidia-ctk runtime configure --runtime=docker`"]
  no-driver: [--gpus]
  shared-memory-too-small: [--ipc, --shm-size]
It needs a file from Anaconda, NVIDIA or GitHub, which tests do not reach:
  anaconda-terms: [-e accept_anaconda_terms, "`conda tos accept`"]
  ffmpeg-too-new: [TORCHVISION_USE_FFMPEG]
  installer-finds-driver-in-use: ["`provision run onboard`", "`sudo systemctl isolate multi-user.target`"]
  installer-finds-packaged-driver: [--toolkit]
  installer-needs-newer-glibc: ["`provision run conda`"]
  nvidias-library-needs-newer-glibc: ["`provision run pytorch`"]
It is no command:
  conda-package-not-found: ["`pytorch`"]
  header-missing: [-dev]
It needs a cgroup that limits memory:
  pip-out-of-memory: [TMPDIR]
  solver-out-of-memory: ["`provision run environment`"]
It needs a GPU and a package index on one machine:
  only-the-meta-package: [--no-build-isolation, -e pip_packages]

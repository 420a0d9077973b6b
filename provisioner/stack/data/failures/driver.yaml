# The driver
- name: driver-library-mismatch
  sign: 'Driver/library version mismatch|NVML_ERROR_LIB_RM_VERSION_MISMATCH|NVMLError_LibRmVersionMismatch|NVRM: API mismatch|driver/library version mismatch'
  shows: "Failed to initialize NVML: Driver/library version mismatch"
  cause: The driver's libraries are of another version than its loaded kernel module, mostly after an upgrade.
  fix: In a container, remove the driver's packages from the image, which must use the host's. On a host, reboot. If it stays, two installs are mixed or an upgrade is half done; finish it, or remove both and install one with `provision run onboard -e allow_driver_change=true`.
  weigh: driver
  local: true
- name: driver-combination
  sign: 'Error 803|unsupported display driver / cuda driver combination'
  shows: "UserWarning: CUDA initialization: Error 803: system has unsupported display driver / cuda driver combination"
  rank: warning
  cause: The libcuda that was loaded is not of the kernel module's version. The driver was upgraded, or a cuda-compat folder or a container's copy comes first.
  fix: Take any compat folder off LD_LIBRARY_PATH and out of ld.so.conf.d. After an upgrade, reboot.
  weigh: driver
  local: true
- name: forward-compatibility-refused
  sign: 'Error 804|forward compatibility was attempted'
  shows: "UserWarning: CUDA initialization: Error 804: forward compatibility was attempted on non supported HW"
  rank: warning
  cause: A libcuda that is newer than the kernel module was loaded, from cuda-compat or after an upgrade. Only data-centre GPUs allow that.
  fix: After an upgrade, reboot. Otherwise remove cuda-compat from the image or the loader's path, or update the host's driver to that CUDA.
  weigh: driver
  local: true
- name: driver-is-a-stub
  sign: 'Error 34\b|CUDA driver is a stub library|CUDA_ERROR_STUB_LIBRARY|running with a stub version'
  shows: "UserWarning: CUDA initialization: Error 34: CUDA driver is a stub library"
  rank: warning
  cause: The toolkit's stub of libcuda, which is only for linking, was loaded in place of the driver's.
  fix: Take the stubs folder off LD_LIBRARY_PATH and out of ld.so.conf.d. In a container, also see that it was started with its GPUs.
  weigh: libraries
  local: true
- name: fabric-manager-mismatch
  kind_of: fabric-manager
  sign: 'fabric manager NVIDIA GPU driver interface version (\S+) don.t match with driver version ([\d.]*\d)'
  shows: "fabric manager NVIDIA GPU driver interface version 525.85.12 don't match with driver version 530.41.03."
  cause: Fabric Manager {1} does not start beside driver {2}. The two must be of exactly one version.
  fix: Install Fabric Manager {2}, or if there is none, a data-centre driver that has one. `provision run onboard -e allow_driver_change=true` installs and holds such a pair.
- name: fabric-manager
  sign: 'Error 802|system not yet initialized|CUDA_ERROR_SYSTEM_NOT_READY|fabric manager NVIDIA GPU driver interface version .* don.t match'
  shows: "RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized"
  rank: warning
  cause: This host has an NVSwitch, and Fabric Manager is not running. It starts only if its version is exactly the driver's.
  fix: Start it with `sudo systemctl enable --now nvidia-fabricmanager`. `provision run onboard` installs the driver's own version.
  weigh: driver
  local: true
- name: driver-too-old
  sign: CUDA driver version is insufficient|NVIDIA driver on your system is too old|PTX was compiled with an unsupported toolchain|CUDA_ERROR_UNSUPPORTED_PTX_VERSION|cudaErrorInsufficientDriver|unsatisfied condition. cuda>=|API call is not supported in the installed CUDA driver
  shows: "RuntimeError: The NVIDIA driver on your system is too old (found version 11040)."
  rank: warning
  cause: The driver is older than the CUDA that this was built with{driver}.
  fix: Take a build for an older CUDA, with -e cuda_version, or update the driver with `provision run onboard -e allow_driver_change=true`. On data-centre GPUs, NVIDIA's cuda-compat package does too. If nvidia-smi shows a CUDA that is new enough, take an older cuda-compat off LD_LIBRARY_PATH.
  weigh: driver
  local: true
- name: container-toolkit-too-old
  sign: 'Error 500: named symbol not found'
  shows: "UserWarning: CUDA initialization: Error 500: named symbol not found"
  rank: warning
  cause: The container was not given all of this newer driver's libraries, since NVIDIA's container toolkit is too old for it.
  fix: Upgrade nvidia-container-toolkit, or Docker Desktop.
  local: true
- name: secure-boot
  sign: 'Key was rejected by service|Required key not available|Loading of (?:unsigned module|module with unavailable key) is rejected|unsigned module loading is restricted'
  shows: "modprobe: ERROR: could not insert 'nvidia': Key was rejected by service"
  cause: Secure Boot is on, and the driver's module is not signed with an enrolled key.
  fix: Install the distribution's signed modules, as `provision run onboard` does on Ubuntu. Or enrol DKMS's key with mokutil, or turn Secure Boot off, and reboot.
  local: true
- name: module-not-built
  sign: "Module nvidia[\\w-]* not found|could not insert 'nvidia\\w*': (?:Exec format error|Invalid argument|Unknown symbol)|kernel headers for kernel \\S+ cannot be found|Unable to find the kernel source tree"
  shows: "modprobe: FATAL: Module nvidia not found in directory /lib/modules/6.8.0-45-generic"
  cause: There is no driver module for the running kernel. Mostly the kernel was upgraded, and its headers or DKMS are missing.
  fix: Install this kernel's headers and run `sudo dkms autoinstall`, or install the driver again. `provision run onboard` does so.
  weigh: driver
  local: true
- name: module-uses-gpl-symbol
  kind_of: module-does-not-build
  sign: 'GPL-incompatible module nvidia\S* uses GPL-only symbol'
  shows: "ERROR: modpost: GPL-incompatible module nvidia.ko uses GPL-only symbol 'rcu_read_unlock_strict'"
  cause: This release of the driver is too old for the kernel, which keeps a symbol that it uses for GPL modules.
  fix: Install the latest release of its branch, with `provision run onboard -e allow_driver_change=true`, or boot the kernel before.
  local: true
- name: compiler-check-of-the-driver
  kind_of: module-does-not-build
  sign: 'Failed CC version check|Compiler version check failed|The CC version check failed'
  shows: "*** Failed CC version check. Bailing out! ***"
  cause: This driver builds only with the very version of gcc that built the kernel.
  fix: Set CC to that gcc, or IGNORE_CC_MISMATCH=1 if only its minor version differs. Or take a later driver, which does not insist.
  local: true
- name: module-by-another-compiler
  kind_of: module-does-not-build
  sign: 'The kernel was built by: \S*gcc\S* .*?(\d+)\.\d+\.\d+\s*$'
  also: 'Error \d|error:|ERROR:'
  unless: 'built by: .*? (\d+)\.\d+\.\d+ You are using: \S+ (?:\([^)]*\) )?\1\.'
  shows: "The kernel was built by: gcc-12 (Ubuntu 12.3.0-1ubuntu1~22.04) 12.3.0\nYou are using: cc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0\ncc: error: unrecognized command-line option"
  cause: The driver's module is being compiled by another gcc than the kernel was, which was gcc {1}.
  fix: Install gcc-{1}, make `cc` and `gcc` lead to it, and run `sudo dkms autoinstall`.
  local: true
- name: module-does-not-build
  sign: 'Bad return status for module build|error occurred while performing the step: "(?:Building kernel modules|Checking to see whether the nvidia\S* kernel module was)|Failed to build.* nvidia.* kernel module'
  unless: 'uses GPL-only symbol|built by: .*? (\d+)\.\d+\.\d+ You are using: \S+ (?:\([^)]*\) )?(?!\1\.)\d'
  shows: "Error! Bad return status for module build on kernel: 6.8.0-45-generic (x86_64)"
  cause: The driver's module does not compile for this kernel. The driver is too old for it, or gcc is not the one that built the kernel.
  fix: Read DKMS's make.log. Install the kernel's gcc, or a newer driver with `provision run onboard -e allow_driver_change=true`.
  local: true
- name: bound-to-another-driver
  kind_of: nouveau
  sign: 'NVRM: GPU \S+ is already bound to (?!nouveau|vfio)(\w+)'
  shows: "NVRM: GPU 0000:01:00.0 is already bound to NovaCore."
  cause: Another driver, {1}, holds the GPU.
  fix: Blacklist its modules in /etc/modprobe.d, which for Nova are nova, nova_core and nova_drm. Rebuild the initramfs, and reboot.
  local: true
- name: nouveau
  sign: 'Nouveau kernel driver is currently in use|probe routine was not called for|already bound to (?:nouveau|vfio)'
  shows: "NVRM: The NVIDIA probe routine was not called for 1 device(s)."
  cause: Another driver, nouveau or vfio, holds the GPU.
  fix: Blacklist it, rebuild the initramfs, and reboot. `provision run onboard` does so for nouveau.
  local: true
- name: needs-open-modules
  sign: 'requires use of the NVIDIA open kernel modules'
  shows: "NVRM: installed in this system requires use of the NVIDIA open kernel modules."
  cause: Blackwell and later GPUs work only with the driver's open modules.
  fix: Run `provision run onboard -e driver_modules=open -e allow_driver_change=true`.
  local: true
- name: driver-does-not-know-gpu
  sign: 'is not supported by (?:open|the NVIDIA)|supported through the NVIDIA \S+ Legacy|does not include the required GPU'
  shows: "NVRM: installed in this system is not supported by open nvidia.ko because it does not include the required GPU"
  cause: This branch of the driver, or its open modules, does not drive this GPU. Those before Turing need the proprietary modules, of 580 at most.
  fix: "`provision run onboard -e allow_driver_change=true` picks a driver that does."
  weigh: driver
  local: true
- name: gpu-fell-off
  sign: 'fallen off the bus|GPU is lost|Unable to determine the device handle|uncorrectable (?:ECC|NVLink) error|GPU requires reset'
  shows: "Unable to determine the device handle for GPU 0000:3B:00.0: Unknown Error"
  cause: A GPU does not answer, or has a hardware fault. Power, heat, its slot, or the driver's firmware or kind of modules may be why.
  fix: Read the NVRM lines of dmesg, and turn the host off and on. Then run `provision run verify -e acceptance=true`.
  local: true
- name: gpu-does-not-start
  kind_of: gpu-fell-off
  sign: 'RmInitAdapter failed'
  shows: "NVRM: GPU 0000:01:00.0: RmInitAdapter failed! (0x62:0x40:1860)"
  rank: general
  cause: The driver could not start a GPU. It has the wrong kind of modules for it, or its firmware is missing or fails, or the GPU has a fault.
  fix: Blackwell and later need the open modules, and those before Turing the proprietary ones; `provision run onboard -e allow_driver_change=true` picks them. If those are right, read the NVRM lines before this one, and turn the host off and on.
  weigh: driver
  local: true
- name: module-does-not-load
  sign: "Unable to load the (?:kernel module 'nvidia|'nvidia[\\w-]*' kernel module)"
  shows: "ERROR: Unable to load the kernel module 'nvidia.ko'."
  rank: general
  cause: The module was built, and the kernel refuses it. Mostly Secure Boot rejects it as unsigned; or nouveau holds the GPU, or this driver does not know it.
  fix: "`mokutil --sb-state` and the end of dmesg say which. With Secure Boot, sign it with an enrolled key, or take the distribution's signed modules, as `provision run onboard` does."
  weigh: driver
  local: true
- name: container-lost-gpus
  sign: 'Failed to initialize NVML: Unknown Error'
  shows: "Failed to initialize NVML: Unknown Error"
  cause: The container may not use the GPUs' devices. A `systemctl daemon-reload` on the host takes them from a running one, and no-cgroups never gives them.
  fix: Restart the container. To keep them, run `nvidia-ctk system create-dev-char-symlinks --create-all` or use CDI, with no-cgroups = false.
  local: true
- name: container-toolkit-missing
  sign: 'could not select device driver .* with capabilities|[Uu]nknown (?:or invalid )?runtime (?:name:|specified) nvidia|unresolvable CDI devices'
  shows: 'docker: Error response from daemon: could not select device driver "" with capabilities: [[gpu]].'
  cause: Docker does not have NVIDIA's container toolkit.
  fix: Install nvidia-container-toolkit, run `sudo nvidia-ctk runtime configure --runtime=docker`, and restart Docker.
  local: true
- name: no-access-to-gpus
  sign: 'NVML: Insufficient Permissions|NVMLError_NoPermission'
  shows: "Failed to initialize NVML: Insufficient Permissions"
  cause: This account may not open /dev/nvidia*.
  fix: Add it to the group that owns those, often video. In a container, look at SELinux's labels too.
  local: true
- name: gpu-is-busy
  sign: 'devices?(?:\(s\))? (?:is/are|are|is) busy or unavailable'
  shows: "RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable"
  cause: The GPU is in exclusive mode and another process has it, or it is a vGPU with no licence, or is stuck.
  fix: Look at nvidia-smi. End that process, or run `sudo nvidia-smi -c DEFAULT`, or reboot.
  local: true
- name: uvm-not-loaded
  sign: 'CUDA unknown error|cuda runtime error \((?:999|30)\)|CUDA_ERROR_UNKNOWN|Error 999|CUDA driver initialization failed'
  shows: "UserWarning: CUDA initialization: CUDA unknown error - this may be due to an incorrectly set up environment"
  rank: warning
  cause: CUDA can't start, though the driver is there. Mostly the module nvidia_uvm is not loaded, has no device, or is stuck, as after a suspend or an upgrade.
  fix: Run `sudo rmmod nvidia_uvm; sudo modprobe nvidia_uvm` and `sudo nvidia-modprobe -u -c 0`, or reboot. A container needs /dev/nvidia-uvm too.
  weigh: driver
  local: true
- name: driver-not-loaded
  sign: "couldn't communicate with the NVIDIA driver|NVML: Driver Not Loaded|NVMLError_DriverNotLoaded|nvml error: driver not loaded"
  shows: "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
  rank: general
  cause: The driver's kernel module is not loaded. Mostly it was not built for a new kernel, or Secure Boot refuses it.
  fix: "`sudo modprobe nvidia` says which. `provision run onboard` installs the headers and the module for this kernel; then reboot."
  weigh: driver
  local: true
- name: no-driver
  sign: "Found no NVIDIA driver|lib(?:cuda|nvidia-ml)\\.so(?:\\.1)?: cannot open|nvidia-smi: (?:command )?not found|NVML Shared Library Not Found|couldn't find libnvidia-ml"
  shows: "RuntimeError: Found no NVIDIA driver on your system."
  rank: warning
  cause: The driver's library is not there. No driver is installed, or this is a node with no GPU, or a container that was started without its GPUs.
  fix: Start a container with --gpus all. On a host, install the driver with `provision run onboard`; if only the unversioned libcuda.so is missing, link it to libcuda.so.1.
  weigh: driver
  local: true
- name: no-gpu-visible
  sign: 'No CUDA GPUs are available|no CUDA-capable device is detected|CUDA_ERROR_NO_DEVICE|No devices were found|invalid device ordinal|Error 10[01]\b|device >= 0 && device < num_gpus'
  shows: "RuntimeError: No CUDA GPUs are available"
  rank: general
  cause: The process sees no GPU, or fewer than it asks for. CUDA_VISIBLE_DEVICES, Slurm, MIG or a container hides them, or the driver could not start one.
  fix: Look at CUDA_VISIBLE_DEVICES, and ask Slurm for GPUs. If nvidia-smi on the host shows none either, read the NVRM lines of dmesg; Blackwell needs the open modules.
  weigh: driver
  local: true

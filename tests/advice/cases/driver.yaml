- failure: driver-library-mismatch
  host: server
  given: |
    driver 570; sudo sed -i 's/570.86.15/550.54.15/g' /usr/bin/nvidia-smi
    deb libnvidia-ml1 550.54.15 'Source: nvidia-graphics-drivers'; sudo dpkg -i libnvidia-ml1.deb
  fails: gpus_answer
  fixes: &another-driver
    "`provision run onboard -e allow_driver_change=true`": provision run onboard -e allow_driver_change=true
- failure: fabric-manager-mismatch
  host: server
  given: driver 580; $APT install nvidia-fabricmanager-570
  fails: |
    manager=$(dpkg-query -W -f '${db:Status-Abbrev} ${Version}\n' 'nvidia-fabricmanager*' | sed -n 's/^.i  *\(.*\)-1$/\1/p') driver=$(cat /run/nvidia-loaded)
    [ "$manager" = $driver ] || ! echo "fabric manager NVIDIA GPU driver interface version $manager don't match with driver version $driver."
  fixes: *another-driver
- failure: fabric-manager
  host: server
  given: driver 580; $APT install nvidia-fabricmanager; sudo systemctl disable --now nvidia-fabricmanager
  fails: &needs-fabric-manager "systemctl is-active nvidia-fabricmanager || ! echo 'Error 802: system not yet initialized'"
  fixes:
    "`sudo systemctl enable --now nvidia-fabricmanager`": sudo systemctl enable --now nvidia-fabricmanager
- failure: fabric-manager
  host: server
  given: driver 580; sudo systemctl stop nvidia-fabricmanager || true
  fails: *needs-fabric-manager
  fixes: &onboard
    "`provision run onboard`": provision run onboard
- failure: driver-too-old
  host: server
  given: driver 570
  fails: grep ^580 /run/nvidia-loaded || ! echo 'CUDA driver version is insufficient for CUDA runtime version'
  fixes: *another-driver
- failure: module-not-built
  host: server
  given: &no-headers driver 580; sudo rm /run/nvidia-loaded; sudo dpkg --purge --force-all linux-headers-$(uname -r | tr A-Z a-z)
  fails: "dpkg -s linux-headers-$(uname -r | tr A-Z a-z) && gpus_answer || ! echo 'modprobe: FATAL: Module nvidia not found'"
  fixes: *onboard
- failure: driver-not-loaded
  host: server
  given: *no-headers
  fails: dpkg -s linux-headers-$(uname -r | tr A-Z a-z) && gpus_answer || ! echo "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
  fixes: *onboard
- failure: module-uses-gpl-symbol
  host: server
  given: refused_driver nvidia-kernel-open-dkms 580.10.01 "GPL-incompatible module nvidia.ko uses GPL-only symbol 'rcu_read_unlock'"
  fails: gpus_answer
  fixes: *another-driver
- failure: module-does-not-build
  host: server
  given: refused_driver nvidia-kernel-open-dkms 535.54.03 'Error! Bad return status for module build on kernel'
  fails: gpus_answer
  fixes: *another-driver
- failure: nouveau
  host: server
  given: driver 580; sudo rm /run/nvidia-loaded
  fails: "grep -r 'blacklist nouveau' /etc/modprobe.d && gpus_answer || ! echo 'NVRM: GPU 0000:01:00.0 is already bound to nouveau.'"
  fixes: *onboard
- failure: needs-open-modules
  host: server
  given: gpu 0x2901; refused_driver nvidia-kernel-dkms 580.65.06 'installed in this system requires use of the NVIDIA open kernel modules.'
  fails: gpus_answer
  fixes:
    "`provision run onboard -e driver_modules=open -e allow_driver_change=true`": >-
      provision run onboard -e driver_modules=open -e allow_driver_change=true
- failure: driver-does-not-know-gpu
  host: server
  given: gpu 0x2901; refused_driver nvidia-kernel-open-dkms 535.54.03 'installed in this system is not supported by the NVIDIA 535.54.03 driver'
  fails: gpus_answer
  fixes: *another-driver
- failure: gpu-does-not-start
  host: server
  given: gpu 0x2901; refused_driver nvidia-kernel-dkms 580.65.06 'RmInitAdapter failed! (0x22:0x56:884)'
  fails: gpus_answer
  fixes: *another-driver
- failure: no-driver
  host: server
  fails: nvidia-smi -q
  fixes: *onboard
- failure: driver-too-old
  host: gpu
  given: &old-compat export LD_LIBRARY_PATH=$OLD_COMPAT:$LD_LIBRARY_PATH
  fails: &first-kernel $TORCH_HERE -c 'import torch; torch.cuda.is_available(); torch.ones(1).cuda()'
  fixes: &first-folder-off
    off LD_LIBRARY_PATH: export LD_LIBRARY_PATH=${LD_LIBRARY_PATH#*:}
- failure: driver-combination
  host: gpu
  given: *old-compat
  fails: python3 -c 'import ctypes, sys; status = ctypes.CDLL("libcuda.so.1").cuInit(0); sys.exit(status and f"Error {status}")'
  fixes: *first-folder-off
- failure: driver-is-a-stub
  host: gpu
  given: mkdir stubs; ln -s $KIT_HERE/lib64/stubs/libcuda.so stubs/libcuda.so.1; export LD_LIBRARY_PATH=~/stubs:$LD_LIBRARY_PATH
  fails: *first-kernel
  fixes: *first-folder-off
- failure: no-gpu-visible
  host: gpu
  given: export CUDA_VISIBLE_DEVICES=99
  fails: *first-kernel
  fixes:
    CUDA_VISIBLE_DEVICES: unset CUDA_VISIBLE_DEVICES

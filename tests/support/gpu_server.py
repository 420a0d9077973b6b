"""A sandbox to onboard. Its PCI bus is made of files, and its driver and NVIDIA's repository are our own packages."""

import contextlib
import os
import subprocess

from support.lab import write
from support.sandbox import as_root, sandbox
from support.stand_ins import make_wheel, serve, torch_files

# Like the real one, it works only after a reboot, and no longer once it has been replaced.
NVIDIA_SMI = """
    #!/bin/sh
    [ -e /run/nvidia-loaded ] || { echo "it couldn't communicate with the driver"; exit 9; }
    [ "$(cat /run/nvidia-loaded)" = VERSION ] || { echo "Driver/library version mismatch"; exit 18; }
    case $1 in
      --query-gpu=driver*) echo "VERSION, NVIDIA A100-SXM4-80GB, [N/A]" ;;
      --query-gpu=persistence*) cat /run/persistence ;;
      -q) echo '<nvidia_smi_log><gpu/></nvidia_smi_log>' ;;
      --query-compute-apps*) cat /run/gpu-jobs ;;
      --persistence-mode=1) echo Enabled > /run/persistence ;;
    esac 2> /dev/null
    exit 0
"""
SERVICE = "[Service]\nExecStart=/bin/sleep 1000\n[Install]\nWantedBy=multi-user.target\n"
HARDWARE = """
    set -e
    mount -o remount,bind,rw /sys
    for device in 1:0x030200:0x20b2 2:0x068000:0x1af1; do
      folder=/sys/bus/pci/devices/${device%%:*} && mkdir -p $folder && cd $folder
      echo 0x10de > vendor && echo $device | cut -d: -f2 > class && echo ${device##*:} > device
    done
    gpg -q --batch --passphrase '' --quick-gen-key lab@lab.example ed25519
    cd /srv/repos/debian12/x86_64 && gpg --export > /srv/keyring/usr/share/keyrings/cuda-archive-keyring.gpg
    dpkg-deb --root-owner-group -b /srv/keyring cuda-keyring_1.1-1_all.deb && apt-ftparchive packages . > Packages
    apt-ftparchive release . | gpg --clearsign > /tmp/InRelease && mv /tmp/InRelease .
    dpkg -i linux-headers-*.deb
    mkdir -p /sys/module/ib_umad # as if it were loaded, since a sandbox has no kernel of its own
    mkdir -p /sys/class/infiniband/mlx5_0/device && cd /sys/class/infiniband/mlx5_0/device
    printf '\\202\\0 SMDL=SW_MNG' > vpd
"""


def make_package(folder, name, version, files=(), depends=""):
    tree = folder / "trees" / f"{name}-{version}"
    fields = {"Package": name, "Version": f"{version}-1", "Architecture": "all", "Maintainer": "t", "Depends": depends}
    write(
        tree / "DEBIAN/control",
        "".join(f"{key}: {value}\n" for key, value in fields.items() if value) + "Description: d\n",
    )
    for path, text in dict(files).items():
        write(tree / path, text.replace("VERSION", version), 0o755)
    (repository := folder / "repos/debian12/x86_64").mkdir(parents=True, exist_ok=True)
    subprocess.run(["dpkg-deb", "--root-owner-group", "-b", tree, repository], check=True, capture_output=True)


def make_repository(folder):
    for name in (
        f"linux-headers-{os.uname().release.lower()}",
        "linux-headers-amd64",
        "cuda-toolkit-12-8",
        "cudnn9-cuda-12",
        "nvlsm",
        "infiniband-diags",
    ):
        make_package(folder, name, "99")
    source = "deb [signed-by=/usr/share/keyrings/cuda-archive-keyring.gpg] https://nvidia.example/debian12/x86_64/ /\n"
    control = "Package: cuda-keyring\nVersion: 1.1-1\nArchitecture: all\nMaintainer: t\nDescription: d\n"
    write(folder / "keyring/DEBIAN/control", control)
    write(folder / "keyring/etc/apt/sources.list.d/cuda-debian12-x86_64.list", source)
    write(folder / "keyring/usr/share/keyrings/cuda-archive-keyring.gpg", "")
    module = {
        "usr/bin/nvidia-smi": NVIDIA_SMI,
        "usr/lib/tmpfiles.d/nvidia.conf": "f! /run/nvidia-loaded - - - - VERSION\n",
    }
    for version, manager in (("570.86.15", "nvidia-fabricmanager-570"), ("580.65.06", "nvidia-fabricmanager")):
        make_package(folder, "nvidia-kernel-open-dkms", version, module)
        make_package(folder, f"nvidia-open-{version[:3]}", version, depends=f"nvidia-kernel-open-dkms (= {version}-1)")
        make_package(folder, manager, version, {"lib/systemd/system/nvidia-fabricmanager.service": SERVICE})


@contextlib.contextmanager
def new_server(folder):
    make_repository(folder)
    # For the CPU, since no stand-in can run a kernel.
    make_wheel(folder / "index", "torch", "2.8.0+cpu", torch_files("2.8.0+cpu", None))
    with sandbox(folder) as (lab, host), serve(folder / "index") as (index, _):
        lab.variables |= {"conda_source": "channel", "torch_index_url": index, "torchvision": False}
        lab.variables |= {"torch_version": "2.8.0", "cuda_version": "cpu", "nvidia_repository": "file:///srv/repos"}
        yield lab, host


def give_hardware(lab):
    write(lab.folder / "hardware.sh", HARDWARE)
    tasks = "- apt: {name: [gpg, gpg-agent, apt-utils], update_cache: true, install_recommends: false}\n"
    tasks += "- {copy: {src: '{{ item }}', dest: /srv}, loop: [repos, keyring]}"
    as_root(lab, f"{tasks}\n- script: hardware.sh").succeeded()

"""A Vagrant box made from Ubuntu's cloud image, for VirtualBox or libvirt.

The image is not changed. A second, small disk tells its cloud-init to add the account that Vagrant logs in to.
"""

import fcntl
import io
import json
import platform
import shutil
import subprocess
import tarfile
from pathlib import Path

import pycdlib

from provisioner.errors import InputError
from provisioner.rehearsal.cloud_image import OTHER_SITE, UBUNTU_IMAGE, download_image
from provisioner.store import controller_cache, private_folder, short_hash

ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64", "arm64": "arm64"}
# The ending of Ubuntu's file for each provider and architecture.
IMAGES = {("libvirt", "amd64"): "amd64.img", ("libvirt", "arm64"): "arm64.img", ("virtualbox", "amd64"): "amd64.ova"}
# Every box trusts this key. Vagrant replaces it with a new one at its first login.
VAGRANT_PUBLIC_KEY = (
    "ssh-rsa AAAAB3NzaC1yc2EAAAABIwAAAQEA6NF8iallvQVp22WDkTkyrtvp9eWW6A8YVr+kz4TjGYe7gHzIw+niNltGEFHzD8+v1I2YJ6oXevct1Y"
    "eS0o9HZyN1Q9qgCgzUFtdOKLv6IedplqoPkcmF0aYet2PkEDo3MlTBckFXPITAMzF8dJSIFo9D8HfdOV0IAdx4O7PtixWKn5y2hMNG0zQPyUecp4pz"
    "C6kivAIhyfHilFR61RGL+GPXQ2MWZWFYbAGjyiYJnAmCP3NOTd0jMZEnDkbUvxhMmBYSdETk1rRgm+R4LOzFUGaHqHDLKLX+FIPKcF96hrucXzcWyL"
    "bIbEgE98OHlnVYCzRdK8jlqm8tehUc9c9WhQ== vagrant insecure public key"
)
USER_DATA = f"""\
#cloud-config
preserve_hostname: true
ssh_pwauth: false
users:
  - name: vagrant
    shell: /bin/bash
    sudo: "ALL=(ALL) NOPASSWD:ALL"
    ssh_authorized_keys: ["{VAGRANT_PUBLIC_KEY}"]
"""
META_DATA = "instance-id: vagrant\n"
VIRTUALBOX_VAGRANTFILE = """\
Vagrant.configure("2") do |config|
  config.vm.provider :virtualbox do |machine|
    machine.check_guest_additions = false
    machine.customize ["storageattach", :id, "--storagectl", "IDE", "--port", "1", "--device", "0",
                       "--type", "dvddrive", "--medium", File.expand_path("../seed.iso", __FILE__)]
    # The image writes its console to a serial port, and boots very slowly if that leads nowhere.
    machine.customize ["modifyvm", :id, "--uart1", "0x3F8", "4", "--uartmode1", "file", File::NULL]
  end
end
"""


def write_seed(path: Path) -> None:
    """Write the ISO for cloud-init's NoCloud source, which cloud-init finds by its label."""
    disc = pycdlib.PyCdlib()
    disc.new(vol_ident="cidata", joliet=3, rock_ridge="1.09")
    for name, text in {"user-data": USER_DATA, "meta-data": META_DATA}.items():
        short_name = f"/{name.replace('-', '').upper()}.;1"
        disc.add_fp(io.BytesIO(text.encode()), len(text), short_name, rr_name=name, joliet_path=f"/{name}")
    disc.write(str(path))
    disc.close()


def add_text(box: tarfile.TarFile, name: str, text: str) -> None:
    member = tarfile.TarInfo(name)
    member.size = len(text.encode())
    box.addfile(member, io.BytesIO(text.encode()))


def fill_for_libvirt(box: tarfile.TarFile, image: Path, seed: Path) -> None:
    """Add the image and the seed to a libvirt box.

    The seed is a disk of the box, and not a CD, since libvirt's own account can't read a file in a home.
    """
    disk = seed.with_suffix(".qcow2")
    done = subprocess.run(["qemu-img", "convert", "-f", "raw", "-O", "qcow2", seed, disk], capture_output=True)
    if done.returncode:
        raise InputError(f"qemu-img failed: {done.stderr.decode(errors='replace').strip()}")
    box.add(image, "box.img")
    box.add(disk, "seed.img")
    disks = [{"path": "box.img"}, {"path": "seed.img"}]
    add_text(box, "metadata.json", json.dumps({"provider": "libvirt", "disks": disks}))


def fill_for_virtualbox(box: tarfile.TarFile, image: Path, seed: Path) -> None:
    """Add the image and the seed to a VirtualBox box. The image is an OVA: a tar, laid out much as a box is."""
    with tarfile.open(image) as appliance:
        for member in appliance:
            if member.isfile() and member.name.endswith((".ovf", ".vmdk")):
                content = appliance.extractfile(member)
                member.name = "box.ovf" if member.name.endswith(".ovf") else Path(member.name).name
                box.addfile(member, content)
    if "box.ovf" not in box.getnames():
        raise InputError(f"{image.name} holds no .ovf file, so it is no appliance", fix=OTHER_SITE)
    box.add(seed, "seed.iso")
    add_text(box, "Vagrantfile", VIRTUALBOX_VAGRANTFILE)
    add_text(box, "metadata.json", json.dumps({"provider": "virtualbox"}))


FILLERS = {"libvirt": fill_for_libvirt, "virtualbox": fill_for_virtualbox}


def image_name(provider: str) -> str:
    machine = platform.machine()
    if ending := IMAGES.get((provider, ARCHITECTURES.get(machine, machine))):
        return f"{UBUNTU_IMAGE}-{ending}"
    offered = ", ".join(f"{name} on {architecture}" for name, architecture in IMAGES)
    raise InputError(
        f"Ubuntu has no cloud image for {provider} on {machine}, only for {offered}",
        fix="Name a box of your own with PROVISION_BOX_URL.",
    )


def make_box(provider: str, site: str, work: Path) -> Path:
    if provider == "libvirt" and not shutil.which("qemu-img"):
        raise InputError("a box for libvirt needs qemu-img", fix="Install it: sudo apt install qemu-utils.")
    image = download_image(site, image_name(provider), work)
    write_seed(work / "seed.iso")
    with tarfile.open(work / "new.box", "w") as box:
        FILLERS[provider](box, image, work / "seed.iso")
    return work / "new.box"


def cached_box(provider: str, site: str) -> Path:
    """The box's file. It is made once for each site, and is in the cache only when it is whole."""
    path = controller_cache() / "boxes" / f"{Path(image_name(provider)).stem}-{provider}-{short_hash(site)[:8]}.box"
    work = path.with_suffix(".part")
    try:
        private_folder(path.parent)
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # libvirt starts every machine at once, and each asks for the box
            if not path.exists():
                try:
                    make_box(provider, site, private_folder(work)).rename(path)
                finally:
                    shutil.rmtree(work, ignore_errors=True)
    except (OSError, tarfile.TarError) as error:
        raise InputError(f"can't make the box {path}: {error}") from None
    return path

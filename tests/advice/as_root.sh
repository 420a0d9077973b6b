# What the cases on a server share. It has an A100, an NVSwitch, and a repository with drivers 570 and 580.

REPOSITORY=/srv/repos/debian12/x86_64
APT='sudo apt-get -y -qq --allow-change-held-packages --allow-downgrades'
put() { sudo mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" | sudo tee "$1" > /dev/null; }

# No driver, and nothing that an earlier case left.
start_afresh() {
  sudo dpkg --force-all --purge $(dpkg-query -W -f '${Package}\n' | grep -E '^(lib)?nvidia-|^lab-') lab-none
  sudo rm -rf /run/nvidia-loaded /etc/modprobe.d/*nouveau* /etc/apt/sources.list.d/lab* /srv/lab
  sudo dpkg -i $REPOSITORY/linux-headers-*.deb $REPOSITORY/cuda-keyring*.deb
  put /etc/apt/sources.list.d/cuda-debian12-x86_64.list "deb [signed-by=/usr/share/keyrings/cuda-archive-keyring.gpg] file:$REPOSITORY /"
  unset XDG_CACHE_HOME && sudo umount -q .cache miniconda3 || true
  gpu 0x20b2
}

gpu() { sudo mount -o remount,bind,rw /sys && put /sys/bus/pci/devices/1/device "$1"; }

# deb NAME VERSION FIELD [FILE TEXT]...: builds NAME.deb.
deb() {
  local name=$1 tree=$(mktemp -d) && chmod 755 "$tree"
  put "$tree/DEBIAN/control" "Package: $1" "Version: $2-1" 'Architecture: all' 'Maintainer: t' 'Description: d' ${3:+"$3"} && shift 3
  while [ $# -gt 0 ]; do put "$tree/$1" "$2" && sudo chmod +x "$tree/$1" && shift 2; done
  dpkg-deb -b "$tree" "$name.deb"
}

# driver BRANCH: installed, and loaded.
driver() {
  $APT update && $APT install "nvidia-open-$1" $(apt-cache depends --no-all-versions "nvidia-open-$1" > /dev/null; echo "nvidia-kernel-open-dkms=$1.*")
  dpkg-query -W -f '${Version}' nvidia-kernel-open-dkms | sed 's/-1$//' | sudo tee /run/nvidia-loaded
}

# refused_driver PACKAGE VERSION MESSAGE: one whose module does not load, for which the kernel gives that reason.
refused_driver() {
  deb "$1" "$2" '' usr/share/nvidia-dmesg "$3" usr/bin/nvidia-smi $'#!/bin/sh\necho "it couldn\'t communicate with the driver"; exit 9'
  sudo dpkg -i "$1.deb"
}
gpus_answer() { nvidia-smi -q || ! cat /usr/share/nvidia-dmesg; }

# publish DEB...: as the repository /srv/lab.
publish() { sudo mkdir -p /srv/lab && sudo cp "$@" /srv/lab && (cd /srv/lab && sudo sh -c 'apt-ftparchive packages . > Packages; apt-ftparchive release . > ../Release; mv ../Release .'); }

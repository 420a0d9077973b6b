# Keeps one sandbox host switched on: boots it, boots it again when it reboots, and on SIGTERM removes all of it.
set -eu
export tree=$1 folder=$2 name=$3 port=$4 user=$5 cgroup=
size=$6

switch_off() {
  if [ -n "$boot" ]; then
    # Its first process, since unshare ends only after that one and all that it started.
    pkill -9 -P "$boot" || kill -9 "$boot" || true
    wait "$boot" || true
  fi
  [ -z "$cgroup" ] || [ ! -d "$cgroup" ] || find "$cgroup" -depth -type d -exec rmdir {} +
  boot=
}

remove() {
  switch_off
  [ -z "$size" ] || umount "$folder/disk"
  rm -rf "$folder/disk"
}

boot=
trap remove EXIT
trap exit TERM INT HUP
mkdir -p "$folder/disk"
[ -z "$size" ] || mount -t tmpfs -o "size=$size" disk "$folder/disk"
mkdir "$folder"/disk/{changes,work,root}

# systemd needs a cgroup of its own. Without one, sshd runs alone.
own=$(findmnt --first-only -nt cgroup2 -o TARGET)$(sed -n 's/^0:://p' /proc/self/cgroup) || true
[ ! -w "$own/cgroup.procs" ] || cgroup=$own/provision-sandbox-$$

while true; do
  [ -z "$cgroup" ] || mkdir "$cgroup"
  unshare --mount --pid --uts --ipc --fork --kill-child bash "${0%/*}/sandbox_boot.sh" &
  boot=$! status=0
  wait "$boot" || status=$?
  boot=
  switch_off
  [ "$status" = 129 ] || exit "$status" # in a pid namespace, a reboot ends the first process with SIGHUP
done

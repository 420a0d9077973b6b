# Runs as the first process of new namespaces: lays a copy-on-write root over /, moves into it, and starts sshd.
folder=$1 name=$2 port=$3 user=$4

layers=$folder/layers
mkdir -p "$layers"
mount -t tmpfs layers "$layers"
cd "$layers"
mkdir changes work root
mount -t overlay overlay -o lowerdir=/,upperdir=changes,workdir=work root

# Empty, so that the host sees no real home, key or socket.
for place in root home run tmp dev; do mount -t tmpfs -o mode=755 "$place" "root/$place"; done
chmod 1777 root/tmp
mkdir -p root/run/sshd root/run/lock root/run/keys root/dev/pts root/dev/shm
for device in null zero full random urandom tty; do
  touch "root/dev/$device"
  mount --bind "/dev/$device" "root/dev/$device"
done
mount -t devpts -o newinstance,ptmxmode=666 devpts root/dev/pts
ln -s pts/ptmx root/dev/ptmx
ln -s /proc/self/fd root/dev/fd
mount -t proc proc root/proc
# These would reach the real kernel.
mount -o bind,ro root/proc/sys root/proc/sys
mount -t sysfs -o ro sysfs root/sys

cp "$folder/host_key" "$folder/id.pub" root/run/keys/
for file in hosts resolv.conf; do cp --remove-destination "/etc/$file" "root/etc/$file"; done
hostname "$name"
echo "127.0.0.1 $name" >> root/etc/hosts

mkdir root/run/old
pivot_root root root/run/old
cd /
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
hash -r
umount -l /run/old

printf '#!/bin/sh\nexit 101\n' > /usr/sbin/policy-rc.d # packages must not start services on the shared network
chmod +x /usr/sbin/policy-rc.d
if ! command -v sshd || ! command -v sudo; then
  apt-get -qq update
  DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends openssh-server sudo
fi
useradd --create-home --shell /bin/bash --password '*' "$user"
echo "$user ALL=(ALL) NOPASSWD: ALL" > "/etc/sudoers.d/$user"

# Not `exec`: the first process must stay to collect orphans.
env -i "$(command -v sshd)" -D -e -f /dev/null -h /run/keys/host_key -o "ListenAddress 127.0.0.1:$port" \
  -o 'AuthorizedKeysFile /run/keys/id.pub' -o 'StrictModes no' -o 'PidFile none' &
wait

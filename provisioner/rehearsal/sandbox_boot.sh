# The first process of a sandbox host: lays a copy-on-write root over the Debian tree, moves into it, and starts init.
set -eu
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

cd "$folder/disk"
grep -q '^ *0 *0 ' /proc/self/uid_map && renames=redirect_dir=on || renames=userxattr
exec 3< "$tree" # by descriptor, since a path with a comma or a colon can't be a mount option
rm -rf work/work # where `volatile`, which spares every fsync, notes that it was mounted before
mount -t overlay overlay -o "$renames,volatile,lowerdir=/proc/self/fd/3,upperdir=changes,workdir=work" --no-mtab root
exec 3<&-
cd root

mount -t proc proc proc
for place in run dev; do mount -t tmpfs -o mode=755 "$place" "$place"; done
mkdir -p run/sshd run/lock run/masks/empty dev/pts sys/devices/system sys/fs/cgroup
mkdir -m 1777 dev/shm
for device in null zero full random urandom tty; do
  touch "dev/$device"
  mount --bind "/dev/$device" "dev/$device"
done
mount -t devpts -o newinstance,ptmxmode=666,mode=620,gid=5 devpts dev/pts
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
for stream in stdin:0 stdout:1 stderr:2; do ln -s "/proc/self/fd/${stream#*:}" "dev/${stream%:*}"; done

# The kernel is this machine's. Its settings can't be changed from here, and its GPUs and modules are not seen.
cat /proc/sys/kernel/random/uuid > run/masks/boot_id
touch run/masks/nothing
mask() { [ ! -e "$2" ] || mount -o bind,ro "$1" "$2"; }
mask proc/sys proc/sys
mask run/masks/boot_id proc/sys/kernel/random/boot_id
mask run/masks/empty proc/driver
for file in modules sysrq-trigger; do mask run/masks/nothing "proc/$file"; done
mask sys sys
mask /sys/devices/system sys/devices/system

if [ ! -e "etc/sudoers.d/$user" ]; then
  echo "$name" > etc/hostname
  : > etc/machine-id
  cp --remove-destination /etc/hosts /etc/resolv.conf etc/
  echo "127.0.0.1 $name" >> etc/hosts
  # Behind a proxy that signs TLS anew, the host must trust what this machine trusts.
  if [ -e "$folder/authorities.crt" ]; then
    install -m 644 "$folder/authorities.crt" usr/local/share/ca-certificates/
    cat "$folder/authorities.crt" >> etc/ssl/certs/ca-certificates.crt
  fi
  install -m 600 "$folder/host_key" etc/ssh/host_key
  install -m 644 "$folder/id.pub" "etc/ssh/$user.keys"
  printf '%s\n' "ListenAddress 127.0.0.1:$port" 'HostKey /etc/ssh/host_key' \
    'AuthorizedKeysFile /etc/ssh/%u.keys .ssh/authorized_keys' 'PasswordAuthentication no' \
    > etc/ssh/sshd_config.d/sandbox.conf
  printf '#!/bin/sh\nexit 101\n' > usr/sbin/policy-rc.d # a package must not start a service on the shared network
  [ -n "$cgroup" ] || printf '#!/bin/sh\nexec reboot --force\n' > usr/local/sbin/shutdown
  chmod -f +x usr/sbin/policy-rc.d usr/local/sbin/shutdown || true
  chroot . useradd --create-home --shell /bin/bash --password '*' "$user"
  echo "$user ALL=(ALL) NOPASSWD: ALL" > "etc/sudoers.d/$user"
fi
hostname "$(cat etc/hostname)"

[ -z "$cgroup" ] || echo 0 > "$cgroup/cgroup.procs"
mkdir run/old
pivot_root . run/old
cd /
hash -r
umount -l /run/old

powers=-sys_module,-sys_time,-sys_rawio,-net_admin,-net_raw,-mknod,-syslog,-audit_control,-audit_read,-mac_admin
start=(env -i "PATH=$PATH" container=provision setpriv --bounding-set "$powers")
if [ -n "$cgroup" ]; then
  exec unshare --cgroup sh -c 'mount -t cgroup2 cgroup2 /sys/fs/cgroup && exec "$@"' sh "${start[@]}" /lib/systemd/systemd
fi
exec "${start[@]}" bash -c '/usr/sbin/sshd -D -e & wait' # the first process must stay, to collect orphans

"""The faults that strike a sandbox host and its controller."""

import os
import subprocess

from support.lab import wait_until

FAULTS = ["controller killed", "link cut", "link silent", "job killed", "host rebooted", "disk full", "second writer"]
BOOT_ID = "cat /proc/sys/kernel/random/boot_id"
# A channel of just the packages that conda has fetched, since conda takes ten seconds to read conda-forge's index.
MAKE_CHANNEL = """
    import glob, json, os, urllib.request
    index = {name: {"packages": {}, "packages.conda": {}} for name in ("linux-64", "noarch")}
    for record in map(json.load, map(open, glob.glob("miniconda3/envs/pytorch/conda-meta/*.json"))):
        subdir, name = record["url"].split("/")[-2:]
        os.makedirs(f"channel/{subdir}", exist_ok=True)
        urllib.request.urlretrieve(record["url"], f"channel/{subdir}/{name}")
        keys = "name version build build_number depends sha256 md5 size subdir noarch".split()
        kind = "packages" + ".conda" * name.endswith(".conda")
        index[subdir][kind][name] = {key: record[key] for key in keys if key in record}
    for subdir, listing in index.items():
        json.dump(listing, open(f"channel/{subdir}/repodata.json", "w"))
"""


class Target:
    def __init__(self, lab, host, link):
        self.lab, self.host, self.link = lab, host, link
        self.disk = f"/proc/{host.process.pid}/root{host.folder}/disk"

    def ssh(self, command):
        return self.lab.ssh(self.host, command)

    def strike(self, fault, run, sign="[R]uns one job"):
        """Whether it met running work. `sign` is in the command line of the job."""
        if fault == "job killed":
            # A job leads a session. A short step does not.
            return bool(self.ssh(f"s=$(pgrep -of '{sign}') && (pkill -9 -s $s || kill -9 $s) && echo struck; true"))
        if fault == "controller killed":
            run.kill()
        elif fault == "host rebooted":
            self.power_cut()
        elif fault == "disk full":
            self.fill_disk()
        else:
            self.link.cut() if fault == "link cut" else self.link.silence()
        return True

    def power_cut(self):
        def ssh(command):
            return subprocess.run(["ssh", "-F", self.lab.config, self.host.name, command], capture_output=True).stdout

        old = ssh(f"{BOOT_ID}; sudo reboot -ff --no-sync")
        wait_until(lambda: ssh(BOOT_ID) not in (b"", old))

    def fill_disk(self, leaving=0):
        with open(f"{self.disk}/ballast", "ab") as ballast:
            size, block = ballast.tell(), 1 << 30
            while block >= 1 << 12:
                try:
                    os.posix_fallocate(ballast.fileno(), size, block)
                    size += block
                except OSError:
                    block //= 4
            ballast.truncate(max(0, size - leaving))

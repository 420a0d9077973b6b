"""Ansible's facts that few playbooks use, under Ansible's names. One that this system can't give is left out."""

import json
import os
import pwd
import re
import socket
import struct
import sys
from contextlib import suppress
from typing import Any


def read(path: str) -> str:
    with suppress(OSError), open(path, "rb") as file:
        return os.fsdecode(file.read()).strip()
    return ""


def values_of(key: str, text: str) -> "list[str]":
    """From lines of `key : value` or `key=value`."""
    return re.findall(r"(?m)^{}\s*[:=]\s*(\S+)".format(key), text)


def selinux() -> "dict[str, Any]":
    enforce, config = read("/sys/fs/selinux/enforce"), read("/etc/selinux/config")
    if not enforce:
        return {"status": "disabled"}
    return {
        "status": "enabled",
        "mode": "enforcing" if enforce == "1" else "permissive",
        "config_mode": (values_of("SELINUX", config) or ["unknown"])[-1],
        "type": (values_of("SELINUXTYPE", config) or ["unknown"])[-1],
        "policyvers": int(read("/sys/fs/selinux/policyvers") or 0),
    }


def processors(cpuinfo: str) -> "dict[str, int]":
    """Where /proc/cpuinfo names no sockets, as on Arm, Ansible counts each processor as one."""
    sockets = len(set(values_of("physical id", cpuinfo))) or len(values_of("processor", cpuinfo))
    cores = int((values_of("cpu cores", cpuinfo) or ["1"])[0])
    siblings = int((values_of("siblings", cpuinfo) or [str(cores)])[0])
    return {"processor_count": sockets, "processor_cores": cores, "processor_threads_per_core": siblings // cores}


def linux_facts() -> "dict[str, Any]":
    meminfo = read("/proc/meminfo")
    facts = {
        "selinux": selinux(),
        "apparmor": {"status": "enabled" if os.path.exists("/sys/kernel/security/apparmor") else "disabled"},
        "fips": read("/proc/sys/crypto/fips_enabled") == "1",
        "processor_nproc": len(os.sched_getaffinity(0)),
        "uptime_seconds": int(float(read("/proc/uptime").split()[0])),
    }  # type: dict[str, Any]
    facts.update(processors(read("/proc/cpuinfo")))
    for key in ("MemFree", "SwapTotal", "SwapFree"):
        facts[key.lower() + "_mb"] = int(values_of(key, meminfo)[0]) // 1024
    machine_id = read("/var/lib/dbus/machine-id") or read("/etc/machine-id")
    if machine_id:
        facts["machine_id"] = machine_id
    return facts


def more_facts() -> "dict[str, Any]":
    fqdn = socket.getfqdn()
    facts = {
        "fqdn": fqdn,
        "domain": fqdn.partition(".")[2],
        "kernel_version": os.uname().version,
        "userspace_bits": str(struct.calcsize("P") * 8),
        "real_user_id": os.getuid(),
        "real_group_id": os.getgid(),
        "effective_user_id": os.geteuid(),
        "effective_group_id": os.getegid(),
    }  # type: dict[str, Any]
    with suppress(KeyError):
        user = pwd.getpwuid(os.getuid())
        facts.update(user_shell=user.pw_shell, user_gecos=user.pw_gecos)
    if os.path.exists("/proc/cpuinfo"):
        facts.update(linux_facts())
    return facts


if __name__ == "__main__":
    print(sys.argv[2] + json.dumps(more_facts()))

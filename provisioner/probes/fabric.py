"""Fabric Manager, which a host with an NVSwitch needs."""

import re

from provisioner.probes.gpu import query
from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, gather
from provisioner.remote.reads import Glob, Run
from provisioner.stack.facts import Fabric

SWITCHES = ("/proc/driver/nvidia-nvswitch/devices/*", "/dev/nvidia-nvswitch[0-9]*")
NOT_READY = "802"


def read_fabric(account: Account) -> Probe[Fabric | None]:
    """None without an NVSwitch. Hopper and later say so themselves."""
    switches, state = yield from gather(each(map(Glob, SWITCHES)), query(account, "fabric.state"))
    if not any(switches) and not re.search(r"^(In Progress|Not Started|Completed)", state.stdout, re.MULTILINE):
        return None
    # CUDA has the last word: in a container or a guest, the service runs where we can't see it.
    start_cuda = "import ctypes; print(ctypes.CDLL('libcuda.so.1').cuInit(0))"
    cuda, service, program = yield from gather(
        Run([account.python, "-I", "-c", start_cuda], timeout=8),
        Run(["systemctl", "is-active", "nvidia-fabricmanager"], timeout=8),
        Run(["nv-fabricmanager", "--version"], timeout=8),
    )
    version = match[0] if (match := re.search(r"\d+(\.\d+)+", program.stdout)) else None
    if cuda.stdout.strip() == "0" or set(state.stdout.split()) == {"Completed"}:
        return Fabric("ok", version)
    if cuda.stdout.strip() == NOT_READY or service.stdout.strip() in ("inactive", "failed"):
        return Fabric("stopped", version)
    return Fabric("running" if service.ok else None, version)

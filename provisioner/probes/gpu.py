"""The NVIDIA driver and its GPUs."""

import posixpath
import re

from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, gather, tolerate
from provisioner.remote.reads import Completed, Glob, ReadText, Run
from provisioner.stack.facts import Driver, DriverState, Gpu

NVIDIA_VENDOR = "0x10de"
DISPLAY_CLASS = "0x03"
SMI_SECONDS = 20
# Containers and WSL keep nvidia-smi off the PATH of an SSH login.
SMI_FOLDERS = "/usr/bin:/usr/local/nvidia/bin:/usr/lib/wsl/lib:/opt/bin"


def parse_gpus(output: str) -> tuple[str | None, list[Gpu]]:
    """Lines of driver version, name and perhaps compute capability."""
    found = re.findall(r"^(\d+(?:\.\d+)+), (.+?)(?:, (?:(\d+\.\d+)|\[.*\]|N/A))?\s*$", output, re.MULTILINE)
    return found[0][0] if found else None, [Gpu(name, capability or None) for _, name, capability in found]


def parse_module_version(text: str | None) -> str | None:
    match = re.search(r"NVRM version:.*?\s(\d+(?:\.\d+)+)\s", text or "")
    return match[1] if match else None


def driver_state(smi: Completed, module_loaded: bool) -> DriverState:
    said = smi.stdout + smi.stderr
    if smi.ok:
        return "ok"
    if "version mismatch" in said:
        return "mismatch"
    # Slurm hides the devices from SSH logins, and a minimal install has no nvidia-smi.
    if module_loaded and (smi.rc == 127 or "No devices were found" in said):
        return "ok"
    return "absent" if smi.rc == 127 else "not_loaded" if "couldn't communicate" in said else "error"


def query(account: Account, fields: str) -> Run:
    path = f"{account.environment.get('PATH', '')}:{SMI_FOLDERS}"
    argv = ["nvidia-smi", f"--query-gpu={fields}", "--format=csv,noheader"]
    return Run(argv, environment={"PATH": path}, timeout=SMI_SECONDS)


def gpus_without_smi() -> Probe[list[Gpu]]:
    described, vendors = yield from gather(
        Glob("/proc/driver/nvidia/gpus/*/information"), Glob("/sys/bus/pci/devices/*/vendor")
    )
    if described:
        texts = yield from each(tolerate(ReadText(path)) for path in described)
        return [Gpu(name) for text in texts for name in re.findall(r"^Model:\s*(.+)", text or "", re.MULTILINE)]
    folders = map(posixpath.dirname, vendors)
    names = ("vendor", "class", "device")
    devices = yield from each(each(tolerate(ReadText(f"{folder}/{name}")) for name in names) for folder in folders)
    return [
        Gpu(f"NVIDIA device {str(device).strip()}")
        for vendor, kind, device in devices
        if str(vendor).startswith(NVIDIA_VENDOR) and str(kind).startswith(DISPLAY_CLASS)
    ]


def read_gpus(account: Account) -> Probe[tuple[Driver, tuple[Gpu, ...]]]:
    asked = query(account, "driver_version,name,compute_cap")
    smi, module = yield from gather(asked, tolerate(ReadText("/proc/driver/nvidia/version")))
    if "compute_cap" in smi.stdout + smi.stderr:  # drivers before 510 refuse the whole query
        smi = yield from query(account, "driver_version,name")
    version, gpus = parse_gpus(smi.stdout)
    loaded = parse_module_version(module)
    return Driver(version or loaded, driver_state(smi, bool(loaded))), tuple(gpus or (yield from gpus_without_smi()))

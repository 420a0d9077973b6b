"""What the driver and the kernel say of each GPU's health."""

import re
from xml.etree import ElementTree

from provisioner.probes.gpu import nvidia_smi
from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, gather, tolerate
from provisioner.remote.reads import ReadText, Run
from provisioner.stack.acceptance import Health


def number(gpu: ElementTree.Element, *paths: str) -> float | None:
    """The sum of those that are there: each generation of the driver names them differently."""
    found = [re.match(r"-?[\d.]+", node.text or "") for path in paths for node in gpu.findall(path)]
    return sum(float(match[0]) for match in found if match) if any(found) else None


def says(gpu: ElementTree.Element, word: str, *paths: str) -> bool | None:
    texts = [node.text for path in paths for node in gpu.findall(path) if node.text != "N/A"]
    return word in texts if texts else None


def health_of(gpu: ElementTree.Element) -> Health:
    def slowed_by(cause: str) -> bool | None:
        return says(gpu, "Active", *(f"*/clocks_{kind}_reason_hw_{cause}_slowdown" for kind in ("event", "throttle")))

    def errors(kind: str, old_kind: str) -> float | None:
        names = (f"sram_{kind}", f"sram_{kind}_parity", f"sram_{kind}_secded", f"dram_{kind}", f"{old_kind}/total")
        return number(gpu, *(f"ecc_errors/volatile/{name}" for name in names))

    now, slow = (number(gpu, f"temperature/gpu_temp{name}") for name in ("", "_slow_threshold"))
    # From Hopper on, both are counted down to a limit.
    left, slow_at = (number(gpu, f"temperature/gpu_temp{name}") for name in ("_tlimit", "_slow_tlimit_threshold"))
    link = "pci/pci_gpu_link_info"
    return Health(
        uncorrected=errors("uncorrectable", "double_bit"),
        corrected=errors("correctable", "single_bit"),
        remap=says(gpu, "Yes", "remapped_rows/remapped_row_pending", "remapped_rows/remapped_row_failure"),
        power_brake=slowed_by("power_brake"),
        too_hot=slowed_by("thermal"),
        degrees_left=slow - now if slow and now is not None else None if left is None else left - (slow_at or 0),
        width=(
            number(gpu, f"{link}/link_widths/current_link_width"),
            number(gpu, f"{link}/link_widths/max_link_width"),
        ),
        generation=(number(gpu, f"{link}/pcie_gen/current_link_gen"), number(gpu, f"{link}/pcie_gen/max_link_gen")),
        clock=number(gpu, "clocks/sm_clock"),
        busy=number(gpu, "utilization/gpu_util"),
    )


def parse_health(report: str) -> list[Health]:
    """Of `nvidia-smi -q -x`."""
    try:
        return list(map(health_of, ElementTree.fromstring(report).findall("gpu")))
    except ElementTree.ParseError:
        return []


def read_health(account: Account) -> Probe[list[Health]]:
    return parse_health((yield from nvidia_smi(account, "-q", "-x")).stdout)


def read_gpu_jobs(account: Account) -> Probe[list[str]]:
    said = yield from nvidia_smi(account, "--query-compute-apps=pid,process_name", "--format=csv,noheader")
    return [
        f"{name} (pid {pid})" for pid, name in dict.fromkeys(re.findall(r"^(\d+), (.+)$", said.stdout, re.MULTILINE))
    ]


def parse_xids(log: str, since: float) -> list[int]:
    found = re.findall(r"^\[ *([\d.]+)\].*NVRM: Xid \([^)]*\): (\d+)", log, re.MULTILINE)
    return sorted({int(code) for seconds, code in found if float(seconds) >= since})


def read_xids(hours: float, sudo: bool) -> Probe[list[int] | None]:
    """None if this account may not read the kernel's log."""
    readers = (
        ["sudo", "-n", "dmesg"] if sudo else ["dmesg"],
        ["journalctl", "--dmesg", "--quiet", "--output=short-monotonic", "--no-pager"],
    )
    logs, uptime = yield from gather(each(map(Run, readers)), tolerate(ReadText("/proc/uptime")))
    log = next((found.stdout for found in logs if found.ok and found.stdout.strip()), None)
    return parse_xids(log, float(uptime.split()[0]) - hours * 3600) if log and uptime else None

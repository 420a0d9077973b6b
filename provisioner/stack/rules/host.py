"""Faults of the host itself, which no choice of versions mends."""

from collections.abc import Iterator

from provisioner.stack.drivers import drives
from provisioner.stack.plan import Finding, blocked, warn
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.tables import installer_for
from provisioner.stack.toolchain import capabilities
from provisioner.stack.versions import CPU, within

REBOOT = "Reboot the host."
DRIVER_FAULTS = {
    "absent": ("no NVIDIA driver is installed", "Install one with `provision run onboard`."),
    "not_loaded": (
        "the NVIDIA driver's module is not loaded",
        f"{REBOOT} If that does not load it, `provision run onboard` says why.",
    ),
    "mismatch": (
        "the NVIDIA driver's libraries do not match its loaded module",
        f"{REBOOT} If that does not mend it, two installs are mixed: finish the upgrade, or remove one.",
    ),
}


def uses_gpus(candidate: Candidate) -> bool:
    return candidate.spec.torch == "needed" and CPU not in (candidate.cuda, candidate.spec.cuda_version)


def modules_needed(gpus: list[str]) -> Iterator[str]:
    if not drives("580", "open", gpus):
        yield " The open modules do not drive this GPU, which needs the proprietary ones."
    elif not drives("580", "proprietary", gpus):
        yield " Only the open modules drive this GPU."


def driver_works(candidate: Candidate) -> Iterator[Finding]:
    state, gpus = str(candidate.facts.driver.state), candidate.facts.gpus
    if not uses_gpus(candidate):
        return
    rule = f"driver-{state.replace('_', '-')}"
    if state in DRIVER_FAULTS and (gpus or state == "mismatch"):
        fault, fix = DRIVER_FAULTS[state]
        if state == "not_loaded":
            fix += "".join(modules_needed(capabilities(candidate.facts)))
        yield blocked(rule, f"this host has a GPU, but {fault}.", fix)
    elif state == "not_loaded" and gpus is None:
        yield warn(rule, f"{DRIVER_FAULTS[state][0]}.", f"If there is a GPU: {DRIVER_FAULTS[state][1]}")
    elif state == "absent" and gpus is None:
        fix = f"If there is a GPU: {DRIVER_FAULTS[state][1]} A container must be started with its GPUs."
        yield warn(rule, f"{DRIVER_FAULTS[state][0]}, or none is visible here.", fix)
    elif state == "error":
        fix = "Look for Xid lines in `dmesg`. A GPU that fell off the bus needs a reboot."
        yield warn(rule, "nvidia-smi fails or hangs on this host.", fix)


def fabric_manager_runs(candidate: Candidate) -> Iterator[Finding]:
    """Without it nvidia-smi looks healthy, and every CUDA call returns error 802."""
    found, driver = candidate.facts.fabric_manager, candidate.facts.driver.version
    if not (found and uses_gpus(candidate)) or found.state == "ok":
        return
    if found.version and driver and not within(found.version, driver, driver):
        message = f"this host has an NVSwitch, and Fabric Manager {found.version} is not of the driver's {driver}."
        yield blocked("fabric-manager", message, "`provision run onboard` installs the driver's own version.")
    elif found.state == "stopped":
        fix = (
            "Start it with `sudo systemctl enable --now nvidia-fabricmanager`, or get it with `provision run onboard`."
        )
        yield blocked("fabric-manager", "this host has an NVSwitch, but Fabric Manager is not running.", fix)


def installer_runs(candidate: Candidate) -> Iterator[Finding]:
    source, glibc, platform = (
        candidate.spec.conda_source,
        candidate.facts.os.glibc,
        f"Linux-{candidate.facts.os.arch or 'x86_64'}",
    )
    needs_installer = not (
        candidate.facts.conda or candidate.env.python or candidate.spec.env_is_fixed or candidate.spec.only_look
    )
    if not (needs_installer and glibc and source in ("miniconda", "miniforge")):
        return
    if not installer_for(str(source), platform, glibc):
        yield no_installer(str(source), platform, glibc)


def no_installer(source: str, platform: str, glibc: str | None) -> Finding:
    host = f"{platform} with glibc {glibc}" if glibc else platform
    has_other = installer_for("miniforge", platform, glibc)
    fix = "Run with -e conda_source=miniforge." if has_other else "Name an older one with -e conda_installer=URL."
    return blocked("installer-glibc", f"we know no {source} installer for {host}.", fix)

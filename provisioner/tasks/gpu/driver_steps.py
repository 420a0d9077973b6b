"""From the plan for a driver to the packages that onboarding removes, installs and holds."""

import json
import re
from dataclasses import replace
from typing import Any

from provisioner.probes.scripts import source_of
from provisioner.probes.transaction import simulate_apt, simulate_dnf
from provisioner.stack import driver_packages as names
from provisioner.stack.drivers import DriverChoice, supported
from provisioner.stack.onboarding import DriverPlan, Server, debian_non_free
from provisioner.tasks.base import Context, Probe
from provisioner.tasks.system import driver_guard

ABI = re.compile(r"-\d+\.\d+\.\d+-\d+-")  # in the name of a package for one kernel


def check_removal(server: Server) -> Probe[None]:
    """Simulates the old driver's removal, so that a host which would lose more is blocked before any change."""
    old = server.driver_packages
    if server.os.family == "RedHat":
        transaction = yield from simulate_dnf(["--setopt=clean_requirements_on_remove=False", "remove", *old], {})
    else:
        transaction = yield from simulate_apt(["purge", *old])
    driver_guard.check_driver_removal(transaction, old)


def installable(server: Server, choice: DriverChoice) -> Probe[names.DriverPackages]:
    """The running kernel's signed modules may be for an older driver than the archive's. The reboot then leaves it."""
    system = supported(server.os).name
    packages = names.packages_for(choice, system, server.kernel, server.secure_boot, server.kernel_line)
    together = [*packages.driver, *packages.for_running_kernel]
    if packages.for_running_kernel and not (yield from simulate_apt(["install", *together])).error:
        return replace(packages, driver=together)
    return packages


def held_with_signed_modules(server: Server) -> list[str]:
    """The metapackages that would bring another kernel.

    A new kernel's signed modules need a new driver, and that needs the old kernel's modules removed. `apt upgrade`
    removes nothing, so it would take the kernel alone, which then boots with no GPU.
    """
    if not (server.gpus and server.has_signed_modules):
        return []
    follows = [
        name for name in server.module_packages if name.endswith(f"-{server.kernel_line}") and not ABI.search(name)
    ]
    return [*server.kernel_metapackages, *follows]


def lookup_command(server: Server, plan: DriverPlan, new: list[str], python: str) -> list[str]:
    """A command that fails unless the new driver can take the old one's place. Empty if none is replaced."""
    if not (plan.choice and plan.replaces):
        return []
    if server.os.family == "RedHat":
        return names.dnf_lookup(new)
    pin = names.branch_pin(plan.choice.branch, plan.choice.source)
    question = {"old": server.driver_packages, "new": new, "pin": pin}
    return [python, "-c", source_of("provisioner.probes", "simulate_new_driver"), json.dumps(question)]


def guard_of(server: Server, steps: dict[str, Any]) -> dict[str, object]:
    """For every package step but the base packages, where the user's own choice may well displace another."""
    guarded = [steps[key] for key in ("headers", "newest_kernel", "signed_kernel", "old", "first", "driver")]
    guarded += [steps["old_fabric_manager"], steps["fabric_manager"] + steps["extras"]]
    return driver_guard.guard_variable(guarded, server.driver_packages)


def driver_steps(server: Server, plan: DriverPlan, context: Context) -> Probe[dict[str, Any]]:
    """The part of the variable `server` that steps/driver.yaml reads, and what is held afterwards."""
    system, choice = supported(server.os).name, plan.choice
    packages = (yield from installable(server, choice)) if choice else names.DriverPackages([])
    headers, newest = names.headers_for(system, server.kernel, str(server.os.arch), server.packages)
    # Modules that are there already stay with their kernel.
    gets_signed_modules = packages.is_signed and (plan.replaces or not server.has_signed_modules)
    holds = [name for name in server.driver_packages if server.gpus and not name.startswith("linux-")]
    branch = choice.branch if choice else (server.installed_version or "").partition(".")[0]
    in_debian = choice and choice.source == "system" and system.startswith("debian")
    return {
        "branch": branch,
        "pin": names.branch_pin(branch, choice.source if choice else None),
        "driver": packages.driver,
        "first": packages.first,
        "lookup": lookup_command(server, plan, [*packages.first, *packages.driver], context.account.python),
        "headers": [] if packages.is_signed else newest[:-1] if context.shares_kernel else headers,
        "newest_kernel": newest,
        "source": choice and choice.source,
        "non_free": debian_non_free(server) if in_debian else None,
        "old": server.driver_packages if plan.replaces else [],
        "old_runfile": plan.replaces and server.has_runfile,
        "hold": holds + held_with_signed_modules(server),
        "signed_kernel": server.kernel_metapackages if gets_signed_modules else [],
    }

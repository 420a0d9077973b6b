from collections import Counter
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import urlsplit

from provisioner.frozen import frozen
from provisioner.language.values import one_or_many, to_bool
from provisioner.probes.server import read_server
from provisioner.remote.reads import FindUser
from provisioner.stack import driver_packages as names
from provisioner.stack.drivers import DriverPins, supported
from provisioner.stack.facts import Driver
from provisioner.stack.installed_driver import fabric_managers
from provisioner.stack.onboarding import DriverPlan, Server, pending_of, plan_driver, refuse_if_busy
from provisioner.stack.tables import Cuda, rows
from provisioner.stack.versions import older, series, within
from provisioner.tasks.base import Context, InputError, Probe, Query, Result, Run, TaskError, arg, each
from provisioner.tasks.gpu.acceptance import BURN_IN, burn_in_seconds
from provisioner.tasks.gpu.checks import AUTO, shaped
from provisioner.tasks.gpu.driver_steps import check_removal, driver_steps, guard_of, held_with_signed_modules
from provisioner.tasks.system import driver_guard
from provisioner.tasks.system.administer import check_word
from provisioner.tasks.system.authorized_key import check_keys

NVIDIA_REPOSITORIES = "https://developer.download.nvidia.com/compute/cuda/repos"
BASE = {
    "Debian": ["build-essential", "ca-certificates", "curl", "git", "pciutils", "bzip2"],
    "RedHat": [
        "gcc",
        "gcc-c++",
        "make",
        "ca-certificates",
        "git",
        "pciutils",
        "bzip2",
        "tar",
        "dnf-command(versionlock)",
    ],
}
USER_KEYS = ("name", "keys", "groups", "sudo", "uid", "shell", "comment")


def check_users(users: Any, *_: object) -> None:
    for user in one_or_many(users):
        if not (isinstance(user, dict) and "name" in user and set(user) <= set(USER_KEYS)):
            raise InputError(f"each of lab_users is a mapping with a name, and perhaps {', '.join(USER_KEYS[1:])}")
        check_word(str(user["name"]))
        for key in one_or_many(user.get("keys")):
            check_keys(str(key))


def as_rehearsed(server: Server, context: Context) -> Server:
    if not (like := context.like):
        return server
    return replace(
        server, gpus=like.facts.gpus or (), has_switch=bool(like.facts.fabric_manager), driver=Driver(None, "absent")
    )


@frozen(kw_only=True)
class ServerCheck(Query):
    """Read a server as root, and work out its onboarding as the variable `server`, or block it. It changes nothing."""

    sets = ("server", driver_guard.VARIABLE)
    after: Literal["nothing", "install", "reboot"] = arg("What onboarding has done so far.", "nothing")
    branch: str = arg(
        "The driver's branch, such as 580.",
        AUTO,
        variable="driver_branch",
        check=shaped(r"\d{3}", "a driver branch, such as 580"),
    )
    modules: Literal["auto", "open", "proprietary"] = arg(
        "The driver's kernel modules.", AUTO, variable="driver_modules"
    )
    source: Literal["auto", "system", "nvidia"] = arg(
        "Whose repository the driver comes from.", AUTO, variable="driver_source"
    )
    allow_change: bool = arg(
        "Replace an installed driver that is older or unfit.", False, variable="allow_driver_change"
    )
    allow_reboot: bool = arg("Reboot when the driver or the system needs it.", False, variable="allow_reboot")
    repositories: str = arg("A mirror of NVIDIA's repositories.", NVIDIA_REPOSITORIES, variable="nvidia_repository")
    toolkit: str = arg(
        "Install a CUDA toolkit in /usr/local: a version, or `true` for the newest that fits.",
        "false",
        variable="system_toolkit",
        check=shaped(r"(?i:true|false|yes|no)|\d+\.\d+", "true, false, or a CUDA version such as 12.8"),
    )
    cudnn: bool = arg("Install the system's cuDNN 9.", False, variable="system_cudnn")
    packages: list[str] = arg("System packages besides the compilers and git.", [], variable="system_packages")
    users: Any = arg(
        "Accounts: each a `name`, with `keys`, `groups`, `sudo`, `uid`, `shell`, `comment`.",
        [],
        variable="lab_users",
        check=check_users,
    )
    burn_in: str = arg(**BURN_IN)
    drains: bool = arg("A `slurm_node` task follows where `server.drain` holds, so Slurm's jobs do not block.", False)
    slurm_drain: bool = arg("Drain a Slurm node for a new driver, a reboot or a burn-in.", True, variable="slurm_drain")
    has_mirror: bool = arg(
        "With fetch_on=controller: apt or dnf has a mirror that the host reaches.", False, variable="has_system_mirror"
    )

    def query(self, context: Context) -> Probe[Result]:
        if context.account.relay and not self.has_mirror:
            fix = "Point the host's apt or dnf, and nvidia_repository, at one. Then pass -e has_system_mirror=true."
            raise TaskError(
                "onboarding needs a mirror: fetch_on=controller does not bring system packages or the driver", fix=fix
            )
        server = as_rehearsed((yield from read_server(context.account)), context)
        will_drain = self.drains and self.slurm_drain and server.is_slurm_node
        if will_drain:
            server = replace(server, jobs=())  # they are looked at again once it is drained
        pins = DriverPins(*(None if value == AUTO else value for value in (self.branch, self.modules, self.source)))
        plan = plan_driver(server, pins, self.allow_change) if self.after == "nothing" else DriverPlan()
        pending = [] if context.like else pending_of(server)
        if burn_in_seconds(self.burn_in):
            refuse_if_busy(server, "the burn-in can't run")
        if pending and self.allow_reboot:
            refuse_if_busy(server, "the host is not rebooted")
        if pending and self.after == "reboot":
            yield from self.explain(pending, server)
        if plan.replaces and server.driver_packages:
            yield from check_removal(server)
        found = (yield from driver_steps(server, plan, context)) | self.other_steps(server, plan)
        found |= {
            "pending": pending,
            "reboot": self.allow_reboot and bool(pending or (server.wants_reboot and not server.jobs)),
        }
        found["drain"] = will_drain and bool(plan.choice or found["reboot"] or burn_in_seconds(self.burn_in))
        found |= {"has_nouveau": server.has_nouveau, "persist": bool(server.gpus) and not server.is_persistent}
        found |= {"gpus": len(server.gpus), "simulated": bool(context.like)}
        found |= yield from self.accounts()
        warnings = []
        if server.wants_reboot and self.after == "reboot":
            warnings.append(
                "the system asks for a reboot, which is pending; -e allow_reboot=true does it when the GPUs are free"
            )
        if (held := held_with_signed_modules(server)) and self.after == "reboot":
            move = "`apt-mark unhold` them and the driver, run `apt full-upgrade`, reboot, and run this again"
            warnings.append(f"{', '.join(held)} are held with the signed driver. To update the kernel, {move}.")
        message = self.summary(server, plan, context) if self.after == "nothing" else ""
        variables = {"server": found} | guard_of(server, found)
        return Result(message=message, data=found, variables=variables, warnings=warnings)

    def accounts(self) -> Probe[dict[str, Any]]:
        users = one_or_many(self.users)
        found = yield from each(FindUser(str(user["name"])) for user in users)
        return {
            "users": users,
            "accounts": [user["name"] for user, entry in zip(users, found, strict=True) if entry],
            "user_keys": [
                {"user": user["name"], "key": key} for user in users for key in one_or_many(user.get("keys"))
            ],
        }

    def explain(self, pending: list[str], server: Server) -> Probe[None]:
        state = " and ".join(pending)
        if not self.allow_reboot:
            raise TaskError(
                f"a reboot is pending: {state}", fix="Reboot it and run this again, or pass -e allow_reboot=true."
            )
        dkms, log = yield from each(map(Run, (["dkms", "status"], ["dmesg"])))
        said = [line for line in log.stdout.splitlines() if "NVRM" in line or "Lockdown" in line][-5:]
        lines = [
            f"after the reboot, {state}",
            f"The kernel is {server.kernel}; DKMS has: {dkms.stdout.strip() or 'nothing'}",
            *said,
        ]
        fix = "Secure Boot is on, and may have refused the modules. " if server.secure_boot else ""
        raise TaskError(
            "\n".join(lines), fix=f"{fix}-e allow_driver_change=true replaces a driver that we did not choose."
        )

    def newest_toolkit(self, server: Server, driver: str | None) -> str:
        fitting = (row for row in reversed(rows(Cuda)) if not (driver and older(driver, row.driver)))
        if row := next((row for row in fitting if all(within(c, *row.capability) for c in server.capabilities)), None):
            return row.version
        raise TaskError("no CUDA toolkit suits this driver and these GPUs", fix="Name one with -e system_toolkit=X.Y.")

    def other_steps(self, server: Server, plan: DriverPlan) -> dict[str, Any]:
        system, version = supported(server.os).name, server.installed_version
        cuda, is_named = self.toolkit, to_bool(self.toolkit) is None
        if not is_named and (to_bool(self.toolkit) or self.cudnn):
            cuda = self.newest_toolkit(server, plan.choice.branch if plan.choice else version)
        # Not `cuda`, which would bring a driver of its own.
        extras = [] if to_bool(self.toolkit) is False else [f"cuda-toolkit-{series(cuda).replace('.', '-')}"]
        if self.cudnn:
            extras.append(f"cudnn9-cuda-{cuda.partition('.')[0]}")
        if server.has_nvlink5:
            extras += [name for name in ("nvlsm", "infiniband-diags") if name not in server.packages]
        from_system = any("-server" in name for name in server.driver_packages)
        has_fabric = any("fabric" in name and found.version == version for name, found in server.packages.items())
        fabric = (
            [names.fabric_manager(version, system, from_system)]
            if server.has_switch and version and not has_fabric
            else []
        )
        url = f"{self.repositories.rstrip('/')}/{system}/{'sbsa' if server.os.arch == 'aarch64' else server.os.arch}"
        is_apt = server.os.family == "Debian"
        needs_nvidia = (plan.choice and plan.choice.source == "nvidia") or (
            self.after != "nothing" and (extras or (fabric and not from_system))
        )
        return {
            "base": [*BASE[str(server.os.family)], *self.packages],
            "system": system,
            "repository": url if needs_nvidia and not any(url in text for text in server.sources) else None,
            # Also where a run ended between adding the repository and reading it. apt shows a URL without its login.
            "update_lists": bool(needs_nvidia and is_apt and urlsplit(url).path not in server.listed_sources),
            "fabric_manager": fabric,
            # Each branch's has a name of its own, and the same files.
            "old_fabric_manager": fabric_managers(server.packages) if fabric and self.allow_change else [],
            "has_nvlink5": server.has_nvlink5,
            "has_switch": server.has_switch,
            "extras": extras,
        }

    def summary(self, server: Server, plan: DriverPlan, context: Context) -> str:
        counts = Counter(f"{gpu.name} (capability {gpu.capability or 'not known'})" for gpu in server.gpus)
        gpus = ", ".join(f"{count} x {name}" for name, count in counts.items())
        if server.has_switch:
            gpus += ", NVLink 5 switches" if server.has_nvlink5 else ", an NVSwitch"
        driver = f"the driver is to be {plan.choice}" if plan.choice else f"the driver {server.installed_version} stays"
        text = f"{server.os.distribution} {server.os.version}; " + (
            f"{gpus}; {driver}" if gpus else "no NVIDIA GPU, so no driver"
        )
        if like := context.like:
            text += f"\nThe GPUs are simulated, as on {like.name}. Loading the driver, and its services, are not run."
        return text

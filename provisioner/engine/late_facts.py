"""The rest of Ansible's facts and magic variables. Each is read when it is first used, or else refused by name.

None may look undefined: a guard such as `when: ansible_selinux is defined` would take the wrong branch.
"""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from provisioner.errors import Undetermined
from provisioner.language.sandbox import Unsupported
from provisioner.probes.scripts import ask, source_of
from provisioner.remote.host import Host

# Those that probes/on_host/more_facts.py gives.
READ_ON_USE = """
    apparmor domain effective_group_id effective_user_id fips fqdn kernel_version machine_id memfree_mb processor_cores
    processor_count processor_nproc processor_threads_per_core real_group_id real_user_id selinux swapfree_mb
    swaptotal_mb uptime_seconds user_gecos user_shell userspace_bits
"""
# The others that ansible-core 2.19's `setup` gives on Linux.
NOT_GIVEN = """
    all_ipv4_addresses all_ipv6_addresses bios_date bios_vendor bios_version board_asset_tag board_name board_serial
    board_vendor board_version chassis_asset_tag chassis_serial chassis_vendor chassis_version cmdline cpu_cores
    default_ipv4 default_ipv6 device_links devices distribution_file_parsed distribution_file_path
    distribution_file_variety distribution_minor_version dns fibre_channel_wwn flags form_factor hostnqn interfaces
    is_chroot iscsi_iqn loadavg locally_reachable_ips lsb lvm memory_mb mounts proc_cmdline processor product_serial
    product_uuid product_version selinux_python_present system_capabilities system_capabilities_enforced system_vendor
    systemd userspace_architecture virtualization_role virtualization_tech_guest virtualization_tech_host
    virtualization_type
"""
# It also gives one for each host key and each network interface.
NOT_GIVEN_PATTERN = re.compile(
    r"ssh_host_key_\w+|lo|(eth|ib|bond|br|docker|virbr|wlan|vlan|team|tun|em|ifb|dummy)\d\w*|(en|wl|ib)[opsxP]\w*\d\w*"
)
MAGIC_NOT_GIVEN = """
    ansible_config_file ansible_dependent_role_names ansible_forks ansible_inventory_sources ansible_play_hosts
    ansible_play_name ansible_play_role_names ansible_playbook_python ansible_role_names ansible_run_tags
    ansible_search_path ansible_skip_tags ansible_version inventory_dir inventory_file play_hosts role_names
"""
READ_NAMES, NOT_GIVEN_NAMES, MAGIC_NAMES = (
    frozenset(names.split()) for names in (READ_ON_USE, NOT_GIVEN, MAGIC_NOT_GIVEN)
)
LATE_NAMES = [f"ansible_{name}" for name in READ_NAMES | NOT_GIVEN_NAMES]
ReadFacts = Callable[[], Mapping[str, Any]]


def is_late(fact: object) -> bool:
    return fact in READ_NAMES or fact in NOT_GIVEN_NAMES or bool(NOT_GIVEN_PATTERN.fullmatch(str(fact)))


def late_fact(fact: str, read: ReadFacts) -> Any:
    found = read() if fact in READ_NAMES else {}
    return found[fact] if fact in found else Unsupported.named(f"ansible_{fact}", "fact")


def reader(host: Host) -> ReadFacts:
    """A function that reads the on-demand facts from a host at its first call, and remembers them."""

    @functools.cache
    def read() -> Mapping[str, Any]:
        probe = ask(host.account.python, source_of("provisioner.probes", "more_facts"), None)
        return dict(replace(host, deadline=None).read(probe))

    return read


def not_read_yet() -> Mapping[str, Any]:
    raise Undetermined("gathering facts")


class LateVariables(Mapping[str, Any]):
    """The on-demand facts and the unsupported names, as a layer of variables.

    It lists no names, so that showing all of a host's variables neither reads nor refuses any.
    """

    def __init__(self, read: ReadFacts | None = None) -> None:
        self.read = read  # None until facts are gathered: till then Ansible has none either

    def __contains__(self, name: object) -> bool:
        if name in MAGIC_NAMES:
            return True
        return bool(self.read) and str(name).startswith("ansible_") and is_late(str(name).removeprefix("ansible_"))

    def __getitem__(self, name: str) -> Any:
        if name in MAGIC_NAMES:
            return Unsupported.named(name, "variable")
        if not self.read or name not in self:
            raise KeyError(name)
        return late_fact(name.removeprefix("ansible_"), self.read)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0


class AnsibleFacts(dict[str, Any]):
    """The value of `ansible_facts`: the gathered facts, and the on-demand ones when they are asked for."""

    def __init__(self, gathered: Mapping[str, Any], read: ReadFacts) -> None:
        super().__init__(gathered)
        self._read = read

    def __missing__(self, fact: str) -> Any:
        if not is_late(fact):
            raise KeyError(fact)
        return late_fact(fact, self._read)

    def __contains__(self, fact: object) -> bool:
        if super().__contains__(fact) or not is_late(fact):
            return super().__contains__(fact)
        Unsupported.refuse(self[str(fact)])
        return True

    def get(self, fact: str, default: Any = None, /) -> Any:
        return self[fact] if fact in self else default  # noqa: SIM401 (this is `get`)

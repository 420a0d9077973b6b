"""A minimal Debian becomes a GPU server, with real apt, users, sudo, systemd and reboots."""

import pytest
from support.gpu_server import give_hardware, new_server
from support.sandbox import NEEDS_SANDBOX

from provisioner.rehearsal.sshd import make_key

pytestmark = NEEDS_SANDBOX


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with new_server(tmp_path_factory.mktemp("server")) as (lab, host):
        lab.variables["lab_users"] = [
            {"name": "alice", "keys": [make_key(host.folder / "id")], "groups": ["gpu"], "sudo": True}
        ]
        yield lab, host


def boot_id(lab, host):
    return lab.ssh(host, "cat /proc/sys/kernel/random/boot_id")


def test_a_new_server_is_onboarded_with_a_reboot_and_a_rerun_changes_nothing(server):
    lab, host = server
    lab.ssh(host, "sudo touch /run/reboot-required")
    first_boot, packages = boot_id(lab, host), lab.ssh(host, "dpkg -l | wc -l")
    assert "base packages" in lab.run("onboard", "--check").succeeded().changed
    assert lab.ssh(host, "dpkg -l | wc -l") == packages
    ran = lab.run("onboard", allow_reboot=True).succeeded()
    assert boot_id(lab, host) != first_boot
    assert (ran.after["torch"], ran.after["kernel test"]) == ("2.8.0+cpu", "not run (no GPU)")
    assert lab.tasks("- {command: g++ --version, become: true}", ansible_user="alice").status == 0
    assert lab.run("onboard", allow_reboot=True).succeeded().changed == []
    lab.run("onboard", expected_gpus=8).failed("8 expected")


@pytest.mark.long
def test_an_environment_with_generations_gets_torch_in_a_new_one(server):
    lab, host = server
    lab.run("environment", env_name="shared", torch_version="auto", cuda_version="auto").succeeded()
    ran = lab.run("onboard", env_name="shared", allow_reboot=True).succeeded()
    assert "is now generation 2" in ran.task("switch")["message"]
    holder = lab.ssh(host, "ls -d miniconda3/envs/.provision-generations/shared/*/lib/python3.*/site-packages/torch")
    assert "/0002/" in holder and "/0001/" not in holder
    assert lab.run("onboard", env_name="shared", allow_reboot=True).succeeded().changed == []


@pytest.mark.long
def test_it_gets_a_driver_and_that_is_replaced_only_when_allowed(server):
    lab, host = server
    give_hardware(lab)
    assert "NVIDIA's key" in lab.run("onboard", "--check").succeeded().changed
    first_boot, pins = boot_id(lab, host), {"driver_branch": 570, "system_toolkit": True, "system_cudnn": True}
    lab.run("onboard", **pins).failed("a reboot is pending: the driver is not loaded", "allow_reboot=true")
    assert boot_id(lab, host) == first_boot
    assert lab.run("onboard", **pins, allow_reboot=True).succeeded().after["driver"] == "570.86.15"
    state = (
        "apt-mark showhold; cat /run/persistence /etc/modprobe.d/*nouveau*; systemctl is-active nvidia-fabricmanager"
    )
    said = lab.ssh(host, f"{state}; dpkg-query -W cuda-toolkit-12-8 cudnn9-cuda-12").splitlines()
    assert {"nvidia-open-570", "nvidia-fabricmanager-570", "Enabled", "blacklist nouveau", "active"} <= set(said)
    assert lab.ssh(host, "cat /etc/modules-load.d/ib_umad.conf; dpkg-query -W nvlsm infiniband-diags").startswith(
        "ib_umad"
    )
    assert lab.run("onboard", allow_reboot=True).succeeded().changed == []

    lab.run("onboard", driver_branch=580).failed("is not of the branch 580", "allow_driver_change=true")
    lab.ssh(host, "echo '7, python' | sudo tee /run/gpu-jobs")
    allowed = {"allow_driver_change": True, "allow_reboot": True}
    assert lab.run("onboard", **allowed).failed("python (pid 7) is using the GPUs").changed == []
    lab.ssh(host, "sudo rm /run/gpu-jobs")
    lab.run("onboard", **allowed, driver_branch=595).failed("find the new driver")
    assert lab.run("verify").succeeded().after["driver"] == "570.86.15"
    assert lab.run("onboard", **allowed).succeeded().after["driver"] == "580.65.06"
    assert lab.run("onboard", **allowed).succeeded().changed == []

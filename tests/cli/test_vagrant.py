"""`-i vagrant`, and what `rehearse` says without Vagrant, a provider or a box. Vagrant itself is a stand-in."""

import os

import pytest
from support.lab import provision, write


@pytest.fixture
def vagrant(lab, monkeypatch):
    monkeypatch.setenv("PATH", f"{lab.folder}/bin:{os.environ['PATH']}")
    monkeypatch.chdir(lab.folder)
    return lambda cases: write(
        lab.folder / "bin/vagrant", f'#!/bin/sh\ncase "$*" in {cases} *) exit 1 ;; esac\n', 0o755
    )


def test_its_running_machines_are_an_inventory(lab, vagrant):
    host = lab.host("gpu1")
    write(lab.folder / "machines", host.ssh_config)
    vagrant("status*) printf '1,gpu1,state,running\\n1,gpu2,state,shutoff\\n' ;; 'ssh-config gpu1') cat machines ;;")
    write(lab.folder / "group_vars/vagrant.yaml", "name: reached")
    ran = provision(
        "run", lab.playbook("- command: touch {{ name }}"), "-i", "vagrant", "--ssh-config", os.devnull, "--json"
    )
    assert list(ran.succeeded().counts) == ["gpu1"] and (host.home / "reached").exists()
    vagrant("status*) echo 1,gpu1,state,not_created ;;")
    provision("facts", "-i", "vagrant").failed("vagrant up", status=2)


@pytest.mark.parametrize(
    ("error", "way_out"),
    [("No usable default provider", "Install VirtualBox"), ("The box could not be found", "PROVISION_BOX")],
)
def test_no_provider_or_box(vagrant, error, way_out):
    vagrant(f"up) echo {error} >&2; exit 1 ;;")
    provision("rehearse", "conda").failed(error, way_out, "--provider sandbox", status=2)


def test_no_vagrant(lab, monkeypatch):
    monkeypatch.setenv("PATH", str(lab.folder))
    provision("rehearse", "conda", "--provider", "vagrant").failed("Vagrant is not installed", "sandbox", status=2)

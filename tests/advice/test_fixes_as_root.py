"""Failures of apt and of the driver, in a sandbox. apt, systemd and reboots are real, and the driver is a stand-in."""

import pytest
from support.advice import cases_for, follow
from support.advice_shell import Shell
from support.gpu_server import give_hardware, new_server
from support.sandbox import NEEDS_SANDBOX

pytestmark = NEEDS_SANDBOX


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    with new_server(tmp_path_factory.mktemp("server")) as (lab, host):
        give_hardware(lab)
        lab.variables["allow_reboot"] = True
        lab.run("onboard").succeeded()
        yield Shell(lab, host, {}, helpers="as_root.sh")


@pytest.mark.parametrize("case", cases_for("server"))
def test_the_fix_ends_the_failure(shell, case):
    status, said = shell.run("start_afresh")
    assert status == 0, said
    follow(case, shell.run)

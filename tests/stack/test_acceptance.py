"""The acceptance checks, on reports in nvidia-smi's form."""

import pytest
from support.lab import write
from support.stand_ins import Venv

from provisioner.probes.health import parse_health, parse_xids
from provisioner.stack import acceptance

LIMITS = acceptance.Limits(100, 5, 5, 85)
GPU = """<gpu><ecc_errors><volatile><dram_correctable>{corrected}</dram_correctable>
<dram_uncorrectable>{uncorrected}</dram_uncorrectable></volatile></ecc_errors>
<remapped_rows><remapped_row_pending>{remap}</remapped_row_pending></remapped_rows>
<clocks_event_reasons><clocks_event_reason_hw_power_brake_slowdown>{brake}</clocks_event_reason_hw_power_brake_slowdown>
<clocks_event_reason_hw_thermal_slowdown>Not Active</clocks_event_reason_hw_thermal_slowdown>
</clocks_event_reasons><temperature><gpu_temp>{heat} C</gpu_temp><gpu_temp_slow_threshold>90 C</gpu_temp_slow_threshold>
</temperature><pci><pci_gpu_link_info><link_widths><max_link_width>16x</max_link_width>
<current_link_width>{width}x</current_link_width></link_widths></pci_gpu_link_info></pci></gpu>"""
HEALTHY = {"corrected": 0, "uncorrected": 0, "remap": "No", "brake": "Not Active", "heat": 40, "width": 16}


def report(**fault):
    return f"<nvidia_smi_log>{GPU.format(**HEALTHY)}{GPU.format(**HEALTHY | fault)}</nvidia_smi_log>"


def complaints(checks):
    return {check.name: check.verdict for check in checks if check.verdict != "passed"}


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ({"corrected": 99}, {}),
        ({"corrected": 100}, {"corrected ECC errors": "warning"}),
        ({"uncorrected": 1}, {"uncorrected ECC errors": "FAILED"}),
        ({"remap": "Yes"}, {"row remapping": "FAILED"}),
        ({"brake": "Active"}, {"power brake": "FAILED"}),
        ({"heat": 86}, {"temperature": "warning"}),
        ({"heat": 90}, {"temperature": "warning", "thermal slowdown": "FAILED"}),
        ({"width": 8}, {"PCIe width": "warning"}),
    ],
)
def test_health(fault, expected):
    assert complaints(acceptance.check_health([parse_health(report(**fault))], LIMITS)) == expected


def test_only_a_recent_fatal_xid_fails():
    log = "[ 10.0] NVRM: Xid (PCI:0000:01:00): 79, gone\n[9000.0] NVRM: Xid (PCI:0000:01:00): 13, a program's own"
    assert [acceptance.check_xids(parse_xids(log, since), [79], 2).verdict for since in (0, 100)] == [
        "FAILED",
        "passed",
    ]


def test_a_gpu_well_below_its_like_is_flagged_and_a_wrong_value_fails():
    def gpu(name, tflops, wrong=0):
        return {
            "name": name,
            "products": {"wrong": wrong, "tflops": tflops},
            "memory": {"wrong": 0, "gb_per_second": 1500},
        }

    fleet = [gpu("A100", 280), gpu("A100", 275), gpu("A100", 240), gpu("V100", 100), gpu("A100", 280, 1)]
    found = [complaints(acceptance.check_load([one], fleet, {}, LIMITS)) for one in fleet]
    assert found == [{}, {}, {"matrix products": "warning"}, {}, {"results": "FAILED"}]


def test_the_playbook_counts_the_gpus_says_what_was_not_run_and_spares_a_running_job(lab, host):
    answers = f"-q) cat {write(lab.folder / 'smi.xml', report())} ;; --query-compute*) echo '7, python' ;;"
    write(host.folder / "bin/nvidia-smi", f"#!/bin/sh\ncase $1 in {answers} esac\n", 0o755)
    lab.variables |= {"env_python": Venv(lab.folder / "venv").with_torch().python, "acceptance": True}
    said = lab.run("verify", expected_gpus=2).succeeded().task("acceptance")["message"]
    assert "not run  python (pid 7) is using the GPUs" in said
    lab.run("verify", expected_gpus=8).failed("8 expected, and the driver shows 2")
    lab.run("verify", burn_in=True).failed("it was asked for, but python (pid 7)")

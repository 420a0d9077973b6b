"""`doctor`, on saved facts and on live hosts."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.lab import provision, snapshot, write
from support.room import real_room
from support.stand_ins import Venv, give_gpus, make_toolkit

from provisioner.tasks.gpu.misspelt import pins_like
from provisioner.tasks.gpu.preflight import Preflight


def facts(driver="570.86", gpu="A100", toolkit=None, gcc=("11.4",), glibc="2.35", env=None, **others):
    return {
        "os": {"family": "Debian", "arch": "x86_64", "glibc": glibc},
        "driver": {"version": driver, "state": "ok"},
        "gpus": [{"name": gpu}],
        "toolkits": [{"path": f"/usr/local/cuda-{toolkit}", "version": toolkit}] if toolkit else [],
        "compilers": [{"path": f"/usr/bin/g++-{version}", "version": version} for version in gcc],
        "envs": {"pytorch": env} if env else {},
        **others,
    }


@pytest.fixture
def examine(tmp_path):
    def run(host, asked):
        path = write(tmp_path / "facts.json", json.dumps({"format": 1, "hosts": {"gpu01": host}}))
        playbook, _, variables = asked.partition(" ")
        ran = provision("doctor", playbook, "--facts", path, "--json", *["-e", variables] * bool(variables))
        found = json.loads(ran.out)["hosts"]["gpu01"]
        assert ran.status == (found["verdict"] == "blocked")
        assert all(finding["fix"] for finding in found["findings"])
        return found

    return run


def test_what_is_likely_warns_and_only_what_is_certain_blocks(examine):
    def rules(host, asked):
        return {finding["rule"]: finding["severity"] for finding in examine(host, asked)["findings"]}

    minor = facts(toolkit="11.8", env={"python": "3.10.9", "torch": "1.13.1+cu116", "torch_cuda": "11.6"})
    assert rules(minor, "extension cuda_toolkit=system") == {"nvcc-mismatch": "warn"}
    assert rules(minor, "apex cuda_toolkit=system") == {"nvcc-mismatch": "blocked"}
    assert examine(facts(toolkit="12.6"), "extension cuda_toolkit=system")["plan"]["cuda"] == "12.6"

    compat = facts("535.183") | {"driver": {"version": "535.183", "compat": [{"path": "/compat", "version": "580.65"}]}}
    assert rules(compat, "pytorch cuda_version=13.0") == {"driver-through-compat": "warn"}
    assert rules(compat | {"gpus": [{"name": "RTX 4090"}]}, "pytorch cuda_version=13.0")["driver-too-old"] == "blocked"
    assert examine(compat, "pytorch")["plan"]["cuda"].startswith("12."), "it is not relied on unless it must be"

    spark = facts("580.95", "GB10", os={"arch": "aarch64", "glibc": "2.39"})
    assert rules(spark, "pytorch torch_version=2.7.1") == {"run-time-compiles": "warn"}
    assert rules(spark, "pytorch torch_version=2.10") == {}
    dropped = rules(facts(gpu="RTX 5090"), 'extension torch_version=2.9 arch_list="10.1,12.0"')
    assert dropped == {"arch-unknown": "blocked"}
    wheel = "https://files.example/ops-1.0+cu12torch2.5-cp310-cp310-linux_x86_64.whl"
    listed = rules(facts(), f"environment python_version=3.12 torch_version=2.6 pip_packages={wheel}")
    assert listed == {"wheel-python": "blocked", "wheel-torch": "warn"}
    assert rules(facts(), "environment cuda_version=12.6 pip_packages=mmcv,mmdet") == {"refused-at-import": "blocked"}
    assert rules(facts(), "environment torch_version=2.7.1 pip_packages=torchaudio==2.5.1") == {
        "companion-torch": "blocked"
    }
    assert rules(facts(), "environment torch_version=2.7.1 pip_packages=torchaudio==2.7.1,torchvision==0.22.1") == {}
    assert rules(facts(), "environment torch_version=2.1.2 pip_packages=vllm") == {"package-limit": "warn"}
    assert "-e driver_branch=595" in str(examine(facts("580.95"), "pytorch torch_version=2.16")["findings"])


@pytest.mark.parametrize(
    ("asked", "words"),
    [("compiler=system", "g++ 12.2, but nvcc 11.7 accepts"), ("arch_list=8.0,9.0", "nvcc 11.7 compiles for")],
)
def test_a_refusal_does_not_blame_a_torch_of_our_own_choosing(examine, asked, words):
    (finding,) = examine(facts(toolkit="11.7", gcc=["12.2"]), f"extension cuda_toolkit=system {asked}")["findings"][:1]
    assert words in finding["message"]


def test_saved_facts_say_that_packages_are_not_solved(tmp_path):
    path = write(tmp_path / "facts.json", json.dumps({"format": 1, "hosts": {"gpu01": facts()}}))
    assert "were not solved" in provision("doctor", "environment", "--facts", path, "-e", "pip_packages=six").err
    assert "were not solved" not in provision("doctor", "pytorch", "--facts", path).err


def test_a_compiler_that_would_fail_is_passed_over(examine):
    new_glibc = facts("580.95", toolkit="13.0", gcc=["14.2"], glibc="2.42")
    assert examine(new_glibc, "extension")["plan"]["compiler"] == "conda"
    assert examine(new_glibc, "extension compiler=system")["findings"][0]["rule"] == "glibc-too-new-for-nvcc"
    source = "pytorch-source pytorch_ref=v2.7.0 cuda_version=cpu"
    assert examine(facts(gcc=["15.1"]), source)["plan"]["gcc"] == "14"
    assert "compiler-too-new-for-source" in str(examine(facts(gcc=["15.1"]), f"{source} compiler=system")["findings"])


OLD_TORCH = {"python": "3.8.10", "torch": "1.9.0+cu102", "torch_cuda": "10.2"}
HEADERLESS = [{"path": "/usr/local/cuda", "version": "12.4", "missing_headers": ["cuda_runtime.h"]}]


@pytest.mark.parametrize(
    ("host", "asked", "plan"),
    [
        (
            facts("410.48", "V100", "10.0", ["5.4"], "2.23"),
            "apex python_version=3.6 torch_version=1.1.0 cuda_version=10.0",
            {"apex_ref": "f3a960f80244cf9e80558ab30f7f7e8cbf03c0a0", "toolkit": "/usr/local/cuda-10.0"},
        ),
        (
            facts("560.35", toolkit="12.6", gcc=["13.2"]),
            "apex torch_version=2.5.1 cuda_version=12.4",
            {"toolkit": "conda", "compiler": "conda", "gcc": "12", "torchvision": "0.20.1"},
        ),
        (facts("535.54"), "apex torch_version=2.4.0 cuda_version=12.4", {"cuda": "12.4"}),
        (facts(), "pytorch torch_version=2.11.0", {"cuda": "12.9"}),
        (facts(gpu="RTX 4090"), "apex apex_amp=true torch_version=2.7.1", {"apex_ref": "25.04"}),
        (facts(toolkit="12.1", gcc=["13.2", "11.4"]), "apex cuda_version=12.1", {"compiler": "/usr/bin/g++-11.4"}),
        (facts("470.82", "K80", "10.1", ["7.5"]), "apex torch_version=1.4.0 cuda_version=10.1", {"arch_list": ["3.7"]}),
        (facts(toolkits=HEADERLESS), "apex cuda_version=12.4", {"toolkit": "conda"}),
        (
            facts(cpus=24, memory_gib=16),
            "pytorch-source pytorch_ref=v2.4.0",
            {"max_jobs": 2, "packages": ["cmake<4", "setuptools<80"], "toolkit": "conda"},
        ),
        (facts(gpu="NVIDIA device 0x2330"), "apex", {"arch_list": ["9.0"]}),
        (facts(tmp={"noexec": True}), "conda", {"tmp": "in each job's folder"}),
        (facts(fabric_manager={"state": "running", "version": "570.86"}), "apex", {"torch": "2.14.1"}),
        # The guide for Colab.
        (
            facts(
                "418.67",
                "Tesla T4",
                "10.1",
                ["7.5"],
                env={"python": "3.6.9", "torch": "1.5.0+cu101", "torch_cuda": "10.1"},
            ),
            "apex",
            {
                "keeps_torch": True,
                "toolkit": "/usr/local/cuda-10.1",
                "apex_ref": "9263bc8c6c16555bd55dd759f1a1b8c0cd187d10",
            },
        ),
        # What is not known is no finding.
        ({}, "apex cuda_toolkit=system compiler=system", {"torch": "2.14.1"}),
    ],
)
def test_a_healthy_host(examine, host, asked, plan):
    found = examine(host, asked)
    assert found["verdict"] != "blocked", found["findings"]
    assert {name: found["plan"][name] for name in plan} == plan


@pytest.mark.parametrize(
    ("host", "asked", "verdict", "words"),
    [
        (
            facts("460.32.03", "T4", "11.2", ["7.5"], env=OLD_TORCH),
            "apex torch_version=1.9.0 cuda_version=10.2 cuda_toolkit=system",
            "blocked",
            ["11.2", "10.2", "Get a 10.2 toolkit with -e", "or another torch"],
        ),
        (facts(gpu="RTX 4090"), "apex apex_amp=true torch_version=2.7.1 apex_ref=master", "blocked", ["=25.04"]),
        (facts(gpu="V100", toolkit="10.2"), "apex torch_version=1.6.0 apex_ref=master", "blocked", ["apex_ref=9263"]),
        (facts(), "apex cuda_version=cpu", "blocked", ["CPU-only", "cuda_ext"]),
        (facts(env={"python": "3.12.1", "torch": "2.8.0", "torch_cuda": None}), "apex", "blocked", ["CPU-only"]),
        (facts(toolkits=HEADERLESS), "apex cuda_version=12.4 cuda_toolkit=system", "blocked", ["lacks cuda_runtime.h"]),
        (facts(env={"python": "3.12.1", "apex": "0.9.10.dev0"}), "apex", "warn", ["unrelated", "replaces it"]),
        (
            facts(env={"python": "3.11.9", "torch": "2.2.2", "torch_cuda": "12.1", "packages": {"numpy": "2.1.0"}}),
            "pytorch",
            "warn",
            ["numpy<2"],
        ),
        (
            facts(env={"python": "3.11.9", "torch": "2.0.1", "torch_cuda": "11.7", "packages": {"setuptools": "70.0"}}),
            "pytorch",
            "warn",
            ["setuptools<70"],
        ),
        (
            facts(
                env={
                    "python": "3.11.9",
                    "torch": "2.2.2",
                    "torch_cuda": "12.1",
                    "packages": {"pytorch": "2.2.2", "mkl": "2025.0"},
                }
            ),
            "pytorch",
            "warn",
            ["mkl<2024.1"],
        ),
        (facts(), "pytorch-source cuda_toolkit=system", "blocked", ["no nvcc", "-e cuda_toolkit=auto"]),
        (facts(fabric_manager={"state": "stopped"}), "pytorch", "blocked", ["Fabric Manager is not running"]),
        (facts(fabric_manager={"version": "565.57.01"}), "apex", "blocked", ["565.57.01", "570.86"]),
        (facts() | {"driver": {"state": "not_loaded"}}, "apex", "blocked", ["Reboot"]),
        (facts() | {"driver": {"state": "mismatch"}}, "apex", "blocked", ["Reboot"]),
        (facts(cpus=32, memory_gib=16), "apex max_jobs=33", "warn", ["-e max_jobs=6"]),
        (
            facts("700.10", env={"python": "3.18.0", "torch": "3.2.0", "torch_cuda": "15.1"})
            | {"gpus": [{"name": "Z900", "compute_capability": "15.0"}]},
            "apex",
            "warn",
            ["newer than our tables"],
        ),
    ],
)
def test_a_fault(examine, host, asked, verdict, words):
    found = examine(host, asked)
    said = " ".join(f"{finding['message']} {finding['fix']}" for finding in found["findings"])
    assert (found["verdict"], [word for word in words if word not in said]) == (verdict, []), said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 1,\n"hosts": {,}}', "facts.json:2"),
        ('{"hosts": {}}', 'no "format" number'),
        ('{"format": 2, "hosts": {}}', "only a newer provision"),
        ('{"format": 1, "hosts": []}', "facts.json: hosts: Expected `object`"),
        (
            '{"format": 1, "hosts": {"a": {"gpus": [{}, {"compute_capability": "new"}]}}}',
            "hosts.a.gpus[1].compute_capability",
        ),
        ('{"format": 1, "hosts": {"a": {"driver": {"state": "fine"}}}}', "hosts.a.driver.state"),
    ],
)
def test_a_bad_facts_file(tmp_path, text, words):
    provision("doctor", "--facts", write(tmp_path / "facts.json", text)).failed(words, status=2)


def test_saved_facts_with_an_inventorys_variables_and_a_playbook_of_ones_own(tmp_path):
    saved = write(tmp_path / "facts.json", json.dumps({"format": 1, "hosts": {"a": facts(), "b": facts()}}))
    inventory = write(tmp_path / "lab.ini", "[old]\na cuda_version=11.8\nb\n")
    playbook = write(tmp_path / "site.yaml", "- {hosts: old, tasks: [set_fact: {torch_version: 2.5}, preflight: {}]}")
    hosts = json.loads(provision("doctor", playbook, "--facts", saved, "-i", inventory, "--json").out)["hosts"]
    assert [(found["plan"]["torch"], found["plan"]["cuda"]) for found in hosts.values()] == [
        ("2.5.1", "11.8"),
        ("2.5.1", "12.4"),
    ]
    said = provision("doctor", playbook, "--facts", saved).out
    assert said.startswith("a, b: ok") and "pinned by torch_version" in said


def test_a_table_is_extended_without_touching_code(tmp_path):
    saved = write(tmp_path / "facts.json", json.dumps({"format": 1, "hosts": {"a": facts()}}))

    def doctor(table):
        write(tmp_path / "provision/tables/torch.yaml", table)
        argv = [sys.executable, "-c", "from provisioner.cli import main; main()", "doctor", "--facts", saved]
        return subprocess.run(argv, capture_output=True, text=True, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)})

    row = "- {version: 2.20, releases: {2.20.0: 0.33.0}, python: [3.11, 3.16], cuda: [12.8], pypi: 12.8}\n"
    assert "2.20.0" in doctor(row).stdout
    refused = doctor(row + row.replace("python", "pyton"))
    assert refused.returncode == 2 and "torch.yaml:2" in refused.stderr and "Did you mean 'python'?" in refused.stderr


def live(lab, *variables):
    return json.loads(lab.command("doctor", "--json", *(f"-e{text}" for text in variables)).out)["hosts"]["one"]


def test_a_live_host_is_judged_as_its_saved_facts_are_and_is_left_untouched(lab):
    toolkit = make_toolkit(lab.folder / "cuda", "12.4")
    host = lab.host(environment={"CUDA_HOME": f"/no/such:{toolkit}"})
    give_gpus(host, "550.54.15, NVIDIA A100-SXM4-80GB, 8.0")
    found = live(lab, "max_jobs=2 cuda_version=12.4")
    assert (found["verdict"], found["plan"]["toolkit"], snapshot(host.home)) == ("ok", str(toolkit), {})
    saved = write(lab.folder / "facts.json", lab.command("facts", "--json").out)
    assert (
        json.loads(provision("doctor", "--facts", saved, "--json", "-emax_jobs=2 cuda_version=12.4").out)["hosts"][
            "one"
        ]
        == found
    )


def test_a_live_hosts_free_disk_is_read(lab, host):
    with real_room():
        found = json.loads(lab.command("facts", "--json").out)["hosts"]["one"]
    # Other tests write meanwhile.
    assert found["disk_free_gib"] == pytest.approx(shutil.disk_usage(host.home).free / 2**30, abs=5)
    assert found["tmp"]["free_gib"] == pytest.approx(shutil.disk_usage("/tmp").free / 2**30, abs=5)


def test_a_toolkit_that_fails_its_trial_is_passed_over_or_if_pinned_blocks(lab, host):
    nvcc = make_toolkit(host.home / "cuda-12.4", "12.4") / "bin/nvcc"
    nvcc.write_text(nvcc.read_text() + """[ "$1" = -V ] || { echo '/usr/bin/ld: cannot find -lcudart'; exit 1; }\n""")
    found = live(lab, "cuda_version=12.4")
    assert (found["plan"]["toolkit"], found["findings"][0]["rule"]) == ("conda", "toolkit-trial")
    lab.run("apex", cuda_version="12.4", cuda_toolkit="system").failed("cannot find -lcudart", "no libcudart.so")
    assert not (host.home / "miniconda3").exists()


def test_a_misspelt_pin_is_warned_of_and_no_variable_of_ours_is_taken_for_one(lab, host):
    saved = write(lab.folder / "facts.json", json.dumps({"format": 1, "hosts": {"one": facts()}}))
    assert "Did you mean torch_version?" in provision("doctor", "--facts", saved, "-etorch_verison=2.5.1").out
    assert "misspelt-pin" in [finding["rule"] for finding in live(lab, "cuda_verison=12.4")["findings"]]
    ours = re.findall(r"^\| `(\w+)`", (Path(__file__).parents[2] / "docs/variables.md").read_text(), re.MULTILINE)
    assert len(ours) > 50 and [name for name in ours if pins_like(Preflight, name) not in ([], [name])] == []


def test_a_stray_apex_blocks(lab):
    write(lab.folder / "checkout/apex/__init__.py", "")
    host = lab.host(environment={"PYTHONPATH": str(lab.folder / "checkout")})
    found = live(lab, f"env_python={Venv(host.home / 'venv').with_torch().python}")
    assert [(finding["rule"], finding["severity"]) for finding in found["findings"]] == [("stray-apex", "blocked")]


def test_a_stopped_fabric_manager_blocks_though_nvidia_smi_looks_healthy(lab, host):
    smi = "case $1 in *fabric*) echo In Progress ;; *) echo 570.86.15, NVIDIA H100, 9.0 ;; esac"
    write(host.folder / "bin/nvidia-smi", f"#!/bin/sh\n{smi}\n", 0o755)
    write(host.folder / "bin/systemctl", "#!/bin/sh\necho inactive; exit 3\n", 0o755)
    assert [finding["rule"] for finding in live(lab)["findings"]] == ["fabric-manager"]


@pytest.mark.parametrize("script", ["printf '\\377\\0 N/A, ,'", "sleep 60", "exit 255"])
def test_an_odd_nvidia_smi_or_nvcc_is_a_fact_that_is_not_known(lab, host, monkeypatch, script):
    monkeypatch.setattr("provisioner.probes.gpu.SMI_SECONDS", 0.3)
    write(host.folder / "bin/nvidia-smi", f"#!/bin/sh\n{script}\n", 0o755)
    write(host.home / "cuda/bin/nvcc", "#!/bin/sh\nprintf 'release \\377'\n", 0o755)
    assert live(lab)["plan"]["arch_list"] == ["8.0+PTX"]


def test_an_unreachable_host(lab, host):
    host.stop()
    lab.command("doctor").failed("unreachable", status=3)

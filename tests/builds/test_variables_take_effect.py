"""A documented variable does its work in each shipped playbook, or the run says that it does not."""

import pytest
from support.contract import assert_converged
from support.lab import snapshot, write
from support.stand_ins import Venv, apex_files, commit, make_toolkit

HOOKS = ".local/state/provision/envs/*"


@pytest.fixture
def env(lab, host):
    made = Venv(host.home / "venv").with_torch("2.6.0")
    lab.variables["env_python"] = made.python
    return made


@pytest.mark.parametrize("playbook", ["conda", "pytorch", "apex"])
def test_env_variables_are_set_on_activation_with_no_toolkit(lab, host, env, playbook):
    commit(lab.folder / "apex", apex_files("C"))
    lab.variables |= {"apex_repo": lab.folder / "apex", "apex_extensions": []}
    run = lambda *flags: lab.run(playbook, *flags, env_variables={"NCCL_DEBUG": "it's on", "MY_PATH": "/first"})  # noqa: E731
    activate = run().succeeded().after["activate"]
    said = lab.ssh(host, f'MY_PATH=/mine; {activate}; echo "$NCCL_DEBUG $MY_PATH"')
    assert said == "it's on /first:/mine"
    assert_converged(run)


def test_env_variables_leave_an_earlier_toolkit_on_activation(lab, host, env):
    toolkit = make_toolkit(host.home / "cuda-12.4", "12.4")
    lab.tasks("- preflight: {for: extension}\n- cuda_toolkit:", env_variables={"MODE": "build"}).succeeded()
    assert lab.run("pytorch", env_variables={"MODE": "build"}).succeeded().changed == []
    lab.run("pytorch", env_variables={"MODE": "run"}).succeeded()
    show = 'echo "${CUDA_HOME-unset} $MODE"'
    said = lab.ssh(host, f"MODE=mine; . {HOOKS}/activate.sh; {show}; . {HOOKS}/deactivate.sh; {show}")
    assert said.splitlines() == [f"{toolkit} run", "unset mine"]


def test_a_variable_that_can_do_nothing_is_named(lab, env):
    assert "conda_packages is set" in lab.run("conda", conda_packages="six").task("preflight")["warnings"][0]
    assert "without -e acceptance=true" in lab.run("verify", burn_in=True).succeeded().text


def test_check_mode_starts_no_burn_in(lab, host, env):
    asked = lab.folder / "asked"
    write(host.folder / "bin/nvidia-smi", f"#!/bin/sh\ntouch {asked}\n", 0o755)
    ran = lab.tasks("- acceptance: {burn_in: true}", "--check").succeeded()
    assert ran.task("acceptance")["message"] == "not run in check mode" and not asked.exists()


def test_check_mode_writes_nothing_through_a_compiler_that_is_ccache_nor_a_lock(lab, host, env):
    env.with_torch("2.6.0", None)
    script = '#!/bin/sh\ncase "$*" in *trial.cpp*) [ "$CCACHE_DISABLE" ] || mkdir ~/.ccache ;; esac\nexec g++ "$@"\n'
    compiler, before = write(lab.folder / "ccache/g++", script, 0o755), snapshot(host.home, times=True)
    lab.run("extension", "--check", "--lock", lab.folder / "lab.lock", compiler=compiler).succeeded()
    lab.run("verify", "--check").succeeded()
    assert snapshot(host.home, times=True) == before and not (lab.folder / "lab.lock").exists()

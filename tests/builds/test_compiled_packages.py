"""Several compiled packages from one spec, and what preflight passes on."""

import json

import pytest
from support.lab import write
from support.projects import Workshop
from support.stand_ins import Venv, commit, give_gpus, make_wheel

from provisioner.store import shipped_playbooks

TASKS = f"""
    - preflight: {{for: environment}}
    - import_tasks: {shipped_playbooks()}/steps/compiled_packages.yaml
    - verify:
"""
NEEDS_TORCH = '''
    from dataclasses import dataclass
    from provisioner.tasks.base import Query, Result, arg, known
    from provisioner.tasks.gpu.decision import Decision

    @dataclass(frozen=True, kw_only=True)
    class NeedsTorch(Query):
        """Choose again, as a solver does."""

        version: str = arg("The version.")

        def query(self, context):
            return known(Result(data=context.earlier(Decision).with_torch(self.version).stack_variable()))
'''


@pytest.fixture
def shop(lab, web):
    shop = Workshop(lab, web)
    shop.host()
    return shop


def test_two_extensions_are_built_into_one_environment_and_locked(lab, shop):
    locked = commit(lab.folder / "more", shop.files("more"))
    options = {
        "ops": {"source": shop.project(), "variables": {"MODE": "fast"}},
        "more": {"source": f"file://{lab.folder}/more", "modules": ["more._C"]},
    }
    lab.variables |= {"pip_packages": ["ops", "more"], "package_options": options}
    lock = lab.folder / "lab.lock"
    lab.tasks(TASKS, "--check").succeeded()
    ran = lab.tasks(TASKS, "--lock", lock).succeeded()
    assert ran.changed[-2:] == ["ops", "more"] and ran.after["imports"] == "2 of 2 compiled modules"
    assert (shop.built_with(), shop.built_with("more")) == ("torch 2.5.1 mode fast", "torch 2.5.1 mode None")
    (entry,) = json.loads(lock.read_text())["kinds"]
    assert (entry["kind"]["goal"], sorted(entry["builds"])) == ("environment", ["extension:more", "extension:ops"])

    commit(lab.folder / "more", {"README": "moved"})
    shop.host("later")
    again = lab.tasks(TASKS, "--lock", lock).succeeded()
    assert again.task("more")["result"]["commit"] == locked and again.counts["one"]["changed"] == 0
    assert shop.built_with("more", "later") and shop.builds == ["ops", "more"]

    options["ops"]["variables"] = {"MODE": "exact"}
    assert lab.tasks(TASKS, "-l", "one", "--check").succeeded().changed == ["ops"]


def test_verify_answers_for_a_package_that_no_task_built(lab, shop):
    lab.variables |= {"pip_packages": ["ops"], "package_options": {"ops": {"source": shop.project()}}}
    lab.tasks("- preflight: {for: environment}\n- verify:").failed("ops is not installed")
    lab.tasks("- preflight: {for: environment}\n- compiled_package: {name: opss}").failed("Did you mean 'ops'?")


def test_verify_says_that_no_task_installed_a_files_packages(lab, shop):
    write(lab.folder / "requirements.txt", "einops\n")
    ran = lab.tasks("- preflight: {for: conda}\n- verify:", env_file="requirements.txt").succeeded()
    assert "has no `env` task" in ran.task("verify")["warnings"][0]


def test_a_build_gets_the_requirements_that_it_declares_and_the_environment_does_not(lab, shop):
    make_wheel(shop.index, "generator", "1.0")
    folder = shop.project(before="import generator")
    write(folder / "pyproject.toml", '[build-system]\nrequires = ["setuptools", "generator>=1", "torch>=9"]\n')
    shop.build().succeeded()
    assert shop.built_with() == "torch 2.5.1 mode None" and not list(shop.env.site.glob("generator*"))


def test_a_build_requirement_that_is_none_is_refused_with_its_file(shop):
    write(shop.project() / "pyproject.toml", '[build-system]\nrequires = ["setuptools >>= 1"]\n')
    shop.build().failed("the [build-system] in the pyproject.toml", "can't be read")


def test_an_optional_torch_may_be_absent_and_is_chosen_when_it_is_needed(lab, host):
    lab.variables["env_python"] = Venv(host.home / "venv").python
    give_gpus(host, "550.54.15, NVIDIA H100 PCIe, 9.0")
    write(lab.folder / "task_types/needs_torch.py", NEEDS_TORCH)
    ran = lab.tasks(TASKS + "    - needs_torch: {version: 2.5.1}").succeeded()
    assert ran.task("preflight")["result"]["plan"]["torch"] is None and "kernel test" not in ran.after
    assert ran.task("needs_torch")["result"].items() >= {"torch": "2.5.1", "cuda": "12.4"}.items()
    tasks = "- preflight: {for: environment}\n- needs_torch: {version: 1.13.1}"
    lab.tasks(tasks).failed("no code for the NVIDIA H100", "Edit the list of packages to ask for")
    lab.tasks(tasks, torch_version="2.5").failed("need torch 1.13.1, but torch_version asks for torch 2.5")


def test_each_play_works_in_the_environment_that_its_file_or_its_variables_name(lab, host):
    write(lab.folder / "environment.yml", "name: paper\ndependencies: [python=3.11]\n")
    tasks = [{"preflight": {"for": "conda"}}, {"debug": {"msg": "{{ env_name }} {{ stack.kind.env }}"}}]
    plays = [
        {"hosts": "all", "vars": variables, "tasks": tasks}
        for variables in ({"env_file": "environment.yml"}, {"env_name": "own"}, {})
    ]
    ran = lab.run(write(lab.folder / "site.yaml", json.dumps(plays))).succeeded()
    said = [task["message"] for task in ran.tasks() if task["task"] == "debug"]
    assert said == ["paper paper", "own own", "pytorch pytorch"]


def test_a_faulty_file_stops_the_run_before_any_host(lab, host):
    ran = lab.run("pytorch", env_file=write(lab.folder / "requirements.txt", "numpy\ntorch=2\n"))
    assert ran.failed("requirements.txt:2", status=2).out == ""

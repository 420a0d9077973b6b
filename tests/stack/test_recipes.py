"""A package is added by one YAML file, and its limits then count in the one choice."""

import json
import os
import subprocess
import sys

import pytest
from support.hosts import host
from support.lab import write

from provisioner.stack.recipes import Architectures

OLD_OPS = "source: https://git.example/old-ops\nlimits: {torch: '<2.5.1', python: '<3.12'}\n"
NEW_OPS = "source: https://git.example/new-ops\nref: v2.10\nlimits: {torch: '>=2.4', cuda: '<12.4'}\ngib_per_job: 8\n"


@pytest.fixture
def doctor(tmp_path):
    """Recipes are read once in a process, so each run has its own."""

    def run(recipes, gpu="A100"):
        for name, text in recipes.items():
            write(tmp_path / f"provision/recipes/{name}.yaml", text)
        hosts = {"a": host(gpus=[gpu], cpus=16, memory_gib=32).to_json()}
        facts = write(tmp_path / "facts.json", json.dumps({"format": 1, "hosts": hosts}))
        playbook = write(tmp_path / "site.yaml", "- {hosts: all, tasks: [preflight: {for: environment}]}")
        argv = [sys.executable, "-c", "from provisioner.cli import main; main()", "doctor", playbook, "--json"]
        argv += ["--facts", facts, "-e", f"pip_packages={','.join(recipes)}"]
        return subprocess.run(argv, capture_output=True, text=True, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)})

    return run


def test_the_limits_of_two_packages_steer_one_choice(doctor):
    plan = json.loads(doctor({"old-ops": OLD_OPS, "new-ops": NEW_OPS}).stdout)["hosts"]["a"]["plan"]
    expected = {"torch": "2.5.0", "python": "3.11", "cuda": "12.1", "max_jobs": 4}
    assert plan.items() >= (expected | {"old-ops_ref": None, "new-ops_ref": "v2.10"}).items()


def test_two_packages_that_no_torch_suits_are_both_named_and_a_third_is_not(doctor):
    recipes = {
        "old-ops": OLD_OPS,
        "any-ops": "source: https://git.example/any",
        "new-ops": NEW_OPS.replace("2.4", "2.6", 1),
    }
    ran = doctor(recipes)
    (finding,) = json.loads(ran.stdout)["hosts"]["a"]["findings"]
    assert ran.returncode == 1 and finding["message"].endswith("No plan suits old-ops and new-ops together.")
    assert "needs torch" in finding["message"] and "env_name" in finding["fix"]


def test_a_gpu_that_is_too_old_for_a_package_blocks(doctor):
    ran = doctor({"ops": "source: https://git.example/ops\nlimits: {capability: '>=8.0'}"}, gpu="V100")
    assert ran.returncode == 1 and "ops needs a GPU of capability >=8.0, not 7.0" in ran.stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("limit: {}", "unknown field `limit`"),
        ("limits: {torch: 2.4}", "Invalid specifier"),
        ("hook: mine", "there is no hook 'mine'"),
        ("imports: ops\nkernels: [{name: add, module: ops._C, check: 'if'}]", "the check of add is not Python"),
        ("- a list", "a mapping"),
        ("depth: 1\nlimits: {", "ops.yaml:"),
    ],
)
def test_a_faulty_recipe_is_bad_input(doctor, text, words):
    ran = doctor({"ops": text})
    assert ran.returncode == 2 and "ops.yaml" in ran.stderr and words in ran.stderr, ran.stderr
    assert "Traceback" not in ran.stderr


def test_architectures_are_spelt_as_the_recipe_says():
    assert Architectures(variable="ARCHS", format="80", separator=",").value_for(("8.0", "9.0+PTX")) == "80,90"

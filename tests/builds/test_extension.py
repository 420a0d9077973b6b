"""extension.yaml with small projects and a stand-in torch. tests/hosts builds the real example."""

import pytest
from support.contract import assert_slow_contract
from support.lab import provision, write
from support.stand_ins import OPS_SETUP, OPS_SOURCE, Venv

PYPROJECT = """
    [project]
    name = "ops"
    version = "2.0"
    [tool.setuptools]
    packages = ["ops"]
    ext-modules = [{name = "ops._C", sources = ["module.c"]}]
"""


@pytest.fixture
def project(lab, host):
    write(lab.folder / "ops/module.c", OPS_SOURCE)
    write(lab.folder / "ops/ops/__init__.py", "")
    env = Venv(host.home / "venv").with_torch("2.5.1", None)
    lab.variables |= {"env_python": env.python, "extension_repo": lab.folder / "ops"}
    return lab.folder / "ops"


def test_the_contract_with_a_cpu_torch_that_needs_no_toolkit(lab, host, project):
    write(project / "setup.py", OPS_SETUP)
    built = assert_slow_contract(lambda *flags: lab.run("extension", *flags), host.home, "extension")
    assert built.task("cuda_toolkit")["result"]["cuda_home"] is None
    assert built.after["ops"] == "2.0, 1 module"


def test_a_labs_own_copy_of_the_example_is_the_one_that_is_built(lab, project):
    provision("init", lab.folder / "lab").succeeded()
    write(lab.folder / "lab/playbooks/example_extension/setup.py", "raise SystemExit('error: the edited copy')")
    del lab.variables["extension_repo"]
    lab.run(lab.folder / "lab/playbooks/extension.yaml").failed("the edited copy")


def test_a_project_with_no_setup_py_and_its_own_check(lab, project):
    write(project / "pyproject.toml", PYPROJECT)
    write(project / "ops/__init__.py", "def provision_check(device):\n    raise ValueError('wrong on ' + device)\n")
    lab.run("extension", extension_modules=["ops._C"]).failed("the check of ops failed", "wrong on cpu")


def test_a_module_that_was_asked_for_must_be_made(lab, project):
    write(project / "setup.py", OPS_SETUP)
    lab.run("extension", extension_modules=["ops._cuda"]).failed("did not make ops._cuda (it made: ops._C)")

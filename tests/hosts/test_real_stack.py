"""A bare home, over real sshd, through real conda, torch and nvcc. The command is an installed wheel, run elsewhere."""

import contextlib
import hashlib
import json
import os
import shutil
import ssl
import subprocess
import sys

import pytest
import yaml
from support.contract import assert_slow_contract
from support.lab import CACHE, CONDA_PACKAGES, ROOT, Lab, Ran, snapshot, write
from support.programs import call, conda_prefix, real_gxx
from support.stand_ins import apex_files, commit, make_wheel

from provisioner.store import UNFINISHED

pytestmark = pytest.mark.hosts


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """pip builds a wheel from a git URL. The repository is a copy, so that what is not committed yet is tested too."""
    folder = tmp_path_factory.mktemp("installed")
    for name in ("provisioner", "playbooks", "inventories"):
        shutil.copytree(ROOT / name, folder / "repo" / name, ignore=shutil.ignore_patterns("__pycache__"))
    commit(
        folder / "repo",
        {
            name: (ROOT / name).read_text()
            for name in ("pyproject.toml", "README.md", ".gitignore", "Vagrantfile", "LICENSE")
        },
    )
    call(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    call(
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder / "venv/bin/python",
        "install",
        "-q",
        "--no-compile",
        f"git+file://{folder}/repo",
    )
    shutil.rmtree(folder / "repo")
    return folder / "venv/bin/provision"


@pytest.fixture(scope="module")
def stack(tmp_path_factory, installed):
    """The host's own nvcc is a real 12.8, and torch 2.5.1 is built for CUDA 12.4."""
    with contextlib.ExitStack() as running:
        lab = Lab(tmp_path_factory.mktemp("stack"), running)
        other = conda_prefix(lab.folder / "cuda", "cuda-version=12.8", "cuda-nvcc-tools")
        host = lab.host(environment={"CUDA_HOME": str(other)})
        lab.variables |= {"conda_source": "channel", "torch_version": "2.5.1"}

        def run(*flags):
            options = [
                "-i",
                "one,",
                "--ssh-config",
                lab.config,
                "--json",
                "-e",
                json.dumps(lab.variables, default=str),
                *flags,
            ]
            done = subprocess.run(
                [installed, "run", "extension", *options], cwd=lab.folder, capture_output=True, text=True
            )
            return Ran(done.returncode, done.stdout, done.stderr)

        assert run("--check").succeeded().changed == ["conda"]
        assert snapshot(host.home) == {}
        yield lab, host, run, run().succeeded()
    shutil.rmtree(lab.folder)


def test_a_bare_home_gets_the_example_with_its_cuda_source_compiled(stack):
    _, _, run, first = stack
    assert first.changed == ["conda", "env", "cuda_toolkit", "extension"]
    assert first.task("extension")["result"]["modules"] == ["provision_example._cpp", "provision_example._cuda"]
    assert first.after["imports"] == "2 of 2 compiled modules"
    assert first.after["torchvision"] == "0.20.1"
    assert run().succeeded().changed == []


def test_without_the_extra_a_borrowed_module_is_refused_with_the_install_command(installed):
    playbook = ROOT / "tests/like_ansible/cases/borrowed.yaml"
    done = subprocess.run([installed, "lint", playbook], capture_output=True, text=True)
    Ran(done.returncode, done.stdout, done.stderr).failed("pip install '.[ansible]'", status=2)


def test_the_mismatch_was_mended_and_is_refused_for_apex_when_pinned(stack):
    lab, _, _, first = stack
    (table,) = [event for event in first.events if event["event"] == "versions"]
    (nvcc,) = [row for row in table["rows"] if row["name"] == "nvcc"]
    assert nvcc["before"].startswith("12.8") and nvcc["after"] == "12.4 (conda)"
    lab.run("apex", cuda_toolkit=lab.folder / "cuda").failed("CUDA 12.4", "has nvcc 12.8", "-e cuda_toolkit=auto")


def test_the_activated_environment_builds_the_users_own_kernels(stack):
    lab, host, _, first = stack
    own = "printf '#include <cublas_v2.h>\\n__global__ void k() {}' > k.cu && nvcc -c k.cu && $CUDA_HOME/bin/nvcc -V"
    said = lab.ssh(host, f"{first.after['activate']} && {own} && which python && conda deactivate && echo $CUDA_HOME")
    assert "release 12.4" in said
    assert said.splitlines()[-2:] == [f"{host.home}/miniconda3/envs/pytorch/bin/python", f"{lab.folder}/cuda"]


@pytest.mark.parametrize("era", [*(pytest.param(era, marks=pytest.mark.long) for era in "AB"), "C"])
def test_each_apex_era_against_real_torch_and_nvcc(stack, era):
    lab, *_ = stack
    commit(lab.folder / era, apex_files(era))
    built = lab.run("apex", apex_repo=f"file://{lab.folder / era}").succeeded()
    assert (built.changed, built.after["imports"]) == (["apex"], "4 of 4 compiled modules")


@pytest.mark.parametrize("gcc", [8, 9])
@pytest.mark.long
def test_the_oldest_compiler_is_that_of_real_torch(stack, gcc):
    lab, host, *_ = stack
    (include,) = host.home.glob("miniconda3/envs/pytorch/lib/python3.??/site-packages/torch/include")
    argv = [real_gxx(gcc), "-std=c++17", "-fsyntax-only", f"-I{include}", "-xc++", include / "c10/util/C++17.h"]
    is_accepted = subprocess.run(argv, capture_output=True).returncode == 0
    said = lab.command("doctor", "apex", "--json", "-e", f"torch_version=2.5.1 compiler={real_gxx(gcc)}").out
    assert is_accepted == ("compiler-too-old" not in said) == (gcc == 9)


@pytest.mark.long
def test_ccache_spares_the_cuda_source_after_an_edit_and_a_lost_architecture_is_noticed(stack):
    lab, host, *_ = stack
    source = shutil.copytree(ROOT / "playbooks/example_extension", lab.folder / "edited")
    setup = (source / "setup.py").read_text()
    before = lab.run("verify").succeeded().after["imports"]
    statistics = "CCACHE_DIR=~/.cache/provision/ccache miniconda3/envs/provision-ccache/bin/ccache"
    lab.ssh(host, f"{statistics} --zero-stats")
    write(source / "setup.py", f"{setup}\n# edited\n")
    lab.run("extension", extension_repo=source).succeeded()
    assert "\ncache_miss\t0\n" in lab.ssh(host, f"{statistics} --print-stats")
    write(source / "setup.py", f"import os; os.environ['TORCH_CUDA_ARCH_LIST'] = '9.0'\n{setup}")
    lab.run("extension", extension_repo=source, arch_list="8.0").failed("8.0")
    assert lab.run("verify").succeeded().after["imports"] == before


def test_a_real_package_is_built_by_name_from_its_sdist_and_a_wrong_kernel_is_noticed(stack):
    lab, host, *_ = stack
    only_the_cpus = {"deepspeed": {"variables": {"DS_BUILD_FUSED_ADAM": 0, "DS_ACCELERATOR": "cpu"}}}
    built = lab.run("environment", pip_packages=["deepspeed"], package_options=only_the_cpus).succeeded()
    assert built.task("deepspeed")["result"]["modules"] == ["deepspeed.ops.adam.cpu_adam_op"]
    (site,) = host.home.glob("miniconda3/envs/pytorch/lib/python3.??/site-packages")
    receipt = json.loads(next(site.glob("deepspeed-*/provision.json")).read_text())
    assert len(receipt["costs"]["seconds"]) == 2 and "processor" in receipt["details"]
    with (site / "deepspeed/ops/adam/__init__.py").open("a") as file:
        file.write("\nfrom torch.optim import SGD as DeepSpeedCPUAdam\n")
    lab.run("verify").failed("DeepSpeedCPUAdam differs from torch's result")


@pytest.mark.long
def test_a_real_installer(lab, host):
    tools = conda_prefix(lab.folder / "tools", "constructor", "python=3.12")
    recipe = {"name": "Mini", "version": "1", "channels": ["conda-forge"], "specs": ["python=3.12", "conda", "pip"]}
    write(lab.folder / "recipe/construct.yaml", yaml.safe_dump(recipe))
    options = ["--output-dir", lab.folder, "--cache-dir", CACHE / "constructor"]
    bundle = ssl.get_default_verify_paths().cafile or ""
    call(
        tools / "bin/constructor",
        lab.folder / "recipe",
        *options,
        env={"HOME": str(lab.folder), "PATH": "/usr/bin:/bin", "CONDA_SSL_VERIFY": bundle},
    )
    (installer,) = lab.folder.glob("Mini-*.sh")
    variables = {
        "conda_installer": installer,
        "conda_installer_sha256": hashlib.sha256(installer.read_bytes()).hexdigest(),
    }
    run = lambda *flags: lab.tasks("- conda:", *flags, **variables)  # noqa: E731
    assert_slow_contract(run, host.home, "conda-installer", when=(host.home / "miniconda3/conda-meta").exists)
    assert lab.ssh(host, "miniconda3/bin/conda --version").startswith("conda ")
    shutil.rmtree(lab.folder)


def test_the_agent_runs_on_python_3_5(lab):
    python = conda_prefix(lab.folder / "old", "python=3.5", "pip") / "bin/python"
    host = lab.host(environment={"LC_ALL": "C"})
    commit(lab.folder / "repo", {"a.txt": "one\n"})
    (host.home / "src" / UNFINISHED).mkdir(parents=True)
    tasks = """
        - git: {repo: "{{ repo }}", dest: ~/src} # mending it takes a script
        - copy: {content: "é\\n", dest: ~/café}
        - lineinfile: {path: ~/café, line: more}
        - {shell: cat café > copied, detach: true}
        - file: {path: ~/café, state: absent}
        - pip: {name: "{{ wheel }}"}
        - stack_facts:
        - wait_for: {port: "{{ port }}"} # so that the last of the agent's modules is loaded too
        - assert: {that: ansible_python.version.minor == 5}
    """
    lab.variables |= {"ansible_python_interpreter": python, "port": host.port, "repo": lab.folder / "repo"}
    site = python.parents[1] / "lib/python3.5/site-packages"
    write(site / UNFINISHED, ""), write(site / "tool-1.0.dist-info/METADATA", "Name: tool\nVersion: 1.0\n")
    lab.run(lab.playbook(tasks, gather_facts=True), wheel=make_wheel(lab.folder, "tool", "1.0")).succeeded()
    assert (host.home / "src/a.txt").exists() and (site / "tool/__init__.py").exists()
    assert (host.home / "copied").read_text() == "é\nmore\n"


@pytest.mark.long
def test_the_demo(tmp_path):
    (tmp_path / "packages").symlink_to(CONDA_PACKAGES)
    CONDA_PACKAGES.mkdir(parents=True, exist_ok=True)
    said = call(sys.executable, ROOT / "scripts/demo.py", env=os.environ | {"PROVISION_DEMO_FOLDER": str(tmp_path)})
    assert "1 of 1 compiled modules" in said and "The rerun changed nothing" in said
    assert "provision run playbooks/apex.yaml" in said
    assert not list(tmp_path.glob("*/home/miniconda3/envs/provision-cuda*")), "a CPU-only torch needs no toolkit"
    shutil.rmtree(tmp_path)

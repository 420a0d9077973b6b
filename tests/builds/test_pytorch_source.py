"""pytorch-source.yaml over SSH, with a small CMake project in PyTorch's place."""

import tarfile

import pytest
from support.contract import assert_converged, assert_slow_contract, before_job
from support.lab import write
from support.stand_ins import Venv, build_tools, commit, git, make_toolkit
from support.tiny_torch import PART, VISION, build_needs, source_files

OPTIONS = {"BLAS": "Eigen", "USE_MAGMA": False}


class Bench:
    def __init__(self, lab):
        self.lab, self.repo, self.part = lab, lab.folder / "pytorch", lab.folder / "part"
        self.toolkit = make_toolkit(lab.folder / "cuda-12.4", "12.4")
        self.host = lab.host(environment={"CUDA_HOME": str(self.toolkit), "PIP_NO_INDEX": "1"})
        self.env = Venv(self.host.home / "venv")
        write(self.env.site / "needs.pth", str(build_needs()))
        (self.env.python.parent / "cmake").symlink_to(build_needs() / "cmake/data/bin/cmake")
        (self.env.python.parent / "ninja").symlink_to(build_tools() / "bin/ninja")
        lab.variables |= {"env_python": self.env.python, "pytorch_repo": f"file://{self.repo}"}
        lab.variables |= {"pytorch_options": OPTIONS, "cuda_version": "cpu"}

    def release(self, version):
        commit(self.part, PART)
        commit(self.repo, source_files(version))
        git(self.repo, "submodule", "add", "-q", f"file://{self.part}", "third_party/part")
        commit(self.repo, {})
        git(self.repo, "tag", f"v{version}")
        self.lab.variables["pytorch_ref"] = f"v{version}"

    def with_cuda(self):
        self.release("2.8.0")
        cudnn = self.lab.folder / "my cudnn"
        write(cudnn / "include/cudnn.h", "#define CUDNN_MAJOR 9\n#define CUDNN_MINOR 1\n")
        write(cudnn / "lib64/libcudnn.so.9", "")
        self.lab.variables |= {"cuda_version": "12.4", "cudnn": cudnn}
        return cudnn

    def run(self, *flags, **variables):
        return self.lab.run("pytorch-source", *flags, **variables)


@pytest.fixture
def bench(lab):
    return Bench(lab)


@pytest.mark.hosts
def test_the_contract(bench):
    bench.release("2.8.0")
    configuring = lambda: any(bench.host.home.glob(".cache/provision/build/work/*/source/build"))  # noqa: E731
    built = assert_slow_contract(bench.run, bench.host.home, "pytorch", configuring)
    assert (built.after["torch"], built.after["training step"]) == ("2.8.0 (CPU)", "passed")
    assert bench.lab.run("pytorch", cuda_version="auto").succeeded().changed == []


@pytest.mark.long
def test_the_era_of_scikit_build_and_any_cmake_option(bench):
    bench.release("2.14.0")
    built = bench.run(pytorch_options=OPTIONS | {"-DGREETING": "s3cret words"}).succeeded()
    assert bench.env.evaluate("import torch; print(torch._C.__doc__)") == "s3cret words"
    assert "s3cret" not in built.text + next(bench.env.site.glob("torch-*/provision.json")).read_text()


@pytest.mark.long
def test_a_followed_branch_keeps_its_submodules_in_step(bench):
    bench.release("2.8.0")
    assert bench.run(pytorch_ref="master").succeeded().after["torch"] == "2.8.0a0 (CPU)"
    commit(bench.part, {"part.c": "#error the new part\n"})
    git(bench.repo, "submodule", "update", "-q", "--remote")
    commit(bench.repo, {})
    bench.run(pytorch_ref="master").failed("#error the new part")
    bench.lab.run("verify").succeeded()


@pytest.mark.long
def test_a_branch_may_move_while_it_is_configured_or_tested(bench):
    bench.release("2.8.0")
    with before_job("pytorch", lambda: commit(bench.repo, {"README": "moved"})):
        configured = bench.run(pytorch_ref="master", configure_only=True).succeeded()
    assert "USE_CUDA 0" in configured.task("pytorch_source")["message"]
    bench.run(pytorch_ref="master").succeeded()
    with before_job("tests", lambda: commit(bench.repo, {"README": "moved again"})):
        tested = bench.run(pytorch_ref="master", pytorch_tests=True).succeeded()
    assert "its tests passed" in tested.task("pytorch_source")["message"]


@pytest.mark.long
def test_a_build_that_configures_without_cuda_stops_right_there(bench):
    cudnn = bench.with_cuda()
    bench.run().failed("asked for CUDA, but CMake configured without it")
    assert not list(bench.host.home.glob(".cache/provision/build/work/*/source/build/**/part.c.o"))

    write(bench.toolkit / "include/wanted_by_cmake.h", "")
    configure = lambda *flags: bench.run(*flags, configure_only=True)  # noqa: E731
    assert "USE_CUDA 1, USE_CUDNN 1" in configure().succeeded().task("pytorch_source")["message"]
    assert_converged(configure)
    assert not list(bench.env.site.glob("torch*"))

    built = bench.run(env_variables={"PYTHONPATH": "/built"}).succeeded()
    show, hooks = 'echo "$LD_LIBRARY_PATH $PYTHONPATH"', ".local/state/provision/envs/*"
    said = bench.lab.ssh(
        bench.host, f"PYTHONPATH=/mine; . {hooks}/activate.sh; {show}; . {hooks}/deactivate.sh; {show}"
    )
    assert (built.after["cuDNN"], said) == ("90100", f"{cudnn}/lib64 /built:/mine\n /mine")


@pytest.mark.long
def test_the_checkouts_own_floor_of_cuda_counts(bench):
    bench.with_cuda()
    floor = 'message(FATAL_ERROR "PyTorch requires CUDA 12.6 or above.")'
    commit(bench.repo, {"cmake/public/cuda.cmake": floor})
    bench.run(pytorch_ref="master", torch_version="2.8").failed("CUDA 12.6 or later, not 12.4", "-e cuda_version=12.6")


def test_the_nccl_that_it_clones_comes_from_the_mirror_and_suits_the_cuda(bench):
    bench.with_cuda()
    write(bench.toolkit / "include/wanted_by_cmake.h", "")
    mirror = bench.lab.folder / "it's a mirror"
    commit(mirror / "NVIDIA/nccl", {"Makefile": "all:\n\ttouch made\n"})
    git(mirror / "NVIDIA/nccl", "tag", "for-12.4")
    clone = "git clone --branch for-$CUDA_VERSION https://git.example/NVIDIA/nccl && make -C nccl"
    setup = f"import os\nassert not os.system({clone!r})\n{(bench.repo / 'setup.py').read_text()}"
    commit(bench.repo, {"setup.py": setup})
    mirrors = {"https://git.example/": f"file://{mirror}/"}
    bench.run(pytorch_ref="master", torch_version="2.8", configure_only=True, git_mirrors=mirrors).succeeded()
    assert list(bench.host.home.glob(".cache/provision/build/work/*/source/nccl/made"))


def test_magma_from_an_archive(bench, web):
    bench.with_cuda()
    with tarfile.open(web[0] / "magma.tar.gz", "w:gz") as archive:
        archive.add(write(bench.lab.folder / "magma.h", ""), "include/magma.h")
    variables = {"pytorch_options": "BLAS=Eigen", "magma_url": f"{web[1]}/magma.tar.gz"}
    run = lambda *flags: bench.lab.tasks("- preflight: {for: source}\n- build_libraries:", *flags, **variables)  # noqa: E731
    assert (
        bench.lab.ssh(bench.host, f"ls {run().succeeded().task('build_libraries')['result']['magma']}/*") == "magma.h"
    )
    assert_converged(run)


@pytest.mark.long
def test_torchvision_and_pytorchs_own_tests(bench):
    bench.release("2.8.0")
    # From 0.29 its operators are in _C_stable.
    commit(bench.lab.folder / "vision", VISION | {"setup.py": VISION["setup.py"].replace("_C", "_C_stable")})
    git(bench.lab.folder / "vision", "tag", "v0.23.0")
    bench.lab.variables["torchvision_repo"] = f"file://{bench.lab.folder}/vision"
    built = bench.run(torchvision=True, pytorch_tests=True).succeeded()
    assert "its tests passed" in built.task("pytorch_source")["message"]
    assert built.task("torchvision_source")["result"]["ref"] == "v0.23.0"
    bench.run(pytorch_tests="-i failing").failed("PyTorch's tests failed")
    rebuilt = bench.run(pytorch_options=OPTIONS | {"USE_DISTRIBUTED": 0}).succeeded()
    assert rebuilt.changed == ["pytorch_source", "torchvision_source"]


@pytest.mark.long
def test_it_is_built_in_a_new_generation_and_its_tests_make_none(lab):
    host, repo = lab.host(), lab.folder / "pytorch"
    commit(repo, source_files("2.8.0") | {f"third_party/part/{name}": text for name, text in PART.items()})
    lab.variables |= {"conda_source": "channel", "python_version": "3.12", "cuda_version": "cpu", "ccache": False}
    lab.run("environment", pip_packages="cmake<4,ninja").succeeded()
    link = host.home / "miniconda3/envs/pytorch"
    first = link.resolve()
    lab.variables |= {"pytorch_repo": f"file://{repo}", "pytorch_ref": "master", "pytorch_options": OPTIONS}
    lab.run("pytorch-source", pytorch_tests="-i failing").failed("PyTorch's tests failed")
    assert link.resolve() == first and not list(first.glob("lib/*/site-packages/torch"))
    assert lab.run("pytorch-source", pytorch_tests=True).succeeded().changed == ["switch"]
    assert lab.run("pytorch-source", pytorch_tests=True).succeeded().changed == []
    lab.run("environment", pip_packages="six").succeeded()
    lab.command("env", "prune", "pytorch", "--yes").succeeded()
    assert not first.exists() and lab.run("verify").succeeded().after["training step"] == "passed"
    assert lab.run("pytorch-source").succeeded().changed == []


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"pytorch_options": "USE_CUDA"}, "takes a mapping"),
        ({"pytorch_options": {"a b": 1}}, "not the name of a variable"),
        ({"pytorch_options": "USE_CUDA=0", "cuda_version": "12.4"}, "turns CUDA off"),
    ],
)
def test_bad_values(bench, variables, words):
    bench.run(**variables).failed(words, status=2)

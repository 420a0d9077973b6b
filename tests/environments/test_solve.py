"""What `solve` finds before any change, and that `env` installs just that."""

import hashlib
import json
import shutil

import pytest
from support.contract import assert_converged
from support.lab import snapshot, write
from support.stand_ins import give_gpus, make_wheel


def test_there_is_no_torch_unless_something_asks_for_it(site):
    site.host()
    run = lambda *flags: site.run(*flags, pip_packages="tool")  # noqa: E731
    run().succeeded()
    assert site.installed() == ["base-2.0", "tool-1.0"]
    assert list(site.packages().glob("tool/__pycache__/*.pyc")), "or a read-only environment compiles at each import"
    site.asked.clear()
    assert_converged(run)
    assert site.asked == []


def test_a_conflict_is_told_in_the_packages_names_before_any_change(lab, site):
    site.host()
    file = write(lab.folder / "requirements.txt", "tool\nbase<2\n")
    before = snapshot(site.packages())
    ran = site.run(env_file=file, pip_packages="modern")
    ran.failed("conflict", "modern depend", "requirements.txt:2", "modern (pip_packages)", "Nothing was changed")
    assert ran.tasks("failed")[0]["task"] == "solve" and snapshot(site.packages()) == before


def test_check_mode_lists_the_changes_and_leaves_no_trace(lab, site):
    host = site.host(TMPDIR=str(write(lab.folder / "tmp/kept", "").parent))
    site.run(pip_packages="base==1.0").succeeded()
    (host.folder / "bin/uv").unlink()
    before = snapshot(host.home, times=True)
    ran = site.run("--check", pip_packages="modern").succeeded()
    assert ran.task("solve")["message"] == "add: modern 1.0\nchange: base 1.0 -> 2.0" and ran.changed == ["env"]
    assert snapshot(host.home, times=True) == before and list(snapshot(lab.folder / "tmp")) == ["kept"]


def test_what_is_installed_stays_even_if_no_index_has_it(site):
    host = site.host()
    site.run(pip_packages=str(make_wheel(host.home, "base", "0.5"))).succeeded()
    site.run(pip_packages="tool").succeeded()
    assert site.installed() == ["base-0.5", "tool-1.0"]


def test_like_hosts_share_one_solve(lab, site):
    site.host("a"), site.host("b"), site.host("c")
    lab.tasks("- preflight: {for: environment}\n- solve:", pip_packages="tool").succeeded()
    assert site.asked.count("/pypi/tool/") == 1


def test_the_files_that_were_solved_are_the_ones_installed(lab, site):
    site.host()
    newer = make_wheel(lab.folder / "later", "base", "3.0")
    tasks = f"- preflight: {{for: environment}}\n- solve:\n- command: cp {newer} {site.index}/base/\n- env:"
    lab.tasks(tasks, pip_packages="tool").succeeded()
    assert site.installed() == ["base-2.0", "tool-1.0"]


def test_a_torch_that_only_a_package_asks_for_is_still_chosen_for_the_gpus(lab, site):
    give_gpus(site.host(), "470.256.02, Tesla V100-SXM2-32GB, 7.0")
    make_wheel(site.index, "models", "1.0", requires=["torch==2.5.1", "torchvision"])
    make_wheel(site.folder / "whl/cu118", "torch", "2.7.1+cu118")  # the newest that this driver runs
    tasks = "- preflight: {for: environment}\n- solve:\n- env:\n- assert: {that: stack.cuda == '11.8'}"
    ran = lab.tasks(tasks, pip_packages="models", torch_index_url=f"{site.url}/whl/{{variant}}").succeeded()
    assert "The packages need torch 2.5.1 (CUDA 11.8)" in ran.task("solve")["message"]
    assert site.installed() == ["models-1.0", "numpy-2.0", "torch-2.5.1+cu118", "torchvision-0.20.1+cu118"]


@pytest.mark.parametrize("stray", ["0.24.1", "0.20.1+cpu"])
def test_a_torchvision_for_another_torch_is_replaced_if_one_is_asked_for(lab, site, stray):
    site.host()
    wheel = make_wheel(lab.folder, "torchvision", stray, {"torchvision/__init__.py": ""})
    tasks = "- preflight: {for: torch}\n- solve:\n- env:"
    lab.tasks(tasks, torch_version="2.5.1", torchvision=False).succeeded()
    shutil.unpack_archive(wheel, site.packages(), "zip")
    assert lab.tasks(tasks).succeeded().changed == []
    lab.tasks(tasks, torchvision=True).succeeded()
    assert site.installed() == ["numpy-2.0", "torch-2.5.1", "torchvision-0.20.1"]
    assert lab.tasks(tasks, torchvision=True).succeeded().changed == []


def test_a_torch_that_the_packages_need_and_the_gpus_cannot_run_is_refused(site):
    give_gpus(site.host(), "580.65.06, NVIDIA B200, 10.0")
    make_wheel(site.index, "models", "1.0", requires=["torch==2.5.1"])
    site.run(pip_packages="models").failed("torch 2.5.1", "no code for the NVIDIA B200")
    assert site.installed() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_windows_file_with_a_build_of_torch_from_its_own_index(lab, site, encoding):
    site.host()
    lines = [f"--extra-index-url {site.url}/whl/cu118", "torch==2.5.1+cu118  # for our V100s", "torchvision", "tool"]
    lines += [
        "pywin32; sys_platform == 'win32'",
        "base @ file:///home/conda/feedstock_root/build_artifacts/base_1/work",
    ]
    (file := lab.folder / "requirements.txt").write_text("\r\n".join(lines), encoding)
    run = lambda *flags: site.run(*flags, env_file=file)  # noqa: E731
    run().succeeded()
    assert site.installed() == ["base-2.0", "numpy-2.0", "tool-1.0", "torch-2.5.1+cu118", "torchvision-0.20.1+cu118"]
    assert_converged(run)


def test_a_files_hashes_are_kept_to(lab, site):
    site.host()
    right = hashlib.sha256(next(site.index.glob("base/base-1.0*")).read_bytes()).hexdigest()
    run = lambda digest: site.run(env_file=write(lab.folder / "r.txt", f"base==1.0 --hash=sha256:{digest}"))  # noqa: E731
    run("0" * 64).failed("base 1.0", "hash", "r.txt:1")
    run(right).succeeded()
    assert site.installed() == ["base-1.0"]


def test_a_lock_takes_one_more_package_and_moves_no_other(lab, site):
    site.host("a"), (later := site.host("later"))
    lock = lab.folder / "lab.lock"
    run = lambda host, packages: site.run("--lock", lock, "-l", host, pip_packages=packages)  # noqa: E731
    locked = lambda: {p["name"]: p for p in json.loads(lock.read_text())["kinds"][0]["pip"]}  # noqa: E731
    run("a", "tool").succeeded()
    before = locked()
    make_wheel(site.index, "base", "3.0")
    make_wheel(site.index, "newest", "1.0", requires=["base>=3"])
    run("later", "tool,newest").failed("conflict", "base 2.0 (in the lock file)")
    assert "modern 1.0" in run("later", "tool,modern").succeeded().task("stack_lock")["message"]
    assert site.installed(later) == ["base-2.0", "modern-1.0", "tool-1.0"]
    assert locked() == before | {"modern": locked()["modern"]} and len(locked()["modern"]["sha256"]) == 64
    run("a", "tool").succeeded()
    assert site.installed() == site.installed(later)


def test_what_was_installed_by_hand_is_named_and_not_added_to_a_lock(lab, site):
    site.host()
    run = lambda: site.run("--lock", lab.folder / "lab.lock", pip_packages="base")  # noqa: E731
    run().succeeded()
    written = (lab.folder / "lab.lock").read_text()
    lab.tasks("- pip: {name: tool}").succeeded()
    assert "also holds tool 1.0" in run().succeeded().task("stack_lock")["warnings"][0]
    assert (lab.folder / "lab.lock").read_text() == written


def test_each_line_of_a_forked_lock_has_its_own_hashes(lab, site):
    site.host()
    old, new = (hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted((site.index / "base").iterdir()))
    lines = f"""
        base==1.0 ; python_version < '3.8' --hash=sha256:{old}
        base==2.0 ; python_version >= '3.8' --hash=sha256:{new}
    """
    site.run(env_file=write(lab.folder / "requirements.txt", lines)).succeeded()
    assert site.installed() == ["base-2.0"]


def test_an_installed_package_that_a_new_version_would_break_is_named(site):
    site.host()
    site.run(pip_packages="modern").succeeded()
    ran = site.run("--check", pip_packages="base<2").succeeded()
    assert ran.task("solve")["warnings"] == ["modern 1.0 needs base>=2, and may break with 1.0."]


def test_a_needed_package_whose_folder_was_deleted_is_not_ok(site):
    site.host()
    site.run(pip_packages="tool").succeeded()
    shutil.rmtree(site.packages() / "base")
    assert site.run(pip_packages="tool").succeeded().changed == ["repair"]
    shutil.rmtree(site.packages() / "base")
    (site.packages().parents[2] / "etc/provision/ledger.json").unlink()  # as if somebody else had installed it
    site.run(pip_packages="tool").failed("base is registered, but its folder is gone")
    shutil.rmtree(site.packages() / "base-2.0.dist-info")
    assert site.run(pip_packages="tool").succeeded().changed == ["env"]

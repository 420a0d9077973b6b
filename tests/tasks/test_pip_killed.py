"""An install is killed in the middle of its work, and the next run must end where an undisturbed one does."""

import shutil

import pytest
from support.lab import snapshot, write
from support.power_cut import moments, save
from support.stand_ins import OPS_SETUP, OPS_SOURCE, Venv, make_wheel, torch_files

from provisioner.probes.on_host.distributions import STAGING
from provisioner.probes.on_host.ledger import LEDGER, drift_of, read_ledger
from provisioner.store import UNFINISHED

pytestmark = pytest.mark.hosts


# Where the swap of what uv has staged is killed.
SWAP = [
    "mkdir .*/.provision-staging$",
    "rename .*/moves.json$",
    r"rename .*/old/\d+$",
    "rename .*packages/[^/]*(?<!-info)$",
    "rename .*packages/[^/]*-info$",
]
# What is no job, such as a solve or the check of a new wheel, writes files too.
KILLED_OUTSIDE_A_JOB_TOO = "was killed|exit status -9"
by_pip = pytest.mark.parametrize("env", ["pip"], indirect=True)


@pytest.fixture
def env(request, lab, power, web):
    folder, url, _ = web
    make_wheel(folder / "pypi", "torch", "2.5.1", torch_files("2.5.1+cu124", "12.4"))
    make_wheel(folder / "pypi", "numpy", "1.0")
    for version in ("1.0", "2.0"):
        make_wheel(folder / "pypi", "base", version, {"base/__init__.py": version, f"base/v{version[0]}.py": ""})
        files = {"tool/__init__.py": version, "tool_alone.py": version}
        files[f"tool-{version}.dist-info/entry_points.txt"] = "[console_scripts]\ntool = tool:main\n"
        make_wheel(folder / "pypi", "tool", version, files, [f"base=={version}"])
    pip = {"PIP_INDEX_URL": f"{url}/pypi", "PIP_CONFIG_FILE": "/dev/null", "PIP_NO_CACHE_DIR": "1"}
    if getattr(request, "param", "uv") == "pip":
        pip["PIP_PREFER_BINARY"] = "1"  # uv has no such setting
    host = lab.host(environment=power.environment | pip)
    lab.variables["env_python"] = Venv(host.home / "venv").python
    return host.home / "venv"


def state(folder):
    """Its files, and its ledger without the files' times."""
    files = {path: entry for path, entry in snapshot(folder).items() if "__pycache__" not in path}
    ledger = read_ledger(str(folder))
    packages = {key: (entry["version"], entry["is_ours"]) for key, entry in ledger["packages"].items()}
    return files | {LEDGER: (packages, "before" in ledger, drift_of(str(folder), ledger))}


def state_without_backups(folder):
    """Without the old files that a late kill leaves for the next install, and uv's note of its wheel's own time."""
    ignored = (STAGING, "uv_cache.json", "RECORD")
    return {path: entry for path, entry in state(folder).items() if not any(part in path for part in ignored)}


@pytest.mark.parametrize(
    ("env", "traps", "says"),
    [
        (
            "pip",
            ["rename .*/~", "create .*packages/base/__init__.py$", "create .*/bin/tool$", "rename .*/INSTALLER$"],
            "was killed",
        ),
        ("uv", ["create .*/provision-solve-", *SWAP, "rename .*/venv/bin/tool$"], KILLED_OUTSIDE_A_JOB_TOO),
    ],
    indirect=["env"],
    ids=["pip", "uv"],
)
def test_an_upgrade_that_brings_another(lab, env, power, traps, says):
    lab.tasks("- pip: {name: tool==1.0}").succeeded()
    power.assert_repaired(lambda: lab.tasks("- pip: {name: tool==2.0}"), env, state, traps, says)


def test_a_removal(lab, env, power):
    lab.tasks("- pip: {name: tool}").succeeded()
    power.assert_repaired(lambda: lab.tasks("- pip: {name: tool, state: absent}"), env, state, SWAP[:3])
    assert not [*env.rglob("tool"), *env.rglob("tool[-_]*"), *env.rglob(UNFINISHED)]


def test_a_pip_that_failed_halfway_has_installed_nothing(lab, env):
    write(env.parent / "csv.py", "raise SystemExit('the working folder was imported from')")
    in_the_way = write(Venv(env).site / "tool", "")
    lab.tasks("- pip: {name: tool}").failed("site-packages/tool")
    in_the_way.unlink()
    assert lab.tasks("- pip: {name: tool}").succeeded().changed
    assert (env / "bin/tool").exists()


def test_an_install_as_locked(lab, env, power):
    lab.variables |= {"torch_version": "2.5.1", "torchvision": False, "pip_packages": "tool"}
    run = lambda: lab.run("pytorch", "--lock", lab.folder / "lab.lock")  # noqa: E731
    run().succeeded()
    shutil.rmtree(env)
    Venv(env)
    power.assert_repaired(run, env, state, SWAP[3:])


@pytest.mark.long
def test_a_build_that_replaces_another(lab, env, power):
    Venv(env).with_torch("2.5.1", None)
    write(lab.folder / "ops/setup.py", OPS_SETUP)
    write(lab.folder / "ops/module.c", OPS_SOURCE)
    run = lambda: lab.run("extension", extension_repo=lab.folder / "ops")  # noqa: E731
    # Each is built now, so that the runs below only install.
    for text in ("new = 1\n", "old = 1\n"):
        write(lab.folder / "ops/ops/__init__.py", text)
        run().succeeded()
    write(lab.folder / "ops/ops/__init__.py", "new = 1\n")
    traps = SWAP[2:]
    power.assert_repaired(run, env.parent, lambda _: state_without_backups(env), traps, says=KILLED_OUTSIDE_A_JOB_TOO)


@by_pip
def test_what_others_left_in_the_environment_stays(lab, env, power):
    site = Venv(env).site
    others = [write(site / "~ine/notes.txt", "mine"), write(site / "mine-1.0.dist-info/METADATA", "Name: mine\n")]
    with power.after(1):
        lab.tasks("- pip: {name: tool}").failed("was killed")
    others += [write(site / f"rpms-1.0.dist-info/{name}", "rpm") for name in ("METADATA", "INSTALLER")]
    lab.tasks("- pip: {name: tool}").succeeded()
    assert all(path.exists() for path in others)


@by_pip
def test_what_others_install_while_our_marker_stands_is_theirs(lab, env, power):
    site = Venv(env).site
    lab.tasks("- pip: {name: base==1.0}").succeeded()
    restore = save(env)
    with power.after(0):
        lab.tasks("- pip: {name: base==2.0}").succeeded()
    restore()
    with power.after(moments(power.changes, ["rename .*/RECORD$"])[-1]):
        lab.tasks("- pip: {name: base==2.0}").failed("was killed")
    assert list(site.glob("~*"))
    others = [write(site / "debs-1.0.dist-info/METADATA", "Name: debs\nVersion: 1.0\n"), write(site / "~ine/notes", "")]
    assert "clear what" in lab.tasks("- pip: {name: debs}").succeeded().task("pip")["message"]
    assert all(path.exists() for path in others)
    assert [path.name for path in (*site.glob("~*"), *site.glob(f"{UNFINISHED}*"))] == ["~ine"]


def test_under_a_marker_with_no_journal_a_whole_package_stays(lab, env):
    """As older versions left it."""
    site = Venv(env).site
    write(site / UNFINISHED, "")
    write(site / "whole.py", "")
    for name in ("whole", "base"):
        write(site / f"{name}-1.0.dist-info/METADATA", f"Name: {name}\nVersion: 1.0\n")
        write(site / f"{name}-1.0.dist-info/RECORD", f"{name}.py,,0\n")
    lab.tasks("- pip: {name: [whole, base]}").succeeded()
    assert sorted(path.name for path in site.glob("*.dist-info")) == ["base-2.0.dist-info", "whole-1.0.dist-info"]

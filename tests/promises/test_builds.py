"""A release installs torch, builds apex and locks it, with the playbooks of its own `init`. Today's code takes over."""

import contextlib
import json

import pytest
from support.lab import Lab, provision, write
from support.releases import ReleasedLab
from support.stand_ins import (
    OPS_SETUP,
    OPS_SOURCE,
    Venv,
    apex_files,
    commit,
    give_gpus,
    make_toolkit,
    make_wheel,
    serve,
    torch_files,
)

# For the end of a setup.py: notes the compile, and waits while the file `hold` is there.
COUNT_COMPILE = """
    import os, time
    open("{folder}/compiles", "a").write("x")
    while os.path.exists("{folder}/hold"):
        time.sleep(0.02)
"""


def compiles(lab):
    return len((lab.folder / "compiles").read_text())


class Built:
    """The host `first`, as the release left it."""

    def __init__(self, lab, release, playbook, index):
        self.lab, self.old, self.playbook, self.envs = lab, ReleasedLab(lab, release), playbook, {}
        self.lock, self.facts = lab.folder / "lab.lock", lab.folder / "facts.json"
        toolkit = make_toolkit(lab.folder / "cuda-12.4", "12.4")
        self.environment = {"CUDA_HOME": str(toolkit), "PIP_INDEX_URL": index, "PIP_CONFIG_FILE": "/dev/null"}
        make_wheel(lab.folder / "index", "torch", "2.6.0", torch_files("2.6.0+cu124", "12.4"), ["sympy"])
        for name in ("sympy", "numpy"):
            make_wheel(lab.folder / "index", name, "1.0")
        files = apex_files("C")
        files["setup.py"] += COUNT_COMPILE.format(folder=lab.folder)
        self.commit = commit(lab.folder / "apex", files)
        lab.variables |= {"env_python": "~/venv/bin/python", "torchvision": False, "torch_version": "2.6.0"}
        lab.variables |= {"apex_repo": f"file://{lab.folder}/apex", "apex_ref": "master", "apex_extensions": "cpp_ext"}
        self.host = self.add("first")
        self.old.run(playbook, "--lock", self.lock).succeeded()
        self.facts.write_text(self.old.command("facts", "--json").succeeded().out)

    def add(self, name):
        host = self.lab.host(name, self.environment)
        self.envs[name] = Venv(host.home / "venv")
        return host


@pytest.fixture(scope="module")
def built(release, init_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    with contextlib.ExitStack() as running:
        index, _ = running.enter_context(serve(folder / "index"))
        yield Built(Lab(folder, running), release, init_folder / "playbooks/apex.yaml", index)


def paths_in(value, path=""):
    """The path of each field in a JSON value. A list's items share theirs."""
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in paths_in(item, f"{path}.{key}")} | {path}
    if isinstance(value, list):
        return {found for item in value for found in paths_in(item, f"{path}[]")} | {path}
    return {path}


def event_fields(ran):
    """`output` is left out, since only a job that takes a while has any."""
    events = [event for event in ran.succeeded().events if event["event"] != "output"]
    return {path for event in events for path in paths_in(event, f"{event['event']} {event.get('task', '')}")}


def test_its_environment_is_as_wanted_and_nothing_is_rebuilt(built, init_folder):
    lab, locked = built.lab, built.lock.read_text()
    assert lab.run(built.playbook, "-l", "first", "--check").succeeded().changed == []
    assert lab.run(built.playbook, "-l", "first", "--lock", built.lock).succeeded().changed == []
    assert lab.run(init_folder / "playbooks/pytorch.yaml", "-l", "first").succeeded().changed == []
    for playbook in ("apex", init_folder / "playbooks/verify.yaml"):
        ran = lab.run(playbook, "-l", "first").succeeded()
        assert (ran.changed, ran.after["imports"]) == ([], "1 of 1 compiled modules")
    assert (compiles(lab), built.lock.read_text()) == (1, locked)


def test_its_facts_are_read(built):
    assert built.lab.command("facts", "-l", "first", "--against", built.facts).status == 0
    pins = ["-e", "env_python=~/venv/bin/python"]
    then = json.loads(built.old.release.provision("doctor", "--facts", built.facts, "--json", *pins).succeeded().out)
    now = json.loads(provision("doctor", "--facts", built.facts, "--json", *pins).succeeded().out)
    assert then["hosts"]["first"]["plan"].items() <= now["hosts"]["first"]["plan"].items()


def test_its_jobs_logs_and_cached_wheels_are_listed_as_it_listed_them(built):
    lab, old, cache = built.lab, built.old, ["cache", "list", "--json", "--cache-dir", built.lab.variables["cache_dir"]]
    then, now = (json.loads(runner.command("jobs", "-l", "first", "--json").out) for runner in (old, lab))
    assert len(then["hosts"]["first"]) >= 3
    for before, after in zip(then["hosts"]["first"], now["hosts"]["first"], strict=True):
        assert before.items() <= after.items()
    assert "running build_ext" in lab.command("logs", "apex", "-l", "first").succeeded().out
    (before,), (after,) = (json.loads(run(*cache).out)["wheels"] for run in (old.release.provision, provision))
    assert before["whole"] and before.items() <= after.items()


def test_the_json_of_each_command_keeps_its_fields(built):
    log = write(built.lab.folder / "build.log", "g++: fatal error: Killed signal terminated program cc1plus")
    extra = ["-e", json.dumps(built.lab.variables, default=str)]
    hosts = ["-i", "first,", "--ssh-config", built.lab.config]
    commands = [[name, *hosts, *extra] for name in ("facts", "doctor")]
    commands += [
        ["inventory", *hosts],
        ["inventory", "--host", "first", *hosts],
        ["exec", "all", "date", *hosts],
        ["diagnose", log],
    ]
    for command in commands:
        runs = (built.old.release.provision, provision)
        then, now = (paths_in(json.loads(run(*command, "--json").succeeded().out)) for run in runs)
        assert then - now == set(), command[0]
    then, now = (event_fields(runner.run(built.playbook, "-l", "first")) for runner in (built.old, built.lab))
    assert then - now == set()


def test_its_torch_receipt_says_that_torch_is_ours_to_replace(built):
    def verdict():
        ran = built.lab.command("doctor", "pytorch", "-l", "first", "--json", "-e", "env_python=~/venv/bin/python")
        return json.loads(ran.out)["hosts"]["first"]["verdict"]

    (receipt,) = built.host.home.glob(".local/state/provision/envs/*/torch.json")
    give_gpus(built.host, "470.82.01, NVIDIA A100-SXM4-80GB, 8.0")  # too old for this torch
    with_receipt = verdict()
    away = receipt.rename(receipt.with_name("away"))
    without = verdict()
    away.rename(receipt)
    (built.host.folder / "bin/nvidia-smi").unlink()
    assert with_receipt != "blocked" == without


def test_a_second_host_gets_the_wheel_that_it_cached(built):
    built.add("second")
    ran = built.lab.run("apex", "-l", "second").succeeded()
    assert "first's wheel" in ran.task("apex")["message"]
    assert (compiles(built.lab), ran.after["imports"]) == (1, "1 of 1 compiled modules")


def test_the_wheel_that_it_left_on_the_host_is_installed_again(built):
    next(built.envs["first"].site.glob("apex_C*")).unlink()
    ran = built.lab.run("apex", "-l", "first", cache_dir=built.lab.folder / "empty").succeeded()
    assert (ran.changed, compiles(built.lab), ran.after["imports"]) == (["apex"], 1, "1 of 1 compiled modules")


def test_its_lock_gives_a_later_host_the_same(built):
    """The last of those that share `built`, since it moves the source."""
    lab, locked = built.lab, built.lock.read_text()
    built.add("later")
    make_wheel(lab.folder / "index", "sympy", "2.0")
    commit(lab.folder / "apex", {"README": "moved"})
    ran = lab.run("apex", "-l", "later", "--lock", built.lock).succeeded()
    assert ran.task("apex")["result"]["commit"] == built.commit
    first, later = ({path.name for path in built.envs[name].site.glob("*.dist-info")} for name in ("first", "later"))
    assert (later, compiles(lab), built.lock.read_text()) == (first, 1, locked)


@pytest.fixture
def extension(lab, host, init_folder):
    """The playbook, with a folder on the controller as its source."""
    write(lab.folder / "ops/module.c", OPS_SOURCE)
    write(lab.folder / "ops/ops/__init__.py", "")
    write(lab.folder / "ops/setup.py", OPS_SETUP + COUNT_COMPILE.format(folder=lab.folder))
    env = Venv(host.home / "venv").with_torch("2.5.1", None)
    lab.variables |= {"env_python": env.python, "extension_repo": lab.folder / "ops"}
    return init_folder / "playbooks/extension.yaml"


def test_an_extension_that_it_built_from_a_folder_stays_until_that_is_edited(lab, old, extension):
    then = old.run(extension).succeeded()
    assert (lab.run("extension").succeeded().changed, compiles(lab)) == ([], 1)
    write(lab.folder / "ops/ops/__init__.py", "edited = 1\n")
    now = lab.run(extension).succeeded()
    assert (now.changed, compiles(lab)) == (["extension"], 2)
    assert paths_in(then.task("extension")["result"]) - paths_in(now.task("extension")["result"]) == set()


def test_the_build_that_it_left_running_is_rejoined(lab, old, extension):
    hold = write(lab.folder / "hold", "")
    old.leave_running(extension, (lab.folder / "compiles").exists)
    with lab.start(extension) as run:
        met_the_job = any(json.loads(line)["event"] == "job" for line in run.stdout)
        hold.unlink()
        said = run.communicate()[0]
    assert (met_the_job, run.returncode, compiles(lab)) == (True, 0, 1), said
    assert lab.run(extension).succeeded().changed == []

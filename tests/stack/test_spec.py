"""From variables and files to a spec, and from that to a plan."""

import json

import pytest
from support.hosts import host
from support.lab import provision, write

from provisioner.errors import InputError
from provisioner.language.project import Project
from provisioner.language.scope import Scope
from provisioner.stack.chooser import best_fit, choose
from provisioner.stack.facts import Env
from provisioner.stack.spec import Package
from provisioner.tasks.gpu.preflight import Preflight

OLD_FILE = "name: paper\nchannels: [pytorch]\ndependencies:\n  - pytorch=1.7.1\n  - cudatoolkit=10.2\n"


def spec_of(goal="environment", **arguments):
    return Preflight(goal=goal, **arguments).spec("pytorch", Scope([], Project()))


@pytest.fixture
def doctor(tmp_path):
    """The file lies beside the playbook."""

    def run(facts, text, *variables, name="environment.yml"):
        write(tmp_path / name, text)
        saved = write(tmp_path / "facts.json", json.dumps({"format": 1, "hosts": {"a": facts.to_json()}}))
        playbook = write(tmp_path / "site.yaml", "- {hosts: all, tasks: [preflight: {for: environment}]}")
        flags = [f"-e{variable}" for variable in (f"env_file={name}", *variables)]
        return provision("doctor", playbook, "--facts", saved, "--json", *flags)

    return run


def found_by(ran):
    return json.loads(ran.out)["hosts"]["a"]


def test_an_optional_torch_is_only_named_and_never_blocks():
    plan = choose(host("570.86"), spec_of()).plan
    assert (plan.torch, plan.python, plan.torch_if_needed, plan.cuda_if_needed) == (None, "3.12", "2.14.1", "12.6")
    assert choose(host(None), spec_of()).findings == []
    kept = choose(host("470.82", env=Env("3.12.1", "2.14.1", "13.0")), spec_of())
    assert (kept.plan.torch, kept.findings) == ("2.14.1", [])


@pytest.mark.parametrize(
    ("listed", "env", "expected"),
    [
        (["torch<2.5.1"], None, {"torch": "2.5.0"}),
        (["torch==1.7.1"], None, {"torch": "1.7.1", "python": "3.9"}),
        (["torch==2.5.1+cu118"], None, {"torch": "2.5.1", "cuda": "11.8"}),
        (["torchvision==0.19.1"], None, {"torch": "2.4.1"}),
        (["torch>=2.2"], Env("3.11.9", "2.3.1+cu121", "12.1"), {"torch": "2.3.1+cu121", "keeps_torch": True}),
        (["torch>=2.4,<2.6"], Env("3.11.9", "2.3.1", "12.1"), {"torch": "2.5.1", "keeps_torch": False}),
        (["torch==2.5.2"], None, {"torch": "2.5.2"}),
    ],
)
def test_a_listed_torch_steers_the_plan(listed, env, expected):
    choice = choose(host(gpus=["V100"], env=env), spec_of(pip_packages=listed))
    assert not choice.blockers and vars(choice.plan).items() >= expected.items()


def test_the_listed_packages_do_not_start_another_search():
    choose(host(), spec_of("torch", pip_packages=["numpy"]))
    searches = best_fit.cache_info().misses
    choose(host(), spec_of("torch", pip_packages=["scipy"], conda_packages=["git"]))
    assert best_fit.cache_info().misses == searches


def test_which_listed_packages_are_compiled():
    listed = ["numpy", "apex @ git+https://github.com/nvidia/apex.git@25.04", "My_Ops", "torchvision", "-e ~/work"]
    options = {"my-ops": {"source": "https://git.example/ops", "ref": "v1", "variables": {"FAST": True}}}
    spec = spec_of(pip_packages=listed, package_options=options, apex_repo="https://git.example/apex")
    assert spec.compiled == (
        Package.of("apex", source="https://git.example/apex", ref="25.04"),
        Package("my-ops", source="https://git.example/ops", ref="v1", variables=(("FAST", "1"),)),
    )
    left = [(item.text, item.editable) for item in spec.wanted.python]
    assert (left, spec.torch) == ([("numpy", False), ("torchvision", False), ("~/work", True)], "needed")
    assert spec_of(pip_packages=["apex==0.1"]).package("apex")
    assert not spec_of(pip_packages=["apex==0.9.10.dev0", "git+https://git.example/fork/apex"]).compiled


def test_a_files_folder_is_compiled_if_it_is_a_torch_extension(tmp_path):
    write(tmp_path / "csrc/setup.py", "from torch.utils import cpp_extension\nsetup(name='my_ops')")
    write(tmp_path / "plain/setup.py", "setup(name='plain')")
    spec = spec_of(env_file=str(write(tmp_path / "requirements.txt", "./csrc\n-e ./plain\n")))
    assert spec.compiled == (Package("my-ops", source=str(tmp_path / "csrc")),)
    assert [item.local_path for item in spec.wanted.python] == [str(tmp_path / "plain")]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"package_options": {"ops": {"sorce": "x"}}}, "Did you mean 'source'?"),
        ({"package_options": {"opss": {"source": "x"}}}, "Did you mean 'ops'?"),
        ({"package_options": {"ops": {"prebuilt": True, "variables": {"A": 1}}}}, "only a build can"),
        ({"pip_packages": ["vllm"], "package_options": {"vllm": {"prebuilt": False}}}, "needs a `source`"),
        ({"package_options": {"ops": {"ref": "v1"}}}, "needs a `source`"),
        ({"package_options": {"ops": "x"}}, "package_options for ops"),
        ({"package_options": {"ops": {"source": "x", "variables": {"A B": 1}}}}, "'A B' can't be the name"),
        ({"pip_packages": ["torch==2.5.1"], "torch_version": "2.4"}, "but torch_version is 2.4"),
        ({"pip_packages": ["torch==2.5.1", "torchvision==0.19.1"]}, "asks for torch==2.5.1"),
        ({"pip_packages": ["git+https://github.com/NVIDIA/apex@25.04"], "apex_ref": "master"}, "apex_ref asks for"),
    ],
)
def test_bad_lists_and_options(arguments, words):
    with pytest.raises(InputError) as refusal:
        spec_of(**{"pip_packages": ["ops"], **arguments})
    assert words in str(refusal.value)


def test_a_files_pins_steer_the_plan_and_are_its_reasons(doctor):
    found = found_by(doctor(host(gpus=["V100"]), OLD_FILE + "  - python=3.8.5\n"))
    assert found["plan"].items() >= {"python": "3.8.5", "torch": "1.7.1", "cuda": "10.2"}.items()
    assert found["reasons"]["torch"] == "pinned by environment.yml:4"


def test_the_files_name_is_the_environment_unless_the_user_names_one(doctor):
    facts = host(gpus=["V100"])
    facts.envs["paper"] = Env("3.8.10", "1.7.1", "10.2")
    assert found_by(doctor(facts, OLD_FILE))["plan"]["keeps_torch"]
    assert not found_by(doctor(facts, OLD_FILE, "env_name=pytorch"))["plan"]["keeps_torch"]


@pytest.mark.parametrize(
    ("gpu", "cause", "fix"),
    [
        ("A100", "environment.yml:5 asks for CUDA 10.2.", "Edit environment.yml:5 to ask for CUDA 11.0."),
        ("H100", "environment.yml:4 asks for torch==1.7.1", "CUDA 11.8 and environment.yml:4 to ask for torch 2.0."),
    ],
)
def test_a_pin_that_cannot_run_is_blocked_with_its_line_and_the_nearest_that_can(doctor, gpu, cause, fix):
    ran = doctor(host(gpus=[gpu]), OLD_FILE)
    (finding,) = [finding for finding in found_by(ran)["findings"] if finding["severity"] == "blocked"]
    assert ran.status == 1 and cause in finding["message"] and fix in finding["fix"] and "-e " not in finding["fix"]


@pytest.mark.parametrize(
    ("variable", "words"),
    [
        ("torch_version=2.5", "environment.yml:4 asks for torch==1.7.1"),
        ("cuda_version=11.0", "environment.yml:5 asks for CUDA 10.2, but cuda_version is 11.0"),
        ("env_file=missing.yml", "there is no file missing.yml"),
    ],
)
def test_a_variable_that_contradicts_the_file_is_bad_input(doctor, variable, words):
    doctor(host(), OLD_FILE, variable).failed(words, status=2)


def test_a_files_warnings_are_findings(doctor):
    (finding,) = found_by(doctor(host(), "# nothing\n", name="requirements.txt"))["findings"]
    assert (finding["rule"], finding["severity"]) == ("env-file", "warn") and "requirements.txt:1" in finding["message"]

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from provisioner.stack import tables
from provisioner.stack.chooser import choose
from provisioner.stack.facts import CPU, Compiler, Driver, Env, Facts, Gpu, System, Toolkit
from provisioner.stack.pins import Pins
from provisioner.stack.versions import matches


def host(driver="580.65.06", gpus=("A100",), toolkits=(), gcc=("11.4",), glibc="2.35", env=None, **others):
    return Facts(
        os=System(glibc=glibc),
        driver=Driver(driver, "ok" if driver else "absent"),
        gpus=tuple(Gpu(name) if isinstance(name, str) else name for name in gpus),
        toolkits=tuple(Toolkit(f"/usr/local/cuda-{version}", version) for version in toolkits),
        compilers=tuple(Compiler(f"/usr/bin/g++-{version}", version) for version in gcc),
        envs={"pytorch": env} if env else {},
        **others,
    )


FINE = [
    # The guide for Anaconda.
    (
        host("410.48", ["V100"], ["10.0"], ["5.4"], "2.23"),
        Pins(python_version="3.6", torch_version="1.1.0", cuda_version="10.0"),
        {
            "apex_ref": "f3a960f80244cf9e80558ab30f7f7e8cbf03c0a0",
            "toolkit": "/usr/local/cuda-10.0",
            "arch_list": ("7.0",),
        },
    ),
    (
        host("560.35", toolkits=["12.6"], gcc=["13.2"]),
        Pins(torch_version="2.5.1", cuda_version="12.4"),
        {"toolkit": "conda", "compiler": "conda", "gcc": "12", "apex_ref": "25.04"},
    ),
    (host("535.54"), Pins(torch_version="2.4.0", cuda_version="12.4"), {"cuda": "12.4"}),
    (host("570.86"), Pins(goal="torch", torch_version="2.11.0"), {"cuda": "12.9", "toolkit": None}),
    (
        host("570.86", ["RTX 4090"]),
        Pins(torch_version="2.7.1", apex_amp=True),
        {"apex_ref": "25.04", "arch_list": ("8.9",)},
    ),
    (host(toolkits=["12.1"], gcc=["13.2", "11.4"]), Pins(cuda_version="12.1"), {"compiler": "/usr/bin/g++-11.4"}),
    (
        host("470.82", ["Tesla K80"], ["10.1"], ["7.5"]),
        Pins(torch_version="1.4.0", cuda_version="10.1"),
        {"arch_list": ("3.7",)},
    ),
    (host("470.82", ["Tesla K80"]), Pins(), {"torch": "2.7.1", "cuda": "11.8", "gcc": "11"}),
    (host(gpus=["Tesla V100-SXM2-16GB", "NVIDIA H100 PCIe"]), Pins(), {"cuda": "12.6", "arch_list": ("7.0", "9.0")}),
    (host("570.86", ["NVIDIA B200"]), Pins(), {"cuda": "12.9", "arch_list": ("10.0",)}),
    (host(gpus=["RTX 4090"]), Pins(torch_version="1.13"), {"torch": "1.13.1", "python": "3.10", "arch_list": ("8.6",)}),
    (host(None, []), Pins(), {"torch": "2.14.1", "cuda": "13.0", "arch_list": ("8.0+PTX",), "apex_ref": "master"}),
    (host(None, []), Pins(apex_amp=True), {"cuda": "12.6", "apex_ref": "25.04"}),
    (host(glibc="2.17"), Pins(), {"torch": "2.6.0", "cuda": "12.4"}),
    (host(env=Env("3.9.18")), Pins(), {"python": "3.9", "torch": "2.8.0", "apex_ref": "25.04"}),
    (host(env=Env("3.11.9", "2.5.1", "12.1")), Pins(), {"torch": "2.5.1", "cuda": "12.1", "keeps_torch": True}),
    (
        host("570.86", env=Env("3.12.1", "2.14.1", "13.0", torch_is_ours=True)),
        Pins(),
        {"torch": "2.14.1", "cuda": "12.6"},
    ),
    (
        host(env=Env("3.12.1", "2.13.0", CPU)),
        Pins(goal="extension"),
        {"toolkit": None, "compiler": "/usr/bin/g++-11.4"},
    ),
    (
        host(gcc=[]),
        Pins(goal="extension", cuda_version=CPU, torch_source="conda"),
        {"torch": "2.13", "compiler": "conda"},
    ),
    (host(cpus=24, memory_gib=16), Pins(), {"max_jobs": 6}),
    (host(cpus=16, memory_gib=128), Pins(), {"max_jobs": 16}),
]
MISMATCHED = host("460.32.03", ["Tesla T4"], ["11.2"], ["7.5"], env=Env("3.8.10", "1.9.0+cu102", "10.2"))
BLOCKED = [
    (MISMATCHED, Pins(cuda_toolkit="system"), ["10.2", "11.2", "-e accept_cuda_eula=true", "another torch with -e"]),
    (
        MISMATCHED,
        Pins(torch_version="1.9.0", cuda_version="10.2"),
        ["10.2", "11.2", "toolkit with -e accept_cuda_eula=true,"],
    ),
    (
        host("570.86"),
        Pins(torch_version="2.7.1", apex_amp=True, apex_ref="master"),
        ["no apex.amp", "-e apex_ref=25.04"],
    ),
    (
        host(gpus=["V100"], toolkits=["10.2"], gcc=["7.5"]),
        Pins(torch_version="1.6.0", apex_ref="master"),
        ["-e apex_ref=9263bc8"],
    ),
    (host(), Pins(cuda_version=CPU), ["is CPU-only", "cuda_ext"]),
    (host("570.86", env=Env("3.12.1", "2.14.1", "13.0")), Pins(), ["needs driver 580", "-e cuda_version=12.6"]),
    (host(gpus=["V100"]), Pins(cuda_version="13.0"), ["no code for the V100"]),
    (host(), Pins(arch_list=("9.0",)), ["nothing in arch_list runs", "-e arch_list=auto"]),
    (
        host(toolkits=["12.1"], gcc=["13.2"]),
        Pins(cuda_version="12.1", compiler="system"),
        ["accepts 12 at most", "compiler=auto"],
    ),
    (host(), Pins(python_version="3.8", torch_version="2.8"), ["not 3.8", "-e python_version=3.12"]),
    (host(None), Pins(), ["no NVIDIA driver"]),
]


@pytest.mark.parametrize(("facts", "pins", "expected"), FINE)
def test_a_healthy_host_gets_a_plan_that_fits(facts, pins, expected):
    choice = choose(facts, pins)
    assert choice.blockers == []
    assert {name: getattr(choice.plan, name) for name in expected} == expected


@pytest.mark.parametrize(("facts", "pins", "words"), BLOCKED)
def test_a_doomed_build_is_blocked_with_the_way_out(facts, pins, words):
    said = " ".join(f"{finding.message} {finding.fix}" for finding in choose(facts, pins).blockers)
    assert [word for word in words if word not in said] == [], said


def test_what_is_newer_than_every_table_is_only_a_warning():
    facts = host("700.10", [Gpu("NVIDIA Z900", "15.0")], ["15.1"], ["18.1"], env=Env("3.18.0", "3.2.0", "15.1"))
    choice = choose(facts, Pins())
    assert {finding.severity for finding in choice.findings} == {"warn"}
    assert choice.plan.arch_list == ("15.0",)


@pytest.mark.parametrize(
    ("name", "capability"),
    [
        ("NVIDIA A10", "8.6"),
        ("NVIDIA A100-SXM4-80GB", "8.0"),
        ("NVIDIA RTX A4000", "8.6"),
        ("NVIDIA RTX 4000 Ada Generation", "8.9"),
        ("Quadro RTX 4000", "7.5"),
        ("Tesla K40m", "3.5"),
        ("GeForce GTX 1080 Ti", "6.1"),
        ("NVIDIA RTX PRO 6000 Blackwell Server Edition", "12.0"),
        ("Something else", None),
    ],
)
def test_a_capability_is_known_by_name(name, capability):
    assert tables.capability_of(name) == capability


def maybe(*values):
    return st.none() | st.sampled_from(values)


HOSTS = st.builds(
    host,
    driver=st.sampled_from(["418.39", "470.82", "535.54", "570.86", "595.45"]),
    gpus=st.lists(st.sampled_from(["K80", "V100", "T4", "A100", "H100", "B200"]), max_size=2),
    toolkits=st.lists(st.sampled_from(["10.2", "11.8", "12.4", "13.0"]), max_size=2, unique=True),
    gcc=st.lists(st.sampled_from(["7.5", "11.4", "14.2"]), max_size=2, unique=True),
    env=maybe(Env("3.8.10", "1.9.0", "10.2"), Env("3.11.9", "2.5.1", "12.4", torch_is_ours=True), Env("3.10.4")),
)
PINS = st.builds(
    Pins,
    python_version=maybe("3.8", "3.12"),
    torch_version=maybe("1.9.0", "2.5", "2.14.1"),
    cuda_version=maybe("10.2", "12.4", "13.0"),
    cuda_toolkit=maybe("system", "conda"),
    apex_ref=maybe("master", "25.04"),
    apex_amp=st.booleans(),
)


@settings(max_examples=80)
@given(HOSTS, PINS)
def test_a_plan_keeps_every_pin_and_a_suggested_fix_works(facts, pins):
    choice = choose(facts, pins)
    if not choice.blockers:
        plan = choice.plan
        pairs = [(plan.python, pins.python_version), (plan.torch, pins.torch_version), (plan.cuda, pins.cuda_version)]
        assert all(matches(chosen, pinned) for chosen, pinned in pairs if pinned)
        assert pins.apex_ref in (None, plan.apex_ref)
    words = {"auto": None, "true": True, "false": False, "cpp_ext": ("cpp_ext",)}
    for flags in re.findall(r"(?<!name it )with ((?:-e \S+ ?)+)", choice.blockers[0].fix if choice.blockers else ""):
        changes = {name: words.get(value, value) for name, value in re.findall(r"(\w+)=(\S+?)[,.]?(?: |$)", flags)}
        assert choose(facts, replace(pins, **changes)).blockers == [], flags

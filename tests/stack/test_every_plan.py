"""The chooser against a search of every combination."""

import itertools
import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from support.hosts import host
from support.specs import spec

from provisioner.stack import toolchain
from provisioner.stack.chooser import choose
from provisioner.stack.facts import Env
from provisioner.stack.hooks.apex import ref_families
from provisioner.stack.pins import pinned, with_pins
from provisioner.stack.plan import Plan
from provisioner.stack.rules import HOST_RULES, TOOL_RULES, TORCH_RULES, passes
from provisioner.stack.rules.candidate import Candidate, installed
from provisioner.stack.tables import Torch, cuda_row, rows
from provisioner.stack.versions import matches, series


def maybe(*values):
    return st.one_of(st.none(), st.none(), st.sampled_from(values))


HOSTS = st.builds(
    host,
    driver=st.sampled_from(["418.39", "470.82", "535.54", "570.86", "595.45"]),
    gpus=st.lists(st.sampled_from(["K80", "P100", "V100", "T4", "A100", "H100", "B200"]), max_size=2),
    toolkits=st.lists(st.sampled_from(["10.2", "11.1", "11.8", "12.4", "13.0"]), max_size=2, unique=True),
    gcc=st.lists(st.sampled_from(["4.8", "7.5", "11.4", "14.2"]), max_size=2, unique=True),
    glibc=st.sampled_from(["2.17", "2.35"]),
    env=maybe(Env("3.8.10", "1.9.0", "10.2"), Env("3.11.9", "2.5.1", "12.4", torch_is_ours=True), Env("3.10.4")),
)
PINS = st.builds(
    spec,
    goal=st.sampled_from(["apex", "apex", "extension", "torch"]),
    python_version=maybe("3.8", "3.10", "3.12"),
    torch_version=maybe("1.9.0", "2.1", "2.5", "2.14.1"),
    cuda_version=maybe("10.2", "11.8", "12.4", "13.0"),
    cuda_toolkit=maybe("system", "conda"),
    compiler=maybe("system", "conda"),
    arch_list=maybe(("7.0+PTX",), ("8.0", "9.0")),
    accept_cuda_eula=st.booleans(),
    apex_ref=maybe("master", "25.04", "23.08"),
    apex_extensions=st.sampled_from([("cpp_ext", "cuda_ext"), ("cuda_ext", "fmha"), ("cpp_ext",), ()]),
    apex_amp=st.booleans(),
)


def keeps_versions(plan, pins):
    pairs = [(plan.python, pins.python_version), (plan.torch, pins.torch_version), (plan.cuda, pins.cuda_version)]
    return all(matches(chosen, asked) for chosen, asked in pairs if asked)


def every_stack(facts, pins):
    env = installed(facts, pins)
    kept = Plan(series(env.python), env.torch, env.torch_cuda, keeps_torch=True) if env.torch else None
    if kept and keeps_versions(kept, pins):
        yield kept
        if not env.torch_is_ours:
            return
    for row, minor in itertools.product(rows(Torch), range(6, 16)):
        yield from (Plan(f"3.{minor}", torch, cuda) for torch in row.releases for cuda in row.cuda)


def every_toolchain(facts, pins, plan):
    """(toolkit, compiler, its version)"""
    row = cuda_row(plan.cuda)
    fetched = ["conda" if row.channel else "runfile"] * (pins.cuda_toolkit != "system")
    toolkits = fetched + [kit.path for kit in facts.toolkits if pins.cuda_toolkit != "conda"]
    own = [(found.path, found.version) for found in facts.compilers if pins.compiler != "conda"]
    from_conda = [("conda", str(major)) for major in range(7, 16) if pins.compiler != "system"]
    for toolkit in toolkits if toolchain.needs_toolkit(pins, plan.cuda) else [None]:
        yield from ((toolkit, *compiler) for compiler in (own + from_conda if pins.needs_compiler else [(None, None)]))


def some_plan(facts, pins):
    refs = [ref] if (ref := pinned(pins, "apex_ref")) else [family.ref for family in ref_families()]
    for plan in every_stack(facts, pins):
        if keeps_versions(plan, pins) and passes(Candidate(facts, pins, plan), TORCH_RULES):
            for (toolkit, compiler, gcc), ref in itertools.product(every_toolchain(facts, pins, plan), refs):
                whole = replace(plan, toolkit=toolkit, compiler=compiler, gcc=gcc, refs=(("apex", ref),))
                if passes(Candidate(facts, pins, whole), TOOL_RULES):
                    return whole
    return None


@settings(max_examples=150)
@given(HOSTS, PINS)
def test_a_plan_passes_every_rule_and_keeps_every_pin_and_a_block_means_that_there_is_none(facts, pins):
    choice = choose(facts, pins)
    plan = choice.plan
    if choice.blockers:
        assert some_plan(facts, pins) is None
        return
    assert passes(Candidate(facts, pins, plan), TORCH_RULES + TOOL_RULES + HOST_RULES)
    assert keeps_versions(plan, pins)
    assert pinned(pins, "apex_ref") in (None, plan.ref_of("apex"))
    assert plan.arch_list in ((), pins.arch_list or plan.arch_list)
    for chosen, asked in ((plan.toolkit, pins.cuda_toolkit), (plan.compiler, pins.compiler)):
        assert not (chosen and asked) or chosen.startswith("/") == (asked == "system")
    assert all(
        any(toolchain.runs_on(name, gpu.capability) for name in plan.arch_list) for gpu in facts.gpus if plan.toolkit
    )
    assert set(choice.reasons) >= {"python", "torch", "cuda"}


@settings(max_examples=100)
@given(HOSTS, PINS)
def test_each_suggested_fix_passes_the_chooser(facts, pins):
    def value(name, text):
        if name == "apex_extensions":
            return tuple(filter(None, text.strip("[]").split(",")))
        return {"auto": None, "true": True, "false": False}.get(text, text)

    blockers = choose(facts, pins).blockers
    assert all(finding.fix for finding in blockers)
    for flags in re.findall(r"(?<!name it )with ((?:-e \S+ ?)+)", blockers[0].fix if blockers else ""):
        changes = {name: value(name, text) for name, text in re.findall(r"(\w+)=(\S+?)[,.]?(?: |$)", flags)}
        assert choose(facts, with_pins(pins, changes)).blockers == [], flags

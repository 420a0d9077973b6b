"""A diagnosis against one host: what its facts say of the cause, and the command that mends it there."""

import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import replace

from provisioner.frozen import frozen
from provisioner.stack import toolchain
from provisioner.stack.chooser import choose
from provisioner.stack.diagnosis import Diagnosis
from provisioner.stack.facts import Env, Facts
from provisioner.stack.particulars import rebuild_command
from provisioner.stack.rules.compiled import command_for, env_variable, option
from provisioner.stack.spec import Package, Spec
from provisioner.stack.tables import Failure, rows
from provisioner.stack.versions import CPU, older, series

OF_TORCH_AND_GPUS = (
    "driver-too-old",
    "driver-through-compat",
    "gpu-unsupported",
    "run-time-compiles",
    "cpu-only-torch",
)
OF_THE_HOST = ("driver-absent", "driver-not-loaded", "driver-mismatch", "driver-error", "fabric-manager")


@frozen
class Case:
    found: Diagnosis
    host: str
    facts: Facts
    env_name: str

    @property
    def env(self) -> Env:
        return self.facts.envs.get(self.env_name) or Env()

    @property
    def spec(self) -> Spec:
        return Spec(env=self.env_name, env_is_fixed="/" in self.env_name)

    @property
    def torch(self) -> str:
        if not self.env.torch:
            return f'"{self.env_name}" has no torch.'
        build = "the CPU" if self.env.torch_cuda == CPU else f"CUDA {self.env.torch_cuda or 'of an unknown version'}"
        return f'"{self.env_name}" has torch {self.env.torch}, for {build}.'

    def command(self, start: str, **variables: object) -> str:
        variables[env_variable(self.spec.env_is_fixed)] = self.env_name
        return " ".join([start, "-l", shlex.quote(self.host), *(option(*pair) for pair in variables.items())])


def rebuilding(case: Case) -> str:
    ours = next((built for built in case.env.builds or () if built.name == case.found.package), None)
    if ours:
        return f"{command_for(ours, case.env_name, case.spec.env_is_fixed)} -l {shlex.quote(case.host)}"
    command = case.command(rebuild_command(case.found.package))
    return command if case.found.package else f"{command}  # with the package for NAME"


def weigh_rebuild(case: Case) -> Iterator[str]:
    yield case.torch
    yield f"Run: {rebuilding(case)}"


def another_torch(case: Case) -> Iterator[str]:
    """The same release for another CUDA if there is one, and else the newest that fits."""
    fresh = replace(case.facts, envs={case.env_name: Env(python=case.env.python)})
    for version in filter(None, [case.env.torch and series(case.env.torch), "any"]):
        choice = choose(fresh, replace(case.spec, torch_version=None if version == "any" else version))
        if choice.plan.cuda != CPU and not any(finding.rule in OF_TORCH_AND_GPUS for finding in choice.findings):
            pins = {"torch_version": choice.plan.torch, "cuda_version": choice.plan.cuda}
            yield f"Run: {case.command('provision run pytorch', **pins)}"
            return
    yield "No torch suits it as it is."
    yield f"Run: provision run onboard -l {shlex.quote(case.host)} -e allow_driver_change=true"


def name_gpus(case: Case) -> Iterator[str]:
    facts = case.facts
    gpus = ", ".join(f"{gpu.name} ({gpu.capability})" for gpu in dict.fromkeys(facts.gpus or ())) or "no GPU"
    driver = f"driver {facts.driver.version}" if facts.driver.version else "no driver that we know of"
    yield f"It has {driver}, and {gpus}. {case.torch}"


def weigh_gpus(case: Case) -> Iterator[str]:
    facts = case.facts
    yield from name_gpus(case)
    findings = choose(facts, case.spec).findings
    if of_host := [one for one in findings if one.rule in OF_THE_HOST]:
        yield from (f"{one.message} {one.fix}" for one in of_host)
    elif of_torch := [one.message for one in findings if one.rule in OF_TORCH_AND_GPUS and case.env.torch_cuda]:
        yield from of_torch
        yield from another_torch(case)
    elif case.env.torch_cuda and facts.gpus:
        yield "That torch suits them, so the fault is another package's, or the log is from elsewhere."
        if capabilities := ";".join(toolchain.capabilities(facts)):
            yield f"By hand, compile with: export TORCH_CUDA_ARCH_LIST={shlex.quote(capabilities)}"
        if case.found.package not in (None, "torch"):
            yield f"Run: {rebuilding(case)}"


def weigh_toolchain(case: Case) -> Iterator[str]:
    facts = case.facts
    kits = ", ".join(f"{kit.version} in {kit.path}" for kit in facts.toolkits or ())
    compilers = ", ".join(f"{one.path} ({one.version})" for one in facts.compilers or ())
    yield f"{case.torch} The host has {f'nvcc {kits}' if kits else 'no nvcc'}, and {compilers or 'no compiler'}."
    if not (case.env.torch and case.env.torch_cuda):  # which toolkit is right depends on that
        return
    choice = choose(facts, replace(case.spec, compiled=(Package.of("extension"),)))
    plan = choice.plan
    is_too_old = any(finding.rule == "run-time-compiles" for finding in choice.findings)
    if is_too_old and case.found.name == "architecture-unknown-to-nvcc":
        yield "No nvcc that goes with this torch knows these GPUs."
        yield from another_torch(case)
        return
    if choice.blockers:
        yield from choice.refusal.splitlines()
    elif "/" in f"{plan.toolkit}" and "/" in f"{plan.compiler}":
        settings = {"CUDA_HOME": plan.toolkit, "CXX": plan.compiler, "CC": str(plan.compiler).replace("g++", "gcc")}
        exports = " ".join(f"{name}={shlex.quote(str(value))}" for name, value in settings.items())
        yield f'Its own will do. By hand: export {exports} PATH={shlex.quote(f"{plan.toolkit}/bin")}:"$PATH"'
    elif plan.toolkit:
        yield f"It needs nvcc {plan.cuda} with g++ {plan.gcc}, which a build of ours installs without root."
    if not choice.blockers:
        yield f"Run: {rebuilding(case)}"


def weigh_glibc(case: Case) -> Iterator[str]:
    system = case.facts.os
    python = f", and Python {case.env.python}" if case.env.python else ""
    yield f"It has glibc {system.glibc or 'of an unknown version'} on {system.arch or 'its processor'}{python}."
    needed = next((text for text in case.found.details if text[:2] == "2."), None)
    if needed and system.glibc and not older(system.glibc, needed):
        yield f"That has {needed}, so the log is from a container or another host."
    elif case.found.entry == "glibc-too-old":
        yield f"Run: {rebuilding(case)}"


def weigh_libraries(case: Case) -> Iterator[str]:
    yield case.torch
    if case.found.name == "cuda-library-fails" and case.env.torch_cuda:
        findings = choose(case.facts, case.spec).findings
        if too_old := [one.message for one in findings if one.rule in OF_TORCH_AND_GPUS]:
            yield from too_old
            yield from another_torch(case)


def weigh_system(case: Case) -> Iterator[str]:
    if case.facts.os.arch in (None, "x86_64"):
        yield f"{case.torch} Its facts add nothing."
    else:
        yield f"It is {case.facts.os.arch}, for which far fewer builds are published. Take later releases."


def weigh_memory(case: Case) -> Iterator[str]:
    facts = case.facts
    tmp = f", and {facts.tmp.free_gib} in {facts.tmp.path}" if facts.tmp else ""
    yield f"It has {facts.cpus} cores, {facts.memory_gib} GiB of memory, and {facts.disk_free_gib} of disk free{tmp}."
    if case.found.entry == "out-of-memory":
        package = Package.from_index(case.found.package or "extension")
        jobs = toolchain.pick_jobs(facts, package.hook.gib_per_job(case.env.torch or "", case.env.torch_cuda or ""))
        yield f"There is room for {jobs} at once. By hand: export MAX_JOBS={jobs}"


WEIGHERS: dict[str, Callable[[Case], Iterator[str]]] = {
    "rebuild": weigh_rebuild,
    "generation": name_gpus,
    "gpu": weigh_gpus,
    "driver": weigh_gpus,
    "toolkit": weigh_toolchain,
    "compiler": weigh_toolchain,
    "glibc": weigh_glibc,
    "memory": weigh_memory,
    "libraries": weigh_libraries,
    "system": weigh_system,
}


def is_in_log(name: str, log: str) -> bool:
    return f"/envs/{name}/" in log or f"/.provision-generations/{name}/" in log


def unknown_prefix(log: str, case: Case) -> str | None:
    """The environment that the log's paths lie in, such as a venv, unless it is the case's own."""
    found = re.search(r"""(?<![^\s"'(])(/[\w.+/-]+?)(?<!/\.local)/lib/python3\.\d+/site-packages/""", log)
    is_builds_own = found and "pip-build-env" in found[1]
    return found[1] if found and not is_builds_own and not is_in_log(case.env_name, log) else None


def environment_in(log: str, facts: Facts, named: str | None) -> str:
    """The one that was named, or else that whose path the log has, or else the only one with torch."""
    with_torch = [name for name, env in facts.envs.items() if env.torch]
    in_log = [name for name in facts.envs if is_in_log(name, log)]
    return named or next(iter(in_log), with_torch[0] if len(with_torch) == 1 else Spec().env)


def weigh(case: Case) -> list[str]:
    topic = next((row.weigh for row in rows(Failure) if row.name == case.found.entry), "")
    return list(WEIGHERS[topic](case)) if topic else [f"{case.torch} Its facts add nothing."]

from dataclasses import replace

from provisioner.builder.cache import WheelCache
from provisioner.builder.toolchain import Toolchain
from provisioner.builder.toolchain_check import ToolchainCheck
from provisioner.frozen import frozen
from provisioner.probes.environment import Place
from provisioner.probes.generations import NextGeneration
from provisioner.probes.processor import read_processor
from provisioner.probes.storage import identity_of
from provisioner.probes.survey import Named, Survey, survey
from provisioner.remote.probe import tolerate
from provisioner.stack.chooser import choose
from provisioner.stack.facts import Facts
from provisioner.stack.lock import Entry, Kind
from provisioner.stack.plan import Choice, Finding, Plan
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.spec import Spec
from provisioner.stack.versions import CPU
from provisioner.store import short_hash
from provisioner.tasks.base import Context, Probe, Query, ReadText, Result, arg, each, gather
from provisioner.tasks.conda.settings import no_environment
from provisioner.tasks.gpu.activation import hook_paths
from provisioner.tasks.gpu.decision import Decision
from provisioner.tasks.gpu.earlier_packages import with_installed_packages, with_locked_packages
from provisioner.tasks.gpu.env_file import ImpliedName
from provisioner.tasks.gpu.new_venv import with_new_venv
from provisioner.tasks.gpu.no_binary import namesakes, with_installed_versions
from provisioner.tasks.gpu.outlook import report_of, under_way, with_wheels_on_offer
from provisioner.tasks.gpu.shared_plan import Company, Shared, compare_notes
from provisioner.tasks.gpu.simulation import simulated
from provisioner.tasks.gpu.spec_arguments import SpecArguments
from provisioner.tasks.gpu.variables import CACHE_DIR
from provisioner.tasks.gpu.version_table import version_cells
from provisioner.tasks.network import Downloads


def check_hosts_toolchain(context: Context, candidate: Candidate) -> Probe[Finding | None]:
    """The fault of the host's own compiler or toolkit, if any. Those still to be installed are checked by the build."""
    plan = candidate.plan
    if candidate.is_built or plan.compiler in (None, "conda"):
        return None
    toolchain = Toolchain(plan.compiler, plan.toolkit if plan.toolkit not in ("conda", "runfile") else None)
    return (yield from ToolchainCheck(context.account.python, toolchain, plan.arch_list).run({}))


def without_culprit(facts: Facts, spec: Spec, plan: Plan, fault: Finding) -> Facts | None:
    """The facts without the compiler or toolkit that failed its check. None if the user pinned that one."""
    if fault.rule == "compiler-trial":
        kept = tuple(found for found in facts.compilers or () if found.path != plan.compiler)
        return None if spec.compiler else replace(facts, compilers=kept)
    others = tuple(found for found in facts.toolkits or () if found.path != plan.toolkit)
    return None if spec.cuda_toolkit else replace(facts, toolkits=others)


def choose_and_check(
    context: Context, kind: Kind, shared: Shared, spec: Spec
) -> Probe[tuple[Choice, Entry | None, Facts]]:
    """The choice, its entry in the lock file, and the facts that it rests on.

    A toolkit or compiler that fails its check is passed over, unless that would part hosts that need one plan.
    """
    facts, passed_over = shared.facts, list[Finding]()
    while True:
        if context.lock:
            choice, entry = context.lock.choose(context.peers.name, kind, facts, spec)
        else:
            choice, entry = choose(facts, spec), None
        candidate = Candidate(facts, spec, choice.plan)
        fault = None if choice.blockers else (yield from check_hosts_toolchain(context, candidate))
        fewer = without_culprit(facts, spec, choice.plan, fault) if fault and not shared.others else None
        if not (fault and fewer):
            return replace(choice, findings=[*passed_over, *filter(None, [fault]), *choice.findings]), entry, facts
        facts = fewer
        passed_over.append(replace(fault, severity="warn", message=f"{fault.message}\nIt was passed over."))


def look_at_modules(context: Context, found: Survey) -> Probe[list[Finding]]:
    from provisioner.probes.loading import read_loading  # no run needs these
    from provisioner.stack.loading import judge_loading

    return list(judge_loading((yield from read_loading(context.account, found, hook_paths(found.place)[0]))))


def summary_of(decision: Decision) -> str:
    plan = decision.plan
    parts = {"Python": plan.python}
    if plan.torch:
        parts["torch"] = f"{plan.torch} for the CPU" if plan.cuda == CPU else f"{plan.torch} for CUDA {plan.cuda}"
    parts |= {"nvcc from": plan.toolkit, "architectures": " ".join(plan.arch_list)}
    parts |= {name: ref[:12] for name, ref in plan.refs if ref and name != "torch"}
    parts["cuDNN from"] = plan.cudnn
    text = ", ".join(f"{name} {value}" for name, value in parts.items() if value)
    if plan.cuda not in (None, CPU) and not decision.facts.gpus and not decision.spec.only_look:
        text += "\nNo GPU was found, so what is not pinned or installed is a default."
    return text


@frozen(kw_only=True)
class Preflight(SpecArguments, Downloads, Query):
    """Read the host, and choose versions that fit as the variable `stack`, or block the host. It changes nothing.

    Unless `env_name` is set, it sets that to the name in `env_file`.
    """

    sets = ("stack",)
    shares_reads = True

    cache_dir: str | None = arg(**CACHE_DIR)
    switches: bool = arg("A `switch` task follows, so an environment with generations is changed in a new one.", False)
    generations: bool = arg(
        "Give a new environment of environment.yaml generations. With `false`, any is changed in place.",
        True,
        variable="env_generations",
    )

    def next_generation(self, context: Context, found: Survey, spec: Spec) -> NextGeneration:
        generations = found.place.generations
        is_due = generations and (generations.current or (self.goal == "environment" and "/" not in spec.env))
        if not (generations and is_due and self.switches and self.generations):
            return NextGeneration()
        installed = sorted(
            (one.name, one.version) for one in (found.python.distributions if found.python else {}).values()
        )
        asked = repr(replace(spec, max_jobs=None, origins=())), context.lock and str(context.lock.path)
        request = short_hash([asked, generations.current, installed])
        return NextGeneration(generations.link, generations.path_for(request), generations.current, request)

    def read_place(self, context: Context, gpu_stack: bool) -> Probe[tuple[Place, tuple[Survey, list[str]]]]:
        """The survey of the environment's host, and the identities of its conda's folder and its own."""
        account, named = context.account, Named.of(self.cuda_toolkit, self.compiler, self.cudnn)

        def read(place: Place) -> Probe[tuple[Survey, list[str]]]:
            folders = (place.conda.path if place.conda else place.prefix, place.prefix)
            identities = each(identity_of(account, folder) for folder in folders)
            # The tasks that build ask for these, and can't read ahead without our plan. The engine remembers them.
            later = [read_processor(), *(tolerate(ReadText(path)) for path in hook_paths(place))] if gpu_stack else []
            found, names, *_ = yield from gather(survey(account, place, named, gpu_stack=gpu_stack), identities, *later)
            return found, names

        # It plans for the current generation, whatever an earlier preflight has begun.
        task = replace(self, env_name=str(self.environment_name(context.scope)))
        return task.read_there(replace(context, values={}), read)

    def likely_reads(self, context: Context) -> Probe[object]:
        return self.read_place(context, gpu_stack=False)

    def examine(self, context: Context) -> Probe[tuple[Survey, Spec, Shared]]:
        spec = self.spec("", context.scope)
        place, (found, (root, env)) = yield from self.read_place(context, spec.torch != "ignored")
        spec = replace(spec, env=str(place.name))
        found = simulated(found, context)
        if not found.python and spec.only_look:
            raise no_environment(place)
        if not found.python and self.env_python:
            found = yield from with_new_venv(found, spec, context.account)
        spec = self.with_installed_torchvision(spec, found.facts)
        spec = with_installed_packages(spec, found.facts, context.account.home)
        return found, spec, compare_notes(context.peers, root, env, found.facts, spec)

    def query(self, context: Context) -> Probe[Result]:
        env_name = self.environment_name(context.scope)
        found, spec, shared = yield from self.examine(context)
        in_the_way = list(namesakes(spec, found.python)) if found.python else []
        if found.python and not context.lock:
            spec = with_installed_versions(spec, found.python)
        kind = Kind.of(self.goal, shared.facts, spec)
        chosen, entry, facts = yield from choose_and_check(context, kind, shared, spec)
        if entry and (locked := with_locked_packages(spec, entry)) != spec:
            spec = locked
            chosen, entry, facts = yield from choose_and_check(context, kind, shared, spec)
        findings = [*in_the_way, *self.findings(spec, context.scope), *shared.findings, *chosen.findings]
        if context.is_thorough and found.python and not found.like:
            findings += yield from look_at_modules(context, found)
        choice = replace(chosen, findings=findings)
        notes = []
        if shared.others:
            notes.append(f'It shares "{spec.env}" with {", ".join(shared.others)}, and one plan must fit all.')
        candidate = Candidate(facts, spec, choice.plan)
        wheels = (
            [] if choice.blockers else (yield from with_wheels_on_offer(self, context.account, candidate, found.place))
        )
        report = report_of(choice, candidate, self.goal, WheelCache(self.cache_dir), wheels)
        builds = [name for name, package in report["plan"]["compiled"].items() if package["from"] == "build"]
        for name in (yield from under_way(context.account, builds)):
            report["compiled"][name] = "a build, and one is under way on this host"
        if choice.blockers:
            message = "\n".join([choice.refusal, *notes])
            return Result(message=message, data=report, warnings=choice.warnings, failed=True)
        to_come = [package.name for package in spec.compiled if package.is_from_index]
        notes += [
            f"{name}: {text}." for name, text in report["compiled"].items() if name in to_come and text != "installed"
        ]
        if found.like:
            notes.append(f"The GPUs and the driver are simulated, as on {found.like}.")
        if found.venv_maker:
            notes.append(
                f"There is no {found.place.interpreter} yet, so it is planned as a venv of {found.venv_maker}."
            )
        if entry:
            notes.append("The lock file decides the versions.")
        decision = Decision(
            spec=spec,
            facts=facts,
            plan=choice.plan,
            warnings=tuple(chosen.warnings),
            kind=kind,
            lock=context.lock,
            lock_entry=entry,
            place=found.place,
            python_before=found.python,
            versions_before=version_cells(found, gpu_stack=spec.torch != "ignored"),
            login_variables=context.account.environment,
            play_variables=context.environment,
            venv_maker=found.venv_maker,
        )
        stack = decision.stack_variable()
        variables: dict[str, object] = {"stack": stack}
        if isinstance(env_name, ImpliedName):
            variables["env_name"] = env_name
        return Result(
            message="\n".join([summary_of(decision), *notes]),
            data=report | {"stack": {key: value for key, value in stack.items() if key != "lock"}},
            warnings=choice.warnings,
            variables=variables,
            passes_on=[decision, self.next_generation(context, found, spec), Company(shared.alike, shared.others)],
        )

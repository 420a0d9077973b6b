from collections.abc import Iterator
from functools import partial

from provisioner.environments.programs import NoProgram, Programs
from provisioner.environments.resolved import Resolved
from provisioner.environments.solve_conda import solve_conda
from provisioner.frozen import frozen
from provisioner.remote.steps import size_in_words
from provisioner.tasks.base import Change, Context, Host, Probe, Result, State, known
from provisioner.tasks.conda.planned import OfThePlan, Planned, Solution, Unsolved


def counted(resolved: Resolved) -> str:
    """A solution in one line."""
    parts = [f"{verb} {len(names)}" for verb, names in resolved.listing().items() if names and verb != "left to pip"]
    size = f" ({size_in_words(resolved.size)})" if resolved.size else ""
    return f"packages to {', '.join(parts)}{size}" if parts else ""


def listed(resolved: Resolved) -> str:
    return "\n".join(f"{verb}: {', '.join(names)}" for verb, names in resolved.listing().items() if names)


def surprises(planned: Planned, solution: Solution) -> Iterator[str]:
    """Where a solution departs from preflight's plan."""
    before, after = planned.decision, solution.planned.decision
    if (before.plan.torch, before.plan.cuda) != (after.plan.torch, after.plan.cuda):
        yield f"The packages need {solution.planned.target.contents.torch}."
    known = {package.name for package in before.builds}
    if new := [package.name for package in after.builds if package.name not in known]:
        yield f"Compiled against torch: {', '.join(new)}."
    for package in before.due:
        release, preferred = solution.release(package.name), before.plan.ref_of(package.name)
        if release and preferred not in (None, release.version):
            yield f"{package.name} is {release.version}, since {preferred} is in no index or does not go with the rest."


@frozen(kw_only=True)
class Solve(OfThePlan, State[Planned]):
    """Find every file that preflight's environment still needs, or the conflict between its packages.

    It changes no environment, and hosts of one kind share one solve. With `--check`, it lists what `env` would add,
    change and remove. If the packages need another torch than the planned one, `stack` changes to that.
    """

    def plan(self, found: Planned) -> list[Change]:
        found.target.refuse_stranding()
        is_needed = found.target.differences or found.target.contents.due
        return [Change("solve", partial(self.solve, found), repeats=True, spares_environment=True)] if is_needed else []

    def inspect_again(self, context: Context, before: Planned) -> Probe[Planned]:
        return known(before)

    def solution(self, found: Planned, programs: Programs) -> Solution:
        solution = found.solved(programs)
        if not solution.resolved.deferred:
            for request in programs.host.read(solution.planned.toolchains(solution.resolved)):
                solve_conda(programs, request)
        return solution

    def result(self, found: Planned, solution: Solution, message: str) -> Result:
        resolved, decision = solution.resolved, solution.planned.decision
        lines = [*surprises(found, solution), message]
        if resolved.deferred:
            lines.append(f"The rest is solved once conda is there: {resolved.deferred}.")
        variables = {} if decision is found.decision else {"stack": decision.stack_variable()}
        return Result(
            message="\n".join(filter(None, lines)),
            data={"packages": resolved.listing(), "bytes": resolved.size},
            warnings=resolved.warnings,
            variables=variables,
            passes_on=[solution, decision],
        )

    def solve(self, found: Planned, host: Host) -> Result:
        target = found.target
        is_under_way = target.conda and target.conda.job_state.state == "running"
        if target.differences and (is_under_way or (target.python and target.python.has_unfinished_install)):
            return Result(message="An earlier install is not over, so `env` solves once it is.")
        for upload in found.uploads.values():
            upload.send(host)
        solution = self.solution(found, Programs(host))
        return self.result(found, solution, counted(solution.resolved))

    def preview(self, found: Planned, host: Host) -> Result:
        with Programs.leaving_no_trace(host) as programs:
            try:
                solution = self.solution(found, programs)
            except NoProgram as error:
                warning = f"The packages can't be listed in check mode: {error.message}"
                return Result(warnings=[warning], passes_on=[Unsolved()])
        return self.result(found, solution, listed(solution.resolved))

from dataclasses import dataclass

from provisioner.probes.survey import survey_all_environments
from provisioner.tasks.base import Context, HostPath, Probe, Query, Result, arg
from provisioner.tasks.conda.settings import InEnvironment


@dataclass(frozen=True, kw_only=True)
class StackFacts(InEnvironment, Query):
    """Read the OS, driver, GPUs, toolkits, compilers and environments, as `provision facts` does. Use `register`."""

    cuda_toolkit: HostPath = arg("A further place to look for nvcc.", "", variable="cuda_toolkit")
    compiler: HostPath = arg("A further g++ to look at.", "", variable="compiler")

    def query(self, context: Context) -> Probe[Result]:
        place = yield from self.place(context.account)
        toolkit, compiler = (path if "/" in path else None for path in (self.cuda_toolkit, self.compiler))
        return Result(data=(yield from survey_all_environments(context.account, place, toolkit, compiler)).to_json())

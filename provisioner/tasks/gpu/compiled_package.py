from dataclasses import dataclass

from packaging.utils import canonicalize_name

from provisioner.errors import did_you_mean
from provisioner.tasks.base import Context, TaskError, arg
from provisioner.tasks.gpu.building import Builds, Request, provided_toolchain
from provisioner.tasks.gpu.decision import Decision
from provisioner.tasks.parts import Part

# A goal's package that has no name or no way to be built but through its own task.
OWN_TASKS = {"extension": "extension", "torch": "pytorch_source"}


@dataclass(frozen=True, kw_only=True)
class CompiledPackage(Builds):
    """Build and install one of the packages in `stack.builds`, as preflight planned it.

    Those are the listed packages that are compiled, and earlier builds that are damaged or for another torch.
    """

    needs = (*Builds.needs, Part.TOOLCHAIN)

    name: str = arg("The package's name.")

    def request(self, context: Context) -> Request:
        if not (decision := context.earlier(Decision)):
            raise TaskError("compiled_package has no plan to follow", fix="Run preflight before it.")
        builds = {canonicalize_name(package.name): package for package in decision.builds}
        if not (package := builds.get(canonicalize_name(self.name))):
            fix = did_you_mean(self.name, builds) or "List it in pip_packages, and give it a source in package_options."
            raise TaskError(f"{self.name} is not among the packages that preflight planned to compile", fix=fix)
        if package.name in OWN_TASKS:
            raise TaskError(f"{package.name} is built by the task {OWN_TASKS[package.name]}")
        plan = decision.plan_for(package.name)
        toolchain = provided_toolchain(context, {})
        return Request(package, plan.ref_of(package.name), toolchain, plan.arch_list, plan.max_jobs or 1)

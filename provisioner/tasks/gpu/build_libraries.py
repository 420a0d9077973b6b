from dataclasses import replace
from functools import partial
from typing import Any

from provisioner.builder.hooks.pytorch import is_off, parse_options
from provisioner.environments.conda import CondaSetup
from provisioner.environments.converge import converge_prefix
from provisioner.frozen import frozen
from provisioner.probes.cudnn import read_cudnn
from provisioner.remote.account import Account
from provisioner.remote.network import Fetch
from provisioner.stack.tables import source_era
from provisioner.stack.versions import CPU, numbers, older, variant_of
from provisioner.store import short_hash
from provisioner.tasks.base import Change, Context, Host, HostPath, Probe, Result, Stat, State, TaskError, arg
from provisioner.tasks.conda.channels import UsesChannels
from provisioner.tasks.conda.settings import InEnvironment
from provisioner.tasks.conda.tools import tool_prefix, want_tool
from provisioner.tasks.gpu.variables import PYTORCH_OPTIONS
from provisioner.tasks.parts import Part

# PyTorch's own builds of MAGMA, for the toolkits that no conda channel has one for.
UPSTREAM_MAGMA = "https://ossci-linux.s3.us-east-1.amazonaws.com/magma-cuda{cuda}-2.6.1-1.tar.bz2"


@frozen
class Found:
    libraries: dict[str, Any]  # fields of a Toolchain
    installs: list[Change]


@frozen(kw_only=True)
class BuildLibraries(InEnvironment, UsesChannels, State[Found]):
    """Provide cuDNN and, for a build of PyTorch, MKL and MAGMA, as the variable `build_libraries`.

    They get a prefix of their own. `BLAS`, `USE_CUDNN=0` and `USE_MAGMA=0` in pytorch_options leave each out.
    """

    provides = (Part.LIBRARIES,)

    sets = ("build_libraries",)

    goal: str = arg("What the playbook builds.", "source", variable="stack.for")
    torch: str = arg("The version of torch.", variable="stack.torch")
    cuda: str = arg("The CUDA version, or `cpu`.", variable="stack.cuda")
    cudnn: HostPath | None = arg("A folder, or `conda`.", None, variable="stack.cudnn")
    options: Any = arg(**PYTORCH_OPTIONS)
    magma_url: str | None = arg("An archive with MAGMA's include/ and lib/.", None, variable="magma_url")

    @property
    def magma_source(self) -> str | None:
        if self.goal != "source" or self.cuda == CPU or is_off(parse_options(self.options), "USE_MAGMA"):
            return None
        if self.magma_url or not older(self.cuda, "13"):
            return "archive"
        return "pytorch" if older(self.cuda, "11.8") else "conda-forge"

    def specs(self, account: Account) -> list[str]:
        oldest, newest = source_era(self.torch).cudnn
        specs = [f"cudnn>={oldest},<{numbers(newest)[0] + 1}"] if self.cudnn == "conda" else []
        specs += {
            "pytorch": [f"pytorch::magma-{variant_of(self.cuda).replace('cu', 'cuda')}"],
            "conda-forge": ["magma"],
        }.get(str(self.magma_source), [])
        if specs:
            specs.append(f"cuda-version={self.cuda}")
        blas = parse_options(self.options).get("BLAS", "MKL")
        if self.goal == "source" and blas == "MKL" and (account.system, account.machine) == ("Linux", "x86_64"):
            limit = "<2024.1" if older(self.torch, "2.6") else ""
            specs += [f"mkl{limit}", f"mkl-include{limit}"]
        return specs

    def inspect(self, context: Context) -> Probe[Found]:
        place = yield from self.place(context)
        solver = yield from self.conda_setup(context, place.conda)
        found, installs, prefix = dict[str, Any](), [], None
        if specs := self.specs(context.account):
            # What was built against one set of them must never see it change.
            name = f"libraries-{short_hash(specs)[:6]}"
            channels = ["pytorch"] if self.magma_source == "pytorch" else []
            packages = yield from want_tool(solver, name, specs, {}, channels)
            # conda would take a host with no driver to be unable to run them.
            packages = replace(packages, cuda="" if self.cuda == CPU else self.cuda)
            prefix = packages.prefix.path
            found = {"prefixes": [prefix], "magma": prefix if self.magma_source else None}
            if packages.difference:
                installs.append(Change(f"{packages.difference} in {prefix}", partial(converge_prefix, packages)))
        if self.magma_source == "archive":
            found["magma"] = home = yield from tool_prefix(solver, f"magma-{self.cuda}")
            is_there = yield from Stat(home)
            if not is_there:
                installs.append(Change(f"install MAGMA in {home}", partial(self.unpack_magma, solver, home)))
        return Found(found | (yield from self.cudnn_files(prefix)), installs)

    def cudnn_files(self, prefix: str | None) -> Probe[dict[str, str]]:
        if self.cudnn == "conda":
            return {"cudnn_include": f"{prefix}/include", "cudnn_library": f"{prefix}/lib/libcudnn.so"}
        files = (yield from read_cudnn(self.cudnn)) if self.cudnn else None
        if self.cudnn and not files:
            raise TaskError(f"there is no cudnn.h with a libcudnn.so in {self.cudnn}")
        return {"cudnn_include": files.include, "cudnn_library": files.library} if files else {}

    def unpack_magma(self, solver: CondaSetup, home: str, host: Host) -> None:
        url = self.magma_url or UPSTREAM_MAGMA.format(cuda=self.cuda.replace(".", ""))
        archive, partial_home = f"{home}.part/archive", f"{home}.part"
        host.stage_download(archive, Fetch(url, solver.network))[0].commit(parents=True)
        host.run(["tar", "-xf", archive, "--no-same-owner", "-C", partial_home]).checked("can't unpack MAGMA")
        host.remove(archive)
        host.rename(partial_home, home)

    def plan(self, found: Found) -> list[Change]:
        return found.installs

    def describe(self, found: Found) -> Result:
        return Result(data=found.libraries, variables={"build_libraries": found.libraries})

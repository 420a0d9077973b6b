"""Toolkits and compilers that need no root: from conda, or for the oldest from NVIDIA's runfile."""

from dataclasses import field
from functools import partial

from provisioner.environments.conda import CondaRequest, CondaSetup
from provisioner.environments.converge import converge_prefix
from provisioner.environments.micromamba import conda_platform
from provisioner.frozen import frozen
from provisioner.probes.toolkit import read_toolkit
from provisioner.remote.jobs import Job
from provisioner.remote.network import Fetch
from provisioner.stack.facts import Facts
from provisioner.stack.tables import cuda_row
from provisioner.stack.toolchain import conda_gcc
from provisioner.stack.versions import CPU, older
from provisioner.store import UNFINISHED
from provisioner.tasks.base import Change, Host, Probe, Stat, TaskError, gather
from provisioner.tasks.conda.tools import tool_prefix, want_tool

# What torch's headers and most extensions include. `cuda-toolkit` would bring a gigabyte more.
CUDA_PACKAGES = ("cuda-nvcc", "cuda-cudart-dev", "cuda-profiler-api", "cuda-driver-dev", "cuda-cuobjdump")
CUDA_LIBRARIES = ("libcublas-dev", "libcusparse-dev", "libcusolver-dev", "libcurand-dev")

FOR_PYTORCH = ("cuda-libraries-dev", "cuda-nvtx-dev", "cuda-nvml-dev", "cuda-cupti-dev")


@frozen
class Provided:
    home: str | None = None
    cxx: str | None = None
    installs: list[Change] = field(default_factory=list)
    version: str | None = None  # of a toolkit that the host has


def usual_gcc(cuda: str) -> str:
    return conda_gcc(Facts(), "9", None if cuda == CPU else cuda_row(cuda).conda_gcc or cuda_row(cuda).gcc[1])


def toolkit_specs(cuda: str, for_pytorch: bool = False) -> tuple[list[str], list[str]]:
    """The channels to add, and the packages."""
    channel = cuda_row(cuda).channel
    if not channel:
        raise TaskError(f"no conda channel has nvcc {cuda}")
    if channel == "conda-forge":
        return [], [f"cuda-version={cuda}", *CUDA_PACKAGES, *CUDA_LIBRARIES, *(FOR_PYTORCH if for_pytorch else ())]
    # NVIDIA's label holds one version, but names its parts differently from one to the next.
    return [channel], [f"{channel}::cuda-toolkit", f"cuda-nvcc={cuda}"]


def conda_compiler(setup: CondaSetup) -> str:
    return f"bin/{setup.account.machine}-conda-linux-gnu-g++"


def conda_toolchain(
    setup: CondaSetup, cuda: str | None, gcc: str | None, for_pytorch: bool
) -> Probe[CondaRequest | None]:
    """One prefix with conda's toolkit, its compiler, or both."""
    if not (cuda or gcc):
        return None
    account, platform = setup.account, conda_platform(setup.account.system, setup.account.machine)
    channels, specs = toolkit_specs(cuda, for_pytorch) if cuda else ([], [])
    programs = {"bin/nvcc": "cuda-nvcc-tools"} if cuda else {}
    if gcc:
        # Built against a newer glibc than the host's, a module would not load.
        specs += [f"gxx_{platform}={gcc}", f"sysroot_{platform}<={account.glibc}"]
        if int(gcc) >= 8:
            specs.append(f"gxx={gcc}")
        programs[conda_compiler(setup)] = f"gxx_impl_{platform}"
    return (yield from want_tool(setup, f"cuda-{cuda}" if cuda else f"gcc-{gcc}", specs, programs, channels))


def from_conda(setup: CondaSetup, cuda: str | None, gcc: str | None, for_pytorch: bool) -> Probe[Provided]:
    if not (request := (yield from conda_toolchain(setup, cuda, gcc, for_pytorch))):
        return Provided()
    prefix, label = request.prefix.path, " and ".join(filter(None, [cuda and f"nvcc {cuda}", gcc and f"g++ {gcc}"]))
    install = Change(f"install {label} from conda in {prefix}", partial(converge_prefix, request))
    compiler = f"{prefix}/{conda_compiler(setup)}" if gcc else None
    return Provided(prefix if cuda else None, compiler, [install] if request.difference else [])


def from_runfile(solver: CondaSetup, cuda: str, url: str | None, sha256: str | None, accepted: bool) -> Probe[Provided]:
    home = yield from tool_prefix(solver, f"cuda-{cuda}")
    toolkit, unfinished = yield from gather(read_toolkit(home), Stat(f"{home}/{UNFINISHED}"))
    if toolkit and not unfinished:
        return Provided(home)
    sha256 = sha256 if url else sha256 or cuda_row(cuda).runfile_sha256
    if not (url := url or cuda_row(cuda).runfile):
        raise TaskError(f"we know no runfile for CUDA {cuda}", fix="Name one with -e cuda_runfile=URL.")
    if not accepted:
        fix = "Read it at docs.nvidia.com/cuda/eula, and to accept it pass -e accept_cuda_eula=true."
        raise TaskError(f"CUDA {cuda} comes only from NVIDIA's runfile, which has a licence", fix=fix)
    install = partial(run_runfile, Fetch(url, solver.network), sha256, cuda, home)
    return Provided(home, installs=[Change(f"install nvcc {cuda} from NVIDIA's runfile in {home}", install)])


def run_runfile(fetch: Fetch, sha256: str | None, cuda: str, home: str, host: Host) -> None:
    job, scratch = Job.named(host.account, "runfile", home), f"{home}/{UNFINISHED}"
    if host.read(job).state != "running":
        host.stage_download(f"{scratch}/cuda.run", fetch, sha256)[0].commit(parents=True)
    # --toolkit alone never touches the driver. From 10.1, cuBLAS goes to /usr unless --defaultroot says otherwise.
    options = ["--silent", "--toolkit", "--override", f"--toolkitpath={home}", f"--tmpdir={scratch}"]
    if not older(cuda, "10.1"):
        options.append(f"--defaultroot={home}")
    steps = [["sh", f"{scratch}/cuda.run", *options], ["rm", "-rf", scratch]]
    job.complete(host, "NVIDIA's runfile", steps, {"TMPDIR": scratch}, home)

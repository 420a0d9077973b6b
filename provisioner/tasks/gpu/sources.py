from dataclasses import dataclass, replace
from typing import Any

from provisioner.environments.torch import torch_index
from provisioner.builder.source import is_url
from provisioner.language.urls import without_credentials
from provisioner.probes.environment import Place, read_environment
from provisioner.probes.git import Git
from provisioner.probes.mirrors import channel_urls, index_urls
from provisioner.remote.account import Account
from provisioner.remote.network import Network, Reach
from provisioner.remote.probe import Readable
from provisioner.remote.reads import NOT_STARTED
from provisioner.stack.facts import Env
from provisioner.stack.tables import torch_row
from provisioner.stack.versions import matches
from provisioner.tasks.base import Context, Probe, Query, Result, TaskError, arg, each
from provisioner.tasks.conda.channels import UsesChannels
from provisioner.tasks.conda.installer import standard_installer
from provisioner.tasks.conda.settings import InEnvironment

UPSTREAM = {"apex": "https://github.com/NVIDIA/apex", "source": "https://github.com/pytorch/pytorch"}
RECIPES = {"source": "pytorch"}


@dataclass(frozen=True, kw_only=True)
class Sources(InEnvironment, UsesChannels, Query):
    """Check, before anything is changed, that the host reaches each source that preflight's plan still needs."""

    shares_reads = True
    stack: dict[str, Any] = arg("What preflight chose.", variable="stack")
    conda_source: str = arg("Where conda comes from.", "miniconda", variable="conda_source")
    conda_installer: str | None = arg("Another installer.", None, variable="conda_installer")
    torch_source: str = arg("Where torch comes from.", "pip", variable="torch_source")
    torch_index_url: str | None = arg("The index for torch.", None, variable="torch_index_url")
    apex_repo: str | None = arg("apex's source.", None, variable="apex_repo")
    extension_repo: str | None = arg("The extension's source.", None, variable="extension_repo")
    pytorch_repo: str | None = arg("PyTorch's source.", None, variable="pytorch_repo")
    seconds: float = arg("How long a source may take to answer.", 8, variable="source_seconds")

    def needs_torch(self, env: Env) -> bool:
        wanted = self.stack["for"] != "source" and self.stack["torch"]
        return bool(wanted) and not (env.torch and matches(env.torch, wanted) and env.torch_cuda == self.stack["cuda"])

    def packages(self, account: Account, place: Place, env: Env) -> Probe[dict[str, str]]:
        """Each URL, and the flag that names another."""
        urls, root, torch_by = {}, place.conda, self.torch_source if self.needs_torch(env) else ""
        if root and not root.version and (self.conda_installer or self.conda_source != "channel"):
            installer = self.conda_installer or standard_installer(self.conda_source, account).origin
            urls[str(installer)] = "-e conda_installer=URL, or -e conda_source=channel"
        needs_tools = "conda" in (self.stack["toolkit"], self.stack["compiler"]) and not env.built
        if (root and not env.python) or torch_by == "conda" or needs_tools:
            channels = yield from channel_urls(account, root.path if root else "~", self.channels)
            urls |= {f"{url}/noarch/repodata.json": "-e conda_channels=URL" for url in channels}
        if torch_by == "pip" and (self.torch_index_url or self.stack["cuda"] != torch_row(self.stack["torch"]).pypi):
            flag = "" if account.system == "Darwin" else "-e torch_index_url=URL"
            urls[torch_index(self.torch_index_url, self.stack["cuda"])] = flag
        if torch_by == "pip":
            urls |= dict.fromkeys((yield from index_urls(account, place.prefix)), "index-url in the host's pip.conf")
        return {url: flag for url, flag in urls.items() if flag and url.startswith("http")}

    def repository(self, env: Env) -> dict[str, str]:
        goal = self.stack["for"]
        recipe = RECIPES.get(goal, goal)
        url = getattr(self, f"{recipe}_repo", None) or UPSTREAM.get(goal)
        return {url: f"-e {recipe}_repo=URL"} if url and is_url(url) and recipe not in (env.built or ()) else {}

    def git_fault(self, url: str, network: Network) -> Probe[str | None]:
        git = Git("git", url, network.environment)
        listing = yield from replace(git.read("/", "ls-remote", "--", git.public_url, "HEAD"), timeout=2 * self.seconds)
        if listing.rc == NOT_STARTED:  # conda's git is still to come
            return (yield from Reach(url, network, self.seconds)) if url.startswith("http") else None
        return None if listing.ok else listing.last_words

    def query(self, context: Context) -> Probe[Result]:
        place = yield from self.place(context.account)
        try:
            env = (yield from read_environment(place))[1]
        except TaskError:  # a half-made one
            env = Env()
        packages, repository = (yield from self.packages(context.account, place, env)), self.repository(env)
        if not (packages or repository):
            return Result()
        network = yield from self.network(context.account)
        trials: list[Readable[str | None]] = [
            *(Reach(url, network, self.seconds) for url in packages),
            *(self.git_fault(url, network) for url in repository),
        ]
        faults = zip((packages | repository).items(), (yield from each(trials)), strict=True)
        lines = [
            f"can't reach {without_credentials(url)}: {fault}\nFor a mirror: {flag}"
            for (url, flag), fault in faults
            if fault
        ]
        fix = "Nothing was changed. Behind a proxy, set `proxy`, and for its own authority `ca_bundle`."
        return Result(failed=bool(lines), message="\n".join([*lines, fix] if lines else []))

"""Moving a checkout on the host to a commit, without losing anyone's work."""

from dataclasses import dataclass

from provisioner.errors import TaskError
from provisioner.probes.git import Checkout, Git, RemoteRef, no_such_ref, read_checkout
from provisioner.probes.scripts import source_of
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job, JobFailed
from provisioner.remote.probe import gather
from provisioner.remote.reads import Stat
from provisioner.store import UNFINISHED

# Marks the commit that we last checked out, which may be on no branch or tag, as not the user's.
OUR_REF = "refs/provision/checked-out"
FETCH = ("fetch", "--progress", "--force", "--no-recurse-submodules")
EVERY_BRANCH = "+refs/heads/*:refs/remotes/origin/*"
IF_PRESENT = ("sh", "-c", '[ ! -e "$0" ] || exec "$@"')

Step = list[str]


@dataclass(frozen=True)
class Sync:
    git: Git
    folder: str
    wanted: RemoteRef
    submodules: bool = True
    depth: int | None = None
    force: bool = False
    only_wanted: bool = False  # fetch no other branch or tag

    def apply(self, host: Host, found: Checkout | None) -> str:
        """Returns the whole commit."""
        if found and found.unfinished:
            found = self.mend(host)
        # A shallow fetch lacks the commit if its branch has just moved on, which only `fetch` can make up for.
        if not found and self.named_fetch and not self.depth:
            return self.clone(host)
        if found and found.commit:
            return self.move(host, found)
        commit = self.fetch(host, found)
        self.fill(host, commit)
        return commit

    def clone(self, host: Host) -> str:
        """In one job, unless a forced push has taken the commit off its branch or tag since it was looked up."""
        try:
            self.fill(host, self.wanted.commit, *self.pointing_at_remote(None), self.command(*self.named_fetch))
        except JobFailed as failure:
            has_fetched = host.read(self.git.read(self.folder, "show-ref", "--quiet")).ok
            if failure.state.killed or not has_fetched or self.resolve(host):
                raise
            self.fill(host, self.fetch(host, host.read(read_checkout(self.git, self.folder))))
        return self.wanted.commit

    def mend(self, host: Host) -> Checkout | None:
        script = [host.account.python, "-I", "-c", source_of(__package__, "mend_checkout")]
        self.complete(host, f"mending {self.folder}", [[*script, self.git.program, self.folder, self.marker]])
        return host.read(read_checkout(self.git, self.folder))

    def fill(self, host: Host, commit: str, *first: Step) -> None:
        """A checkout with no commit yet is ours: no file in it is the user's."""
        self.change(host, *first, *self.arriving_at(commit, force=True), *self.updating_submodules)

    def move(self, host: Host, found: Checkout) -> str:
        had_own_commits = self.has_own_commits(host, found)
        commit = self.fetch(host, found)
        if had_own_commits and not self.force and self.has_own_commits(host, found):
            message = f"{self.folder} has commits that {self.git.public_url} lacks; they were kept"
            raise TaskError(message, fix="Push them, or move them to a branch of their own.")
        if refusal := self.attempt(host, *self.arriving_at(commit, self.force), moves_to=commit):
            message = f"can't move {self.folder} to {commit[:10]}, so it was left as it is: {refusal.state.log.strip()}"
            raise TaskError(message, fix="Commit or stash the edits in it.")
        if self.submodules and host.read(Stat(f"{self.folder}/.gitmodules")):
            self.change(host, *self.updating_submodules)
        return commit

    def has_own_commits(self, host: Host, found: Checkout) -> bool:
        """Whether the move would leave commits that nothing names."""
        branch = self.wanted.branch
        tips = ([f"refs/heads/{branch}"] if branch else []) + ([] if found.branch else ["HEAD"])
        safe = [
            self.wanted.commit,
            OUR_REF,
            "--remotes",
            "--tags",
            *[f"--exclude={branch}"] * bool(branch),
            "--branches",
        ]
        lost = self.git.read(self.folder, "rev-list", "-1", "--ignore-missing", *tips, "--not", *safe, "--")
        return bool(host.read(lost).stdout.strip())

    def fetch(self, host: Host, found: Checkout | None) -> str:
        wanted = self.wanted
        steps = self.pointing_at_remote(found) + [self.command(*self.named_fetch)] * bool(self.named_fetch)
        if steps and (failure := self.attempt(host, *steps)):
            raise failure
        if commit := self.resolve(host):
            return commit
        if len(wanted.commit) == 40:
            # It may be on no branch, as a pull request's is. Not every server allows this.
            self.attempt(host, self.command(*FETCH, *self.depth_option, "origin", wanted.commit))
            if commit := self.resolve(host):
                return commit
        deepen = ["--unshallow"] * bool(host.read(Stat(f"{self.folder}/.git/shallow")))
        if failure := self.attempt(host, self.command(*FETCH, *deepen, "--tags", "origin")):
            raise failure
        if commit := self.resolve(host):
            return commit
        raise no_such_ref(self.git.public_url, wanted.commit)

    def resolve(self, host: Host) -> str:
        """Empty unless all of it is here: a fetch that was cut short may have brought the commit without its files."""
        name = f"{self.wanted.commit}^{{commit}}"
        walk = self.git.read(self.folder, "rev-list", "--objects", "--quiet", name, "--not", "--all")
        commit, walked = host.read(gather(self.git.read(self.folder, "rev-parse", "--verify", "--quiet", name), walk))
        return commit.stdout.strip() if walked.ok else ""

    @property
    def marker(self) -> str:
        """A folder without files, so that git neither lists nor commits it."""
        return f"{self.folder}/{UNFINISHED}"

    def change(self, host: Host, *steps: Step, moves_to: str = "") -> None:
        """Unless every step ends well the marker stays, and tells the next run to mend the checkout."""
        marked = [["mkdir", "-p", f"{self.marker}/{moves_to}"], *steps, ["rm", "-rf", self.marker]]
        self.complete(host, f"fetching {self.git.public_url}", marked)

    def attempt(self, host: Host, *steps: Step, moves_to: str = "") -> JobFailed | None:
        """For steps that leave nothing to mend when git itself gives up."""
        try:
            self.change(host, *steps, moves_to=moves_to)
        except JobFailed as failure:
            if failure.state.killed:
                raise
            host.remove(self.marker)
            return failure
        return None

    def complete(self, host: Host, what: str, steps: list[Step]) -> None:
        job = Job.named(host.account, "git", self.folder, steps)
        job.complete(host, what, steps, self.git.environment, self.folder, makes=self.folder)

    def command(self, *arguments: str) -> Step:
        return self.git.argv("-C", self.folder, *arguments)

    def pointing_at_remote(self, found: Checkout | None) -> list[Step]:
        url = self.git.public_url
        if found and found.origin:
            return [self.command("remote", "set-url", "origin", "--", url)] * (found.origin != url)
        # `remote add` writes the URL first, so that one that is cut short looks whole.
        settings = self.setting({"remote.origin.fetch": EVERY_BRANCH, "remote.origin.url": url})
        return [self.command("init", "--quiet")] * (not found) + settings

    def setting(self, values: dict[str, str]) -> list[Step]:
        return [self.command("config", "--replace-all", "--", key, value) for key, value in values.items()]

    def arriving_at(self, commit: str, force: bool) -> list[Step]:
        branch = self.wanted.branch
        how = ["--force" if force else "--no-overwrite-ignore", *(["-B", branch] if branch else ["--detach"])]
        steps = [self.command("checkout", "--quiet", *how, commit, "--"), self.command("update-ref", OUR_REF, commit)]
        upstream = {f"branch.{branch}.remote": "origin", f"branch.{branch}.merge": f"refs/heads/{branch}"}
        return steps + self.setting(upstream) * bool(branch)

    @property
    def updating_submodules(self) -> list[Step]:
        """`git submodule` is slow to find that there is none."""
        verbs = [["sync", "--recursive"], ["update", "--init", "--recursive", *["--force"] * self.force]]
        steps = [[*IF_PRESENT, f"{self.folder}/.gitmodules", *self.command("submodule", *verb)] for verb in verbs]
        return steps * self.submodules

    @property
    def depth_option(self) -> list[str]:
        return [f"--depth={self.depth}"] if self.depth else []

    @property
    def named_fetch(self) -> list[str]:
        """Empty for a commit that is wanted by its hash alone."""
        branch, tag = self.wanted.branch, self.wanted.tag
        if not (branch or tag):
            return []
        if not (self.depth or self.only_wanted):
            return [*FETCH, "--tags", "origin"]
        ref = [f"refs/heads/{branch}:refs/remotes/origin/{branch}"] if branch else ["tag", str(tag)]
        return [*FETCH, *self.depth_option, "origin", *ref]

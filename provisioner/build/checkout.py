"""Moving a checkout on the host to a commit, without losing anyone's work."""

from dataclasses import dataclass

from provisioner.errors import TaskError
from provisioner.probes.git import Checkout, Git, RemoteRef, no_such_ref
from provisioner.remote.host import Host
from provisioner.remote.jobs import Job
from provisioner.remote.probe import each, gather
from provisioner.remote.reads import Completed, Stat

# Marks the commit that we last checked out, which may be on no branch or tag, as not the user's.
OUR_REF = "refs/provision/checked-out"
FETCH = ("fetch", "--progress", "--force", "--no-recurse-submodules")


@dataclass(frozen=True)
class Sync:
    git: Git
    folder: str
    wanted: RemoteRef
    submodules: bool = True
    depth: int | None = None
    force: bool = False
    only_wanted: bool = False  # fetch no other branch or tag

    def run(self, host: Host, *arguments: str) -> Completed:
        return host.run(self.git.argv(*arguments), cwd=self.folder, environment=self.git.environment)

    def transfer(self, host: Host, *commands: list[str]) -> None:
        job = Job.named(host.account, "git", self.folder, commands)
        steps = [self.git.argv("-C", self.folder, *command) for command in commands]
        job.complete(
            host, f"fetching {self.git.public_url}", steps, self.git.environment, self.folder, makes=self.folder
        )

    def apply(self, host: Host, found: Checkout | None) -> str:
        """Returns the whole commit."""
        commit, submodules = self.wanted.commit, Stat(f"{self.folder}/.gitmodules")
        # A shallow fetch lacks the commit if its branch has just moved on, which only `move` can mend.
        if not found and self.named_fetch and not self.depth:
            self.transfer(host, *self.beginning, self.named_fetch, self.checkout(commit, True), *self.notes(commit))
            has_submodules = host.read(submodules)
        else:
            commit = self.move(host, found)
            noted = each(self.git.read(self.folder, *note) for note in self.notes(commit))
            _, has_submodules = host.read(gather(noted, submodules))
        if self.submodules and has_submodules:
            update = ["submodule", "update", "--init", "--recursive", *["--force"] * self.force]
            self.transfer(host, ["submodule", "sync", "--recursive"], update)
        return commit

    def move(self, host: Host, found: Checkout | None) -> str:
        had_own_commits = bool(found and found.commit and self.has_own_commits(host, found))
        self.point_at_remote(host, found)
        commit = self.fetch(host)
        if found and had_own_commits and not self.force and self.has_own_commits(host, found):
            message = f"{self.folder} has commits that {self.git.public_url} lacks; they were kept"
            raise TaskError(message, fix="Push them, or move them to a branch of their own.")
        # A checkout that we made, with no commit yet, was interrupted: no file in it is the user's.
        moved = self.run(host, *self.checkout(commit, self.force or not (found and found.commit)))
        if not moved.ok:
            message = f"can't move {self.folder} to {commit[:10]}, so it was left as it is: {moved.last_words}"
            raise TaskError(message, fix="Commit or stash the edits in it.")
        return commit

    def has_own_commits(self, host: Host, found: Checkout) -> bool:
        """Whether the move would leave commits that nothing names."""
        branch = self.wanted.branch
        tips = ([f"refs/heads/{branch}"] if branch else []) + ([] if found.branch else ["HEAD"])
        safe = ["--remotes", "--tags", OUR_REF, *([f"--exclude={branch}"] if branch else []), "--branches"]
        return bool(self.run(host, "rev-list", "-1", "--ignore-missing", *tips, "--not", *safe, "--").stdout.strip())

    def point_at_remote(self, host: Host, found: Checkout | None) -> None:
        if not found:
            self.transfer(host, *self.beginning)
        elif found.origin != self.git.public_url:
            remote = ("remote", "set-url" if found.origin else "add", "origin", "--", self.git.public_url)
            self.run(host, *remote).checked("can't set the remote")

    def fetch(self, host: Host) -> str:
        wanted = self.wanted
        if self.named_fetch:
            self.transfer(host, self.named_fetch)
        if commit := self.resolve(host):
            return commit
        if len(wanted.commit) == 40:
            # It may be on no branch, as a pull request's is. Not every server allows this.
            self.run(host, *FETCH, *self.depth_option, "origin", wanted.commit)
        if not self.resolve(host):
            is_shallow = host.read(Stat(f"{self.folder}/.git/shallow"))
            self.transfer(host, [*FETCH, *["--unshallow"] * bool(is_shallow), "--tags", "origin"])
        if commit := self.resolve(host):
            return commit
        raise no_such_ref(self.git.public_url, wanted.commit)

    def resolve(self, host: Host) -> str:
        return self.run(host, "rev-parse", "--verify", "--quiet", f"{self.wanted.commit}^{{commit}}").stdout.strip()

    @property
    def beginning(self) -> list[list[str]]:
        return [["init", "--quiet"], ["remote", "add", "origin", "--", self.git.public_url]]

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

    def checkout(self, commit: str, force: bool) -> list[str]:
        branch = self.wanted.branch
        how = ["--force" if force else "--no-overwrite-ignore", *(["-B", branch] if branch else ["--detach"])]
        return ["checkout", "--quiet", *how, commit, "--"]

    def notes(self, commit: str) -> list[list[str]]:
        branch = self.wanted.branch
        return [["update-ref", OUR_REF, commit], *[["branch", f"--set-upstream-to=origin/{branch}"]] * bool(branch)]

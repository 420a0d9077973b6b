import shutil

import pytest
from support.contract import assert_contract, assert_converged, before_job
from support.lab import write
from support.stand_ins import commit, git, serve


@pytest.fixture
def repo(lab):
    commit(lab.folder / "library", {"lib.txt": "library\n"})
    commit(lab.folder / "repo", {"a.txt": "one\n", "b.txt": "one\n"})
    git(lab.folder / "repo", "tag", "-a", "25.10", "-m", "tag")
    git(lab.folder / "repo", "submodule", "add", "-q", str(lab.folder / "library"), "library")
    commit(lab.folder / "repo", {"a.txt": "two\n"})
    return lab.folder / "repo"


@pytest.fixture
def sync(lab, host, repo):
    def run(*flags, arguments=""):
        return lab.tasks(f"- git: {{repo: 'file://{repo}', dest: ~/src, {arguments}}}", *flags)

    return run


def test_the_contract(sync, host):
    reset = lambda: shutil.rmtree(host.home / "src", ignore_errors=True)  # noqa: E731
    assert_contract(sync, host.home, reset, ignore=(".local", "src/.git"))
    assert (host.home / "src/library/lib.txt").read_text() == "library\n"


def test_tags_commits_and_branches(sync, host, repo):
    first = git(repo, "rev-parse", "25.10^{commit}")
    for version, text in [("25.10", "one\n"), ("master", "two\n"), (f"'{first[:9]}'", "one\n")]:
        assert sync(arguments=f"version: {version}").succeeded().changed
        assert (host.home / "src/a.txt").read_text() == text
        assert not sync(arguments=f"version: {version}").succeeded().changed


def test_a_branch_is_followed_and_check_mode_shows_that_it_moved(sync, host, repo):
    sync(arguments="depth: 1").succeeded()
    newer = commit(repo, {"a.txt": "three\n"})
    assert newer[:10] in sync("--check").task("git")["message"]
    assert not sync(arguments="update: false").changed
    assert sync(arguments="depth: 1").succeeded().task("git")["result"]["after"] == newer
    assert git(host.home / "src", "rev-list", "--count", "HEAD") == "1"


@pytest.mark.parametrize("arguments", ["", "depth: 1"])
@pytest.mark.parametrize("forced", [False, True])
@pytest.mark.parametrize("cloned", [False, True])
def test_a_push_during_the_task_is_left_for_the_next_run(sync, host, repo, arguments, forced, cloned):
    def push():
        git(repo, "reset", "--hard", "HEAD~" if forced else "HEAD")
        commit(repo, {"a.txt": "later\n"})

    if cloned:
        sync(arguments=arguments).succeeded()
    planned = commit(repo, {"a.txt": "planned\n"})
    with before_job("git", push):
        assert sync(arguments=arguments).succeeded().task("git")["result"]["after"] == planned
    assert (host.home / "src/a.txt").read_text() == "planned\n"
    assert sync(arguments=arguments).succeeded().changed
    assert (host.home / "src/a.txt").read_text() == "later\n"


def test_edits_are_kept(sync, host, repo):
    sync().succeeded()
    write(host.home / "src/b.txt", "mine\n")
    assert_converged(sync)
    commit(repo, {"a.txt": "three\n"})
    sync().succeeded()
    commit(repo, {"b.txt": "theirs\n"})
    sync().failed("left as it is", "b.txt")
    assert [(host.home / "src" / name).read_text() for name in ("a.txt", "b.txt")] == ["three\n", "mine\n"]
    sync(arguments="force: true").succeeded()
    assert (host.home / "src/b.txt").read_text() == "theirs\n"


@pytest.mark.parametrize("version", ["master", "25.10"])
def test_commits_are_kept(sync, host, version):
    sync(arguments=f"version: {version}").succeeded()
    mine = commit(host.home / "src", {"mine.txt": "work\n"})
    sync().failed("has commits that", "they were kept")
    assert git(host.home / "src", "rev-parse", "HEAD") == mine


def test_a_folder_with_other_files_is_not_touched(sync, host):
    write(host.home / "src/a.txt", "mine\n")
    sync().failed("holds files, but no checkout")
    assert [path.name for path in (host.home / "src").iterdir()] == ["a.txt"]


def test_a_damaged_checkout_is_named_and_not_touched(sync, host):
    write(host.home / "src/.git/HEAD", "damaged")
    sync().failed("can't read the checkout")
    assert (host.home / "src/.git/HEAD").read_text() == "damaged"


def test_a_missing_ref_makes_nothing(sync, host):
    sync(arguments="version: nope").failed("has no branch, tag or commit 'nope'")
    assert not list(host.home.iterdir())


def test_credentials_reach_neither_the_output_nor_the_host(lab, host, repo):
    git(repo, "update-server-info")
    with serve(repo / ".git") as (url, _):
        ran = lab.tasks(
            f"- git: {{repo: '{url.replace('//', '//me:s3cret-token@')}', dest: ~/src, recursive: false}}", "--diff"
        )
    assert ran.succeeded().changed and "s3cret-token" not in ran.text
    assert not [path for path in host.home.rglob("*") if path.is_file() and b"s3cret-token" in path.read_bytes()]

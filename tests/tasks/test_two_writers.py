"""Nothing is lost when several write one file, and no write reaches a file that was not named."""

import contextlib
import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.lab import Lab, write
from support.stand_ins import commit, git

ROUNDS = 6
MARK = "mark-{{ inventory_hostname }}-{{ item }}"
EDITS = {
    "lineinfile": ("lineinfile", {"line": MARK}),
    "blockinfile": ("blockinfile", {"block": MARK, "marker": "# {mark} {{ inventory_hostname }}{{ item }}"}),
    "replace": ("replace", {"regexp": r"\A", "replace": f"{MARK} "}),
    "validated": ("lineinfile", {"line": MARK, "validate": "test -f %s", "backup": True}),
    "yum_repository": ("yum_repository", {"name": MARK, "description": "d", "baseurl": "u", "file": "shared"}),
    "an own task": ("json_key", {"key": MARK, "value": 1}),
}


def marks_in(file):
    return sorted(set(re.findall(r"mark-\w+-\d+", file.read_text())))


def edits(kind, file):
    name, arguments = EDITS[kind]
    place = {"reposdir": str(file.parent)} if name == "yum_repository" else {"path": str(file)}
    return "- " + json.dumps({name: arguments | place, "loop": list(range(ROUNDS))})


@pytest.mark.parametrize("kind", EDITS)
def test_eight_hosts_that_edit_one_file_lose_nothing(lab, kind):
    names = [lab.host(f"h{number}").name for number in range(8)]
    manual = (Path(__file__).parents[2] / "docs/own-tasks.md").read_text()
    write(lab.folder / "task_types/json_key.py", re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    file = write(lab.folder / "shared/shared.repo", "{}\n")
    lab.tasks(edits(kind, file)).succeeded()
    assert marks_in(file) == sorted(f"mark-{name}-{number}" for name in names for number in range(ROUNDS))
    others = [path.name for path in file.parent.iterdir() if path != file]
    assert len(others) == (8 * ROUNDS if kind == "validated" else 0)  # a backup for each edit, and no lock


def test_two_controllers_that_edit_one_file_lose_nothing(tmp_path):
    file = write(tmp_path / "shared", "")
    with contextlib.ExitStack() as running:
        labs = [Lab(tmp_path / name, running) for name in "ab"]
        names = [lab.host(f"{lab.folder.name}{number}").name for lab in labs for number in range(3)]
        runs = [running.enter_context(lab.start(lab.playbook(edits("lineinfile", file)))) for lab in labs]
        with ThreadPoolExecutor() as pool:
            outputs = list(pool.map(lambda run: run.communicate()[0], runs))
    assert [run.returncode for run in runs] == [0, 0], outputs
    assert marks_in(file) == sorted(f"mark-{name}-{number}" for name in names for number in range(ROUNDS))


def test_hosts_that_delegate_an_edit_to_one_agent_do_not_mix_their_files(lab):
    names = [lab.host(f"h{number}").name for number in range(4)]
    file = write(lab.folder / "shared", "")
    task = f"lineinfile: {{path: {file}, line: '{{{{ inventory_hostname }}}}', validate: 'test -f %s'}}"
    lab.tasks(f"- {task}\n  delegate_to: h0").succeeded()
    assert sorted(file.read_text().split()) == names


def test_a_file_that_changes_during_an_edit_is_edited_again(lab, host):
    file = write(host.home / "f", "a\n")
    once = f"sh -c 'grep -q theirs {file} || echo theirs >> {file}' %s"
    lab.tasks(f"- lineinfile: {{path: ~/f, line: b, validate: {json.dumps(once)}}}").succeeded()
    assert file.read_text() == "a\ntheirs\nb\n"
    assert os.listdir(host.home) == ["f"]


def test_a_file_that_never_stops_changing_is_left_as_it_is(lab, host, monkeypatch):
    monkeypatch.setattr("provisioner.engine.executor.EDIT_TRIES", 2)
    file = write(host.home / "f", "a\n")
    always = f"sh -c 'echo theirs >> {file}' %s"
    lab.tasks(f"- lineinfile: {{path: ~/f, line: b, validate: {json.dumps(always)}}}").failed("changed while")
    assert set(file.read_text().split()) == {"a", "theirs"}


def test_a_lock_that_a_killed_agent_left_is_broken_by_one_waiter_at_a_time(tmp_path, monkeypatch):
    from provisioner.agent import locking

    monkeypatch.setattr(locking, "STALE_SECONDS", 1)
    folder, count = os.open(tmp_path, os.O_RDONLY), write(tmp_path / "count", "0")
    abandoned = locking.locked(folder, "count")
    abandoned.__enter__()

    def add_one(_):
        with locking.locked(folder, "count"):
            count.write_text(str(int(count.read_text()) + 1))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_one, range(40)))
    assert (count.read_text(), os.listdir(tmp_path)) == ("40", ["count"])


@pytest.mark.parametrize(
    "task",
    [
        "copy: {content: new, dest: FILE}",
        "copy: {src: tree/, dest: ~/envs/a/lib}",
        "copy: {content: old, dest: FILE, mode: '0600'}",
        "template: {src: tree/module.py, dest: FILE}",
        "get_url: {url: '{{ url }}/page', dest: FILE, force: true}",
        "lineinfile: {path: FILE, line: new}",
        "replace: {path: FILE, regexp: old, replace: new, backup: true}",
    ],
)
def test_a_write_in_one_environment_leaves_the_others_and_the_cache(lab, host, web, task):
    write(web[0] / "page", "new")
    write(lab.folder / "tree/module.py", "new")
    cached = write(host.home / "pkgs/module.py", "old", 0o644)
    ours, other = (host.home / f"envs/{name}/lib/module.py" for name in "ab")
    for path in (ours, other):
        write(path.parents[1] / "conda-meta/history", "")
        path.parent.mkdir()
        os.link(cached, path)
    assert lab.tasks(f"- {task.replace('FILE', str(ours))}", url=web[1]).succeeded().changed
    assert "new" in ours.read_text() or ours.stat().st_mode & 0o777 == 0o600
    assert [(path.read_text(), path.stat().st_mode & 0o777) for path in (cached, other)] == [("old", 0o644)] * 2


@pytest.mark.parametrize("delay", [0, 0.2, 0.4])
def test_two_controllers_that_move_one_checkout_both_succeed(lab, host, delay):
    commit(lab.folder / "repo", {"train.py": "old"})
    playbook = lab.playbook(f"- git: {{repo: 'file://{lab.folder}/repo', dest: ~/src}}")
    lab.run(playbook).succeeded()
    new = commit(lab.folder / "repo", {"train.py": "new"})
    with ThreadPoolExecutor() as pool:

        def run(wait):
            time.sleep(wait)
            return lab.start(playbook).communicate()[0]

        said = list(pool.map(run, (0, delay)))
    assert [text for text in said if '"failed": 0' not in text.splitlines()[-1]] == []
    assert (git(host.home / "src", "rev-parse", "HEAD"), git(host.home / "src", "status", "--porcelain")) == (new, "")

"""Work that must not grow with what a task has no need of. It is counted, and not timed."""

import json
import os
from unittest import mock

import pytest
from support.lab import snapshot, write

from provisioner.engine import loops
from provisioner.transport.session import Session


@pytest.fixture
def received():
    """The number of bytes that hosts have sent."""
    with mock.patch.object(Session, "receive", autospec=True, side_effect=Session.receive) as receive:
        yield lambda: sum(call.args[1] for call in receive.call_args_list)


def test_a_link_is_made_and_judged_without_a_look_into_its_target(lab, host, received):
    for number in range(500):
        write(host.home / f"data/{number}", "")
    for changed in (["file"], []):
        assert lab.tasks("- file: {src: ~/data, path: ~/link, state: link}").succeeded().changed == changed
    assert received() < 30_000


def test_a_link_replaces_an_empty_folder_and_no_other(lab, host):
    (host.home / "empty").mkdir()
    write(host.home / "full/file", "mine")
    task = "- file: {src: /tmp, path: '~/{{ name }}', state: link, force: true}"
    lab.tasks(task, name="full").failed("what is in it would be lost")
    assert lab.tasks(task, name="empty").succeeded().changed and os.readlink(host.home / "empty") == "/tmp"


@pytest.mark.parametrize("source", ["src: tree/", "src: TREE/, remote_src: true"])
def test_the_content_of_an_unchanged_tree_stays_on_the_host(lab, host, received, source):
    for number in range(40):
        write(lab.folder / f"tree/{number}", f"{number}\n" * 30_000)
    task = f"- copy: {{{source.replace('TREE', str(lab.folder / 'tree'))}, dest: ~/copy}}"
    lab.tasks(task).succeeded()
    before = received()
    assert lab.tasks(task).succeeded().changed == [] and received() - before < 50_000


def test_a_tree_with_more_changes_than_diffs_is_copied_whole(lab, host, monkeypatch):
    monkeypatch.setattr("provisioner.tasks.files.copy.MAX_DIFFS", 2)
    for name in ("a", "b", "c", "d/new", "e", "same"):
        write(lab.folder / "tree" / name, f"{name}\n", 0o640)
    for name, text, mode in [
        ("a", "old\n", 0o640),
        ("c", "old\n", 0o640),
        ("e", "e\n", 0o600),
        ("same", "same\n", 0o640),
    ]:
        write(host.home / "tree" / name, text, mode)
    ran = lab.tasks("- copy: {src: tree, dest: ~/, mode: preserve}", "--diff").succeeded()
    assert snapshot(host.home / "tree") == snapshot(lab.folder / "tree")
    afters = [diff["after"] for diff in ran.task("copy")["diffs"]]
    assert afters[:2] == ["a\n", "b\n"] and "too many" in afters[2] and "same" not in ran.task("copy")["message"]


def test_a_loop_that_changes_things_works_its_items_out_once(lab, host):
    tasks = "- " + json.dumps({"copy": {"content": "x", "dest": "~/{{ item }}"}, "loop": list(range(30))})
    with mock.patch.object(loops, "rounds", side_effect=loops.rounds) as rounds:
        lab.tasks(tasks).succeeded()
    assert rounds.call_count == 1 and len(os.listdir(host.home)) == 30

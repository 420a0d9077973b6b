"""Whatever a task is stuck in, its `timeout` ends it. Each run is a process of its own, so a hang is a failure."""

import json
import os
import signal
import subprocess
import threading

import pytest
from support.lab import write

BACKTRACKS, TEXT = "^(a+)+$", "a" * 50 + "b"
LOOPS = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"


def finished(lab, tasks):
    with lab.start(lab.playbook(tasks)) as run:
        try:
            said = run.communicate(timeout=60)[0]
        except subprocess.TimeoutExpired:
            run.kill()
            pytest.fail("it hung")
    assert "Traceback" not in said
    return run.returncode, said


@pytest.mark.parametrize(
    "task",
    [
        {"lineinfile": {"path": "~/f", "regexp": BACKTRACKS, "line": "x"}},
        {"replace": {"path": "~/f", "regexp": BACKTRACKS}},
        {"find": {"paths": "~", "contains": BACKTRACKS}},
        {"debug": {"msg": f"{{{{ '{TEXT}' | regex_search('{BACKTRACKS}') }}}}"}},
        {"command": "true", "when": f"'{TEXT}' is match('{BACKTRACKS}')"},
        {"template": {"src": "loops.j2", "dest": "~/out"}},
        {"copy": {"content": LOOPS, "dest": "~/out"}},
        {"debug": {}, "loop": LOOPS},
    ],
    ids=lambda task: "-".join(task),
)
def test_a_timeout_ends_work_on_the_controller(lab, host, task):
    write(host.home / "f", f"{TEXT}\n")
    write(lab.folder / "loops.j2", LOOPS)
    status, said = finished(lab, "- " + json.dumps(task | {"timeout": 0.5}))
    assert status == 1 and "ran past its timeout" in said


def test_a_pattern_gives_the_same_under_a_timeout(lab, host):
    file = write(host.home / "f", "key = old\n")
    lab.tasks(r"""
        - {lineinfile: {path: ~/f, regexp: '^(key) =', line: '\1 = new', backrefs: true}, timeout: 60}
        - {assert: {that: "'a1b2' | regex_findall('[0-9]') == ['1', '2']"}, timeout: 60}
    """).succeeded()
    assert file.read_text() == "key = new\n"


def test_a_timeout_ends_the_wait_for_a_frozen_agent_and_the_next_task_gets_a_new_one(lab, host):
    status, said = finished(
        lab,
        """
        - {shell: echo $PPID > ~/agent; kill -STOP $PPID, timeout: 0.5, ignore_errors: true}
        - file: {path: ~/after, state: touch}
        """,
    )
    os.kill(int((host.home / "agent").read_text()), signal.SIGKILL)
    assert status == 0 and "the host's agent did not answer" in said and (host.home / "after").exists()


@pytest.mark.parametrize(
    "expression",
    [
        "10**(10**9)",
        "(2**9999) * (2**9999)",
        "'x' | center(10**11)",
        "'x'.zfill(10**11)",
        "range(9999) | product(range(9999))",
    ],
)
def test_a_value_that_is_too_large_is_refused_before_it_is_made(lab, host, expression):
    status, said = finished(lab, f'- debug: {{msg: "{{{{ {expression} }}}}"}}')
    assert status == 2 and "past the limit" in said


def test_a_fifo_in_a_tree_is_left_out_with_a_warning(lab, host):
    write(lab.folder / "tree/file", "text")
    os.mkfifo(lab.folder / "tree/pipe")
    status, said = finished(lab, "- copy: {src: tree, dest: ~/}")
    assert status == 0 and "pipe was not copied" in said and os.listdir(host.home / "tree") == ["file"]


@pytest.mark.parametrize(
    "task",
    [
        "fetch: {src: ~/pipe, dest: got}",
        "copy: {src: ~/pipe, dest: ~/f, remote_src: true}",
        "copy: {src: hosts/one/home/pipe, dest: ~/f}",
        "wait_for: {path: ~/pipe, search_regex: x}",
        "fetch: {src: /dev/zero, dest: got}",
    ],
)
def test_a_fifo_or_a_device_is_never_read(lab, host, task):
    os.mkfifo(host.home / "pipe")
    status, said = finished(lab, f"- {task}")
    assert status in (1, 2) and "a FIFO, a socket or a device" in said


def test_nothing_is_read_ahead_for_a_task_that_will_be_skipped(lab, host, web):
    os.mkfifo(pipe := host.home / "pipe")
    writer = threading.Thread(target=pipe.write_text, args=("for somebody else",), daemon=True)
    writer.start()
    status, _ = finished(
        lab,
        f"""
        - stat: {{path: ~/first}}
        - set_fact: {{wanted: false}}
        - {{get_url: {{url: {web[1]}/a, dest: ~/a, checksum: "sha256:{web[1]}/sums"}}, when: wanted | default(true)}}
        - {{fetch: {{src: ~/pipe, dest: got}}, when: wanted | default(true)}}
        """,
    )
    assert status == 0 and web[2] == [] and writer.is_alive()
    assert pipe.read_text() == "for somebody else"

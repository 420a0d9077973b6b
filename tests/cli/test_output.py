import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from support.lab import write
from support.stand_ins import Venv

HOSTILE = r"""- shell: printf '\033]0;title\007[bold]kept[/bold]\n'; exit 1"""


def test_json_is_all_that_stdout_holds_and_ends_with_the_summary(lab, host):
    ran = lab.tasks("- command: date\n- {command: date, when: false}\n- debug:\n- fail: {msg: stop}").failed("stop")
    counts = {"ok": 2, "changed": 1, "failed": 1, "skipped": 1, "unknown": 0, "unreachable": 0}
    assert ran.events[-1] == {"event": "summary", "hosts": {"one": counts}}


def test_a_diff_is_shown_only_when_asked_for(lab, host):
    write(host.home / "f", "old\n")
    playbook = lab.playbook('- copy: {content: "new\\n", dest: ~/f}')
    assert "-old" not in lab.command("run", playbook, "--check").out
    assert "\n-old\n+new\n" in lab.command("run", playbook, "--check", "--diff").out


def test_a_hosts_text_is_shown_and_not_obeyed(lab, host):
    ran = lab.command("run", lab.playbook(HOSTILE)).failed(r"\x1b]0;title\x07[bold]kept[/bold]")
    assert "\x1b" not in ran.text


def test_like_hosts_share_a_table_and_the_last_line_activates(lab):
    lab.host("one"), lab.host("two")
    env = Venv(lab.folder / "venv").with_torch()
    lines = lab.command("run", "verify", "-e", f"env_python={env.python}").succeeded().out.splitlines()
    assert ["one,", "two", "before", "after"] in [line.split() for line in lines]
    assert lines[-1] == f"Use it: source {lab.folder}/venv/bin/activate"


def test_a_terminal_shows_each_hosts_task_time_and_last_line(lab, host):
    playbook = lab.playbook(
        "- {name: slow step, shell: 'echo [red]half way; until [ -e ~/go ]; do sleep 0.05; done', timeout: 60}"
    )
    ours, theirs = pty.openpty()
    argv = [Path(sys.executable).with_name("provision"), "run", playbook, "-i", "one,", "--ssh-config", lab.config]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80"}
    with subprocess.Popen(argv, stdout=theirs, stderr=theirs, env=environment) as run:
        os.close(theirs)
        screen = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                screen += chunk
                if re.search(rb"one  [1-9]\d*s[^\r]*slow step[^\r]*\[red\]half way", screen):
                    (host.home / "go").touch()
    os.close(ours)
    assert run.returncode == 0 and (host.home / "go").exists(), screen


def test_a_name_that_the_terminal_cannot_show_fails_no_host(lab):
    playbook = lab.playbook("- {name: Zoë, debug: {msg: hello}}")
    argv = [Path(sys.executable).with_name("provision"), "run", playbook, "-i", "here,", "-eansible_connection=local"]
    done = subprocess.run(argv, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and rb"Zo\xeb" in done.stdout

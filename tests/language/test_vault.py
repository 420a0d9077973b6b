"""The files in vault/ were made by ansible-vault, with the password open-sesame."""

from pathlib import Path

import pytest
from support.lab import provision, write

VAULT = Path(__file__).parent / "vault"
FILES = [str(VAULT / "value.yaml"), str(VAULT / "file.yaml")]
TASKS = """
    - copy: {content: "{{ token }} {{ key }}", dest: ~/secrets}
    - {shell: "echo {{ token }}; echo {{ key }} >&2; exit 1", ignore_errors: true}
    - {shell: "echo {{ token }}", detach: true}
    - debug: {msg: {nested: ["{{ token }}"]}}
    - {shell: echo not-to-be-logged, no_log: true, detach: true}
    - {command: "false {{ item }}", loop: [not-to-be-logged], no_log: true}
"""


@pytest.mark.parametrize("output", ["--json", "-v"])
def test_secrets_are_used_but_never_shown_or_stored(lab, host, output):
    password = write(lab.folder / "password", "open-sesame\n")
    ran = lab.command("run", lab.playbook(TASKS, vars_files=FILES), "--vault-password-file", password, "--diff", output)
    ran.failed("hidden by no_log")
    assert (host.home / "secrets").read_text() == "inline-secret whole-file-secret"
    stored = "".join(path.read_text() for path in (host.home / ".local").rglob("*") if path.is_file())
    for secret in ("inline-secret", "whole-file-secret", "open-sesame", "not-to-be-logged"):
        assert secret not in ran.text + stored


def test_an_error_before_the_run_shows_no_secret(lab, host):
    tasks = "- file: {path: a, mode: '{{ token }}'}\n- {file: {path: a, mode: '{{ other }}'}, no_log: true}"
    password = write(lab.folder / "password", "open-sesame")
    ran = lab.run(lab.playbook(tasks, vars_files=FILES), "--vault-password-file", password, other="not-to-be-logged")
    ran.failed("'***' is not a mode", "no_log hides why", status=2)
    assert "not-to-be-logged" not in ran.text


def test_the_password_may_be_asked_for_or_come_from_a_script(lab, host, monkeypatch):
    playbook = lab.playbook("- assert: {that: token | length == 13}", vars_files=FILES)
    monkeypatch.setattr("getpass.getpass", lambda prompt: "open-sesame")
    assert lab.run(playbook, "--ask-vault-pass").status == 0
    assert (
        lab.run(
            playbook, "--vault-password-file", write(lab.folder / "ask", "#!/bin/sh\necho open-sesame\n", 0o755)
        ).status
        == 0
    )


def test_no_password_or_a_wrong_one(lab, host):
    playbook = lab.playbook("- debug: {msg: '{{ token }}'}", vars_files=FILES[:1])
    lab.run(playbook).failed("value.yaml:1", "--vault-password-file", status=2)
    lab.run(playbook, "--vault-password-file", write(lab.folder / "wrong", "wrong")).failed("does not open", status=2)


def test_ansible_cfg_gives_four_settings_and_lint_names_the_rest(tmp_path, monkeypatch):
    settings = "inventory = hosts\nroles_path = shared\nremote_user = ann\nvault_password_file = password\nforks = 5\n"
    monkeypatch.setenv("ANSIBLE_CONFIG", str(write(tmp_path / "ansible.cfg", f"[defaults]\n{settings}")))
    write(tmp_path / "hosts", "a.example ansible_shell_type=fish\n")
    write(tmp_path / "password", "open-sesame")
    write(tmp_path / "shared/tool/tasks/main.yml", "- debug: {msg: '{{ key }}'}\n")
    playbook = write(tmp_path / "plays/site.yaml", f"- {{hosts: all, roles: [tool], vars_files: [{FILES[1]}]}}")
    said = provision("lint", playbook).succeeded().out
    assert "[defaults] forks is ignored" in said and "hosts:1: ansible_shell_type is ignored" in said
    assert said.count("warning") == 2

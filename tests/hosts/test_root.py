"""Real apt and sudo, in a sandbox host."""

from pathlib import Path

import pytest
from support.contract import assert_converged, cut_after
from support.sandbox import NEEDS_SANDBOX, as_root, sandbox

pytestmark = NEEDS_SANDBOX
PASSWORD = "correct horse $battery"


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    with sandbox(tmp_path_factory.mktemp("sandbox")) as (lab, host):
        lab.ssh(host, f"sudo useradd -m mallory && echo 'tester:{PASSWORD}' | sudo chpasswd")
        yield lab, host
    assert "mallory" not in Path("/etc/passwd").read_text()


def test_apt(box):
    lab, host = box
    run = lambda *flags: as_root(lab, "- apt: {name: hello, update_cache: true, cache_valid_time: 600}", *flags)  # noqa: E731
    assert run("--check").succeeded().changed
    assert lab.ssh(host, "command -v hello; true") == ""
    assert run().succeeded().changed
    assert lab.ssh(host, "hello") == "Hello, world!"
    assert_converged(run)
    ran = as_root(
        lab,
        """
        - {name: latest, apt: {name: hello, state: latest}}
        - {name: download, command: apt-get download hello chdir=/tmp}
        - {name: remove, package: {name: hel*o, state: absent}}
        - {name: remove again, apt: {name: hello, state: absent, purge: true}}
        - {find: {paths: /tmp, patterns: hello*.deb}, register: debs}
        - {name: from a file, apt: {deb: "{{ debs.files[0].path }}"}}
        - {name: from a file again, apt: {deb: "{{ debs.files[0].path }}"}}
        """,
    )
    assert ran.succeeded().changed == ["download", "remove", "from a file"]
    as_root(lab, "- apt: {name: no-such-package}").failed("Unable to locate package no-such-package")
    assert "install" not in as_root(lab, "- apt: {name: '*', state: latest}", "--check").task("apt")["message"]
    lab.tasks("- apt: {name: hello, state: absent}").failed("become: true")


def test_an_interrupted_apt_is_finished(box):
    lab, host = box
    control = "Package: slow\\nVersion: 1\\nArchitecture: all\\nMaintainer: t <t@lab.example>\\nDescription: slow\\n"
    script = "#!/bin/sh\\n[ -e /tmp/begun ] || { touch /tmp/begun; sleep 60; }\\n"
    files = (
        f"printf '{control}' > p/DEBIAN/control && printf '{script}' > p/DEBIAN/postinst && chmod 755 p/DEBIAN/postinst"
    )
    lab.ssh(host, f"cd /tmp && mkdir -p p/DEBIAN && {files} && dpkg-deb -b p slow.deb")
    run = lambda *flags: as_root(lab, "- apt: {deb: /tmp/slow.deb}", *flags)  # noqa: E731
    with cut_after(1, {"start_job"}, kill=False):
        assert run().status == 3
    lab.ssh(host, "until [ -e /tmp/begun ]; do sleep 0.1; done; sudo pkill -9 -x 'apt-get|dpkg|sleep'")
    assert "finish an interrupted apt" in run().succeeded().task("apt")["message"]
    assert lab.ssh(host, "dpkg-query -W -f '${db:Status-Status}' slow") == "installed"
    assert_converged(run)


def test_become_user_and_ownership(box):
    lab, host = box
    as_root(
        lab,
        """
        - {copy: {content: "a\\n", dest: ~/theirs}, become_user: mallory}
        - lineinfile: {path: ~mallory/theirs, line: b}
        - copy: {content: x, dest: /etc/given, owner: mallory, group: mallory, mode: 0640}
        """,
    ).succeeded()
    assert lab.ssh(host, "sudo stat -c %U:%G:%a /home/mallory/theirs /etc/given").split() == [
        "mallory:mallory:644",
        "mallory:mallory:640",
    ]


@pytest.mark.parametrize(
    "task",
    [
        "lineinfile: {path: /home/mallory/file, line: pwned}",
        "file: {path: /home/mallory/file, owner: mallory}",
        "copy: {content: pwned, dest: /home/mallory/folder/precious}",
        "file: {path: /home/mallory/folder/precious, state: absent}",
    ],
)
def test_a_link_that_another_user_planted_is_not_followed(box, task):
    lab, host = box
    plant = "ln -sfn /opt/precious /home/mallory/file; ln -sfn /opt /home/mallory/folder"
    lab.ssh(host, f"echo kept | sudo tee /opt/precious; sudo -u mallory sh -c '{plant}'")
    as_root(lab, f"- {task}").failed("is a link made by mallory")
    assert lab.ssh(host, "cat /opt/precious; stat -c %U /opt/precious").split() == ["kept", "root"]


@pytest.mark.parametrize("linked", [False, True])
def test_a_full_disk_leaves_the_file_whole(box, linked):
    lab, host = box
    make = "mkdir -p /small && mount -t tmpfs -o size=16k small /small && echo kept > /small/f"
    lab.ssh(host, f"sudo sh -c '{make}{' && ln /small/f /small/g' * linked}'")
    # With a second link, the staged copy fits, and the write in place does not.
    as_root(
        lab, "- lineinfile: {path: /small/f, line: '{{ line }}'}", line="x" * (10_000 if linked else 20_000)
    ).failed("No space left")
    assert lab.ssh(host, "cat /small/f; ls -A /small").split() == ["kept", "f", *["g"] * linked]


def test_sudo_with_a_password_with_none_and_with_a_wrong_one(box, monkeypatch):
    lab, host = box
    lab.ssh(host, "echo 'tester ALL=(ALL) ALL' | sudo tee /etc/sudoers.d/tester")
    try:
        tasks = "- shell: id -u; ps -eww -o args > /tmp/commands"
        as_root(lab, tasks).failed("sudo needs a password", "-K")
        wrong = as_root(lab, tasks, ansible_become_password="wrong password").failed("sudo refused the password")
        assert "wrong password" not in wrong.text
        monkeypatch.setattr("getpass.getpass", lambda prompt: PASSWORD)
        ran = as_root(lab, tasks, "-K", "-v").succeeded()
        assert ran.task("shell")["result"]["stdout"] == "0"
        commands = lab.ssh(host, "cat /tmp/commands")
        assert "sudo" in commands and PASSWORD not in commands + ran.text + (host.folder / "sshd.log").read_text()
    finally:
        lab.ssh(
            host,
            f"""echo '{PASSWORD}' | sudo -S sh -c "echo 'tester ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/tester" """,
        )

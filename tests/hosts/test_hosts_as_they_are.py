"""Passwords, a second factor, other shells, strict sudo and a proxy under it, in a sandbox host."""

import hashlib
import subprocess

import pytest
from support.lab import write
from support.proxy import SITE, signing_proxy
from support.sandbox import NEEDS_SANDBOX, as_root, sandbox

pytestmark = NEEDS_SANDBOX
PASSWORD, CODE = "correct horse $battery", "13579135"
ASKPASS = f"""
    #!/bin/sh
    echo "$1" >> "$0.asked"
    case $1 in *assword*) echo '{PASSWORD}' ;; *code*) echo {CODE} ;; *) exit 1 ;; esac
"""
SSHD = """
    KbdInteractiveAuthentication yes
    Match User by_password
      PasswordAuthentication yes
      AuthenticationMethods password
    Match User by_code
      AuthorizedKeysFile /etc/ssh/tester.keys
      AuthenticationMethods publickey,keyboard-interactive
"""
# Each of the emergency codes serves once, as a real one-time code does.
CODES = 'AAAAAAAAAAAAAAAA\\n" TOTP_AUTH\\n' + f"{CODE}\\n" * 2


@pytest.fixture(scope="module")
def box(tmp_path_factory):
    with sandbox(tmp_path_factory.mktemp("box"), "zsh", "fish", "tcsh", "libpam-google-authenticator") as (lab, host):
        write(lab.folder / "sshd.conf", SSHD)
        as_root(
            lab,
            f"""
            - shell: |
                useradd -m by_password && echo 'by_password:{PASSWORD}' | chpasswd
                useradd -m -p '*' by_code && printf '{CODES}' > ~by_code/.google_authenticator
                chown by_code: ~by_code/.google_authenticator && chmod 600 ~by_code/.google_authenticator
                sed -i '1i auth sufficient pam_google_authenticator.so' /etc/pam.d/sshd
                sed -i '1i auth [success=ignore default=1] pam_succeed_if.so user = by_code' /etc/pam.d/sshd
                echo 'by_code ALL=(ALL) NOPASSWD: ALL' > /etc/sudoers.d/by_code
            - copy: {{src: sshd.conf, dest: /etc/ssh/sshd_config.d/z.conf}}
            - command: systemctl restart ssh
            """,
        ).succeeded()
        yield lab, host


@pytest.fixture
def asked(tmp_path, monkeypatch):
    monkeypatch.setenv("SSH_ASKPASS", str(write(tmp_path / "askpass", ASKPASS, 0o755)))
    monkeypatch.setenv("SSH_ASKPASS_REQUIRE", "force")
    return write(tmp_path / "askpass.asked", "")


def fleet(lab, host, user, through=""):
    """Three names for the one host."""
    lines = [f"{name} ansible_host={host.name} ansible_user={user} {through}" for name in "abc"]
    return write(lab.folder / "fleet.ini", "\n".join(lines))


def test_a_password_from_the_inventory(box):
    lab, _ = box
    ran = lab.tasks("- command: whoami", ansible_user="by_password", ansible_password=PASSWORD).succeeded()
    assert ran.task("command")["result"]["stdout"] == "by_password"
    lab.tasks("- command: whoami", ansible_user="by_password").failed("set ansible_password", status=3)
    lab.tasks("- command: whoami", ansible_user="by_password", ansible_password="wrong").failed(
        "the password", status=3
    )


def test_a_password_is_asked_for_once(box, asked):
    lab, host = box
    subprocess.run(["ssh", "-F", lab.config, f"by_password@{host.name}", "true"], check=True)
    asked.write_text("")
    lab.tasks("- command: whoami", "-i", fleet(lab, host, "by_password")).succeeded()
    assert len(asked.read_text().splitlines()) == 1


def test_a_second_factor_is_asked_for_once_on_a_bastion_and_once_for_two_accounts(box, asked):
    lab, host = box
    jump = f"ansible_ssh_common_args='-J by_code@{host.name}'"
    config = lab.config.read_text()
    lab.config.write_text(config.replace(f"Host {host.name}", f"Host {host.name} gate"))
    lab.tasks("- command: whoami", "-i", fleet(lab, host, "tester", jump.replace(host.name, "gate"))).succeeded()
    assert len(asked.read_text().splitlines()) == 1
    lab.tasks("- command: whoami\n- {command: whoami, become: true}", ansible_user="by_code").succeeded()
    assert len(asked.read_text().splitlines()) == 2


@pytest.mark.parametrize("shell", ["zsh", "fish", "tcsh"])
@pytest.mark.parametrize("defaults", ["requiretty", "log_output, log_input"])
def test_other_shells_and_a_strict_sudo(box, shell, defaults):
    lab, _ = box
    user = f"{shell}-{defaults[:3]}"
    rules = f"{user} ALL=(ALL) ALL\\nDefaults:{user} {defaults}\\n"
    noise = "mkdir -p .config/fish; echo 'echo Welcome' | tee .zshenv .tcshrc .config/fish/config.fish"
    setup = f"""useradd -m -s /usr/bin/{shell} {user}; echo '{user}:{PASSWORD}' | chpasswd; cd ~{user}; {noise}
        chown -R {user} .; cp /etc/ssh/tester.keys /etc/ssh/{user}.keys; printf '{rules}' > /etc/sudoers.d/{user}"""
    as_root(lab, "- shell: '{{ setup }}'", setup=setup).succeeded()
    (lab.folder / "bytes").write_bytes(content := bytes(range(256)) * 10_000)
    tasks = f"- copy: {{src: bytes, dest: /root/{user}}}\n- fetch: {{src: /root/{user}, dest: {user}, flat: true}}"
    as_root(lab, tasks, ansible_user=user, ansible_become_password=PASSWORD).succeeded()
    assert (lab.folder / user).read_bytes() == content


def test_apt_under_sudo_goes_through_a_proxy_that_signs_anew(box, web):
    (lab, host), (folder, url, _) = box, web
    write(folder / "p/DEBIAN/control", "Package: own\nVersion: 1\nArchitecture: all\nMaintainer: t\nDescription: own\n")
    subprocess.run(["dpkg-deb", "-b", "p", "own.deb"], cwd=folder, check=True)
    package = (folder / "own.deb").read_bytes()
    listed = f"Filename: own.deb\nSize: {len(package)}\nSHA256: {hashlib.sha256(package).hexdigest()}\n"
    write(folder / "Packages", (folder / "p/DEBIAN/control").read_text() + listed)
    with signing_proxy(lab.folder, url) as (proxy, _):
        tasks = f"""
            - copy: {{src: authority.pem, dest: /etc/authority.pem, mode: 0644}}
            - copy: {{content: "deb [trusted=yes] https://{SITE} ./", dest: /etc/apt/sources.list, mode: 0644}}
            - apt: {{name: own, update_cache: true, ca_bundle: /etc/authority.pem}}
        """
        as_root(lab, tasks, proxy=proxy).succeeded()
    assert lab.ssh(host, "dpkg-query -W -f '${db:Status-Status}' own") == "installed"

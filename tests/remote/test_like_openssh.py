"""Each set-up is tried with OpenSSH's own client too. We must get in where it does, and be refused where it is."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from support.lab import write
from support.stand_ins import commit

from provisioner.rehearsal.loopback import LoopbackHost
from provisioner.rehearsal.sshd import make_key

SET_UPS = {}
ASKPASS = """
    #!/bin/sh
    printf '%s\\0' "$1" >> {folder}/questions
    case $1 in *passphrase*) echo open-sesame ;; *yes/no*) echo {confirm} ;; *) exit 1 ;; esac
"""


def gets_in(function):
    SET_UPS[function.__name__] = function, True
    return function


def is_refused(function):
    SET_UPS[function.__name__] = function, False
    return function


def keygen(*arguments):
    subprocess.run(["ssh-keygen", "-q", *arguments], check=True, capture_output=True)


class Scene:
    def __init__(self, lab, monkeypatch):
        self.lab, self.folder, self.monkeypatch, self.first = lab, lab.folder, monkeypatch, []
        self.authority = make_key(lab.folder / "authority")

    def host(self, *options, name="one"):
        host = self.lab.host(name, options=options)
        host.known, host.public = host.folder / "known_hosts", make_key(host.folder / "host_key")
        host.place = f"[127.0.0.1]:{host.port}"
        return host

    def set(self, *lines):
        self.first += lines

    def person(self, confirm="no"):
        askpass = write(self.folder / "askpass", ASKPASS.format(folder=self.folder, confirm=confirm), 0o755)
        self.monkeypatch.setenv("SSH_ASKPASS", str(askpass))
        self.monkeypatch.setenv("SSH_ASKPASS_REQUIRE", "force")

    def agent(self, *keys):
        socket = f"{self.lab.running.enter_context(tempfile.TemporaryDirectory())}/agent"
        agent = self.lab.running.enter_context(
            subprocess.Popen(["ssh-agent", "-D", "-a", socket], stdout=subprocess.PIPE)
        )
        self.lab.running.callback(agent.terminate)
        while not os.path.exists(socket):
            time.sleep(0.01)
        subprocess.run(["ssh-add", "-q", *keys], check=True, env=os.environ | {"SSH_AUTH_SOCK": socket})
        self.set(f"IdentityAgent {socket}")
        return socket

    def strangers(self, count):
        return [path for path in (self.folder / f"stranger{n}" for n in range(count)) if make_key(path)]

    def other_key(self, host):
        host.known.write_text(f"{host.place} {make_key(self.folder / 'old')}\n")

    def certified_host(self, principal):
        make_key(key := self.folder / "certified")
        keygen("-s", self.folder / "authority", "-I", "one", "-h", "-n", principal, f"{key}.pub")
        host = self.host(f"HostKey {key}", f"HostCertificate {key}-cert.pub")
        host.known.write_text(f"@cert-authority * {self.authority}\n")

    def certified_user(self, *options):
        host = self.host(f"TrustedUserCAKeys {self.folder}/authority.pub", "AuthorizedKeysFile none")
        keygen("-s", self.folder / "authority", "-I", "me", "-n", host.user, *options, host.folder / "id.pub")
        return host

    def finish(self):
        hosts = "".join(host.ssh_config for host in self.lab.hosts)
        self.lab.config.write_text("\n".join([*self.first, f"Host *\n{hosts}"]))


@gets_in
def include_and_match(s):
    host = s.host()
    (host.folder / "id").rename(s.folder / "moved key")
    write(s.folder / "more", f'Match originalhost one\n IdentityFile "{s.folder}/moved key" # a comment\n')
    s.set(f"Include {s.folder}/more")


@is_refused
def match_exec_that_names_another_user(s):
    s.host()
    s.set("Match exec true", "User nobody")


@gets_in
def a_missing_identity_file_and_no_jump(s):
    s.host()
    s.set("IdentityFile /no/such/key", "ProxyJump none")


@gets_in
def tokens_in_paths(s):
    host = s.host()
    (host.folder / "id").rename(s.folder / f"{host.user}@127.0.0.1")
    s.set(f"IdentityFile {s.folder}/%r@%h")


@gets_in
def a_chain_of_jumps(s):
    s.host(), s.host(name="Outer"), s.host(name="inner")
    s.set("Host one", "ProxyJump Outer,inner")


@gets_in
def a_jump_with_its_own_jump(s):
    s.host(), s.host(name="outer"), s.host(name="inner")
    s.set("Host one", "ProxyJump inner", "Host inner", "ProxyJump outer")


@is_refused
def a_changed_key_on_the_first_hop(s):
    s.host(), s.other_key(s.host(name="outer")), s.host(name="inner")
    s.set("Host one", "ProxyJump outer,inner")


@is_refused
def a_bastion_that_forwards_nothing(s):
    s.host(), s.host("AllowTcpForwarding no", name="bastion")
    s.set("Host one", "ProxyJump bastion")


@gets_in
def a_bastion_with_only_chacha(s):
    s.host(), s.host("Ciphers chacha20-poly1305@openssh.com", name="bastion")
    s.set("Host one", "ProxyJump bastion")


@gets_in
def only_chacha_behind_a_bastion(s):
    s.host("Ciphers chacha20-poly1305@openssh.com"), s.host(name="bastion")
    s.set("Host one", "ProxyJump bastion")


@gets_in
def a_proxy_command(s):
    s.host(), s.host(name="bastion")
    s.set("Host one", f"ProxyCommand env ssh -F {s.lab.config} -W %h:%p bastion")


@is_refused
def a_proxy_command_that_fails(s):
    s.host()
    s.set("ProxyCommand false")


@gets_in
def the_agents_key(s):
    host = s.host()
    s.agent(host.folder / "id")
    (host.folder / "id").unlink()


@gets_in
def the_named_key_is_seventh_in_the_agent(s):
    host = s.host()
    s.agent(*s.strangers(6), host.folder / "id")
    s.set("IdentitiesOnly no")


@is_refused
def an_agents_key_that_identities_only_rules_out(s):
    s.host(f"AuthorizedKeysFile {s.folder}/authority.pub")
    s.agent(s.folder / "authority")


@gets_in
def an_encrypted_key(s):
    keygen("-p", "-N", "open-sesame", "-a", "1", "-f", s.host().folder / "id")
    s.person()


@is_refused
def an_encrypted_key_in_batch_mode(s):
    an_encrypted_key(s)
    s.set("BatchMode yes")


@gets_in
def a_pkcs8_key(s):
    keygen("-t", "ecdsa", "-m", "PKCS8", "-N", "", "-f", s.folder / "pkcs8")
    s.host(f"AuthorizedKeysFile {s.folder}/pkcs8.pub")
    s.set(f"IdentityFile {s.folder}/pkcs8")


@gets_in
def an_rsa_key(s):
    keygen("-t", "rsa", "-b", "2048", "-N", "", "-f", s.folder / "rsa")
    s.host(f"AuthorizedKeysFile {s.folder}/rsa.pub")
    s.set(f"IdentityFile {s.folder}/rsa")


@is_refused
def a_key_that_others_can_read(s):
    (s.host().folder / "id").chmod(0o644)


@is_refused
def keys_turned_off(s):
    s.host()
    s.set("PubkeyAuthentication no")


@gets_in
def two_keys_are_both_needed(s):
    s.host(
        "AuthenticationMethods publickey,publickey",
        f"AuthorizedKeysFile {s.folder}/authority.pub {s.folder}/hosts/one/id.pub",
    )
    s.set(f"IdentityFile {s.folder}/authority")


@gets_in
def a_user_certificate(s):
    s.certified_user()


@gets_in
def a_user_certificate_in_the_agent(s):
    host = s.certified_user()
    s.agent(host.folder / "id")
    (host.folder / "id-cert.pub").unlink()
    s.set("IdentitiesOnly no")


@is_refused
def an_expired_user_certificate(s):
    s.certified_user("-V", "-2d:-1d")


@gets_in
def a_host_certificate(s):
    s.certified_host("127.0.0.1")


@is_refused
def a_host_certificate_for_another_name(s):
    s.certified_host("other.example")


@gets_in
def a_host_key_alias(s):
    host = s.host()
    host.known.write_text(f"stable.example {host.public}\n")
    s.set("HostKeyAlias stable.example")


@is_refused
def an_alias_that_is_not_known(s):
    s.host()
    s.set("HostKeyAlias stable.example")


@gets_in
def a_hashed_line(s):
    keygen("-H", "-f", s.host().known)


@gets_in
def a_wildcard_line(s):
    host = s.host()
    host.known.write_text(f"[127.0.0.*]:* {host.public}\n")


@is_refused
def a_wildcard_line_that_excepts_it(s):
    host = s.host()
    host.known.write_text(f"*,!{host.place},!127.0.0.1 {host.public}\n")


@gets_in
def a_line_without_the_port(s):
    host = s.host()
    host.known.write_text(f"127.0.0.1 {host.public}\n")


@gets_in
def an_old_key_beside_the_new(s):
    s.other_key(host := s.host())
    host.known.write_text(f"{host.known.read_text()}{host.place} {host.public}\n")


@is_refused
def a_revoked_line(s):
    host = s.host()
    host.known.write_text(f"{host.known.read_text()}@revoked * {host.public}\n")


@is_refused
def a_file_of_revoked_keys(s):
    s.set(f"RevokedHostKeys {s.host().folder}/host_key.pub")


@gets_in
def the_global_known_hosts(s):
    s.host().known.rename(s.folder / "global")
    s.set(f"GlobalKnownHostsFile {s.folder}/global")


@gets_in
def a_new_key_that_is_confirmed(s):
    s.host().known.write_text("")
    s.person("yes")


@is_refused
def a_new_key_that_is_not_confirmed(s):
    s.host().known.write_text("")
    s.person("no")


@is_refused
def a_new_key_and_strict(s):
    a_new_key_that_is_confirmed(s)
    s.set("StrictHostKeyChecking yes")


@gets_in
def a_new_key_and_accept_new(s):
    s.host().known.write_text("")
    s.set("StrictHostKeyChecking accept-new")


@gets_in
def a_new_key_that_is_confirmed_to_the_systems_ssh(s):
    s.host("Ciphers chacha20-poly1305@openssh.com").known.write_text("")
    s.person("yes")


@is_refused
def a_changed_key_and_accept_new(s):
    s.other_key(s.host())
    s.set("StrictHostKeyChecking accept-new")


@is_refused
def a_changed_key_and_ask(s):
    s.other_key(s.host())
    s.person("yes")


@gets_in
def a_changed_key_and_no_checking(s):
    s.other_key(s.host())
    s.set("StrictHostKeyChecking no")


@is_refused
def a_changed_key_before_the_systems_ssh(s):
    s.other_key(s.host("Ciphers chacha20-poly1305@openssh.com"))


@is_refused
def no_cipher_in_common(s):
    s.host("Ciphers aes128-ctr")
    s.set("Ciphers aes256-ctr")


@gets_in
def settings_meant_for_a_shell(s):
    s.host("Ciphers chacha20-poly1305@openssh.com")
    s.set("RequestTTY yes", "ControlMaster auto", f"LocalForward {s.folder}/l 127.0.0.1:1")


@pytest.fixture
def scene(lab, monkeypatch):
    return Scene(lab, monkeypatch)


@pytest.mark.parametrize("name", SET_UPS)
def test_we_agree_with_openssh(scene, name):
    (arrange, expected), lab = SET_UPS[name], scene.lab
    arrange(scene)
    scene.finish()
    known = {host.known: host.known.read_text() for host in lab.hosts if host.known.exists()}
    argv = ["ssh", "-F", lab.config, "-T", "one", "true"]
    theirs = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, text=True, start_new_session=True)
    assert (theirs.returncode == 0) == expected, theirs.stderr
    for path, text in known.items():
        path.write_text(text)
    ours = lab.tasks("- command: touch reached", "-l", "one")
    assert (ours.status, (lab.hosts[0].home / "reached").exists()) == ((0, True) if expected else (3, False)), ours.text


def questions(scene):
    return (scene.folder / "questions").read_text().split("\0")[:-1]


def test_a_fleets_new_keys_are_in_one_prompt_and_its_passphrase_in_another(scene):
    keygen("-t", "ed25519", "-N", "open-sesame", "-a", "1", "-f", scene.folder / "locked")
    hosts = [scene.host(f"AuthorizedKeysFile {scene.folder}/locked.pub", name=name) for name in "abc"]
    for host in hosts:
        host.known.write_text("")
    scene.set(f"IdentityFile {scene.folder}/locked")
    scene.person("yes"), scene.finish()
    assert "open-sesame" not in scene.lab.tasks("- command: date", "-f", "1").succeeded().text
    keys, passphrase = questions(scene)
    assert all(host.place in keys and host.public in host.known.read_text() for host in hosts)
    assert "passphrase" in passphrase


def test_a_command_with_no_playbook_asks_about_the_keys_of_hosts_that_start_late_too(scene):
    hosts = [scene.host(name=name) for name in "abc"]
    for host in hosts:
        host.known.write_text("")
    scene.person("yes"), scene.finish()
    scene.lab.command("exec", "a,b,c", "date", "-f", "1").succeeded()
    [keys] = questions(scene)
    assert all(host.place in keys for host in hosts)


@pytest.mark.parametrize("way", ["ProxyJump bastion", "ProxyCommand ssh -q -F {config} -W %h:%p bastion"])
def test_a_bastion_gets_one_connection(scene, way):
    bastion = scene.host("MaxStartups 1", name="bastion")
    names = [scene.host(name=f"gpu{number}").name for number in range(6)]
    scene.set("Host gpu*", way.format(config=scene.lab.config)), scene.finish()
    scene.lab.tasks("- command: date", "-l", ",".join(names)).succeeded()
    assert (bastion.folder / "sshd.log").read_text().count("Accepted") == 1


def test_a_refused_key_is_tried_no_other_way(scene):
    scene.other_key(host := scene.host("LogLevel VERBOSE"))
    scene.person("yes"), scene.finish()
    before = (host.folder / "sshd.log").read_text().count("Connection from")
    scene.lab.tasks("- command: date", "--accept-new-host-keys").failed("has changed", status=3)
    assert (host.folder / "sshd.log").read_text().count("Connection from") == before + 1


def test_jumps_that_go_round_are_named(scene):
    scene.host(), scene.host(name="bastion")
    scene.set("Host one", "ProxyJump bastion", "Host bastion", "ProxyJump one"), scene.finish()
    scene.lab.tasks("- command: date").failed("lead back", status=3)


def test_a_forwarded_agent_serves_a_git_source(scene):
    # sshd puts the agent's socket in the home, whose path must therefore be short.
    folder = Path(scene.lab.running.enter_context(tempfile.TemporaryDirectory()))
    host = scene.lab.add(LoopbackHost("one", folder, {"PATH": os.environ["PATH"]}))
    forge = scene.host(name="forge")
    commit(scene.folder / "repo", {"file": "text"})
    scene.set(f"ForwardAgent {scene.agent(forge.folder / 'id')}"), scene.finish()
    (forge.folder / "id").unlink()
    ssh = f"ssh -F /dev/null -p {forge.port} -oUserKnownHostsFile={forge.known}"
    task = f"- git: {{repo: '{forge.user}@127.0.0.1:{scene.folder}/repo', dest: ~/repo}}"
    scene.lab.run(scene.lab.playbook(task, environment={"GIT_SSH_COMMAND": ssh}), "-l", "one").succeeded()
    assert (host.home / "repo/file").read_text() == "text"

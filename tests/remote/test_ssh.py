import os

import pytest
from support.lab import write

from provisioner.rehearsal.sshd import free_port, make_key

TOUCH = "- command: touch ~/reached"


def configure(lab, first="", replace=("", "")):
    lab.config.write_text(f"{first}\n{lab.config.read_text().replace(*replace)}")


def test_a_failed_or_unreachable_host_never_stops_the_others(lab):
    good, _ = lab.host("good"), lab.host("bad")
    configure(lab, f"Host gone\n HostName 127.0.0.1\n Port {free_port()}")
    playbook = lab.playbook(f"- {{fail: , when: inventory_hostname == 'bad'}}\n{TOUCH}")
    ran = lab.run(playbook, "-i", "good,bad,gone").failed("Connection refused")
    assert (good.home / "reached").exists()
    assert [(ran.counts[name]["failed"], ran.counts[name]["unreachable"]) for name in ("bad", "gone")] == [
        (1, 0),
        (0, 1),
    ]
    assert lab.run(playbook, "-i", "good,bad,gone", "-l", "!bad").status == 3
    assert lab.command("facts", "-i", "good,gone").status == 3


def test_hosts_work_at_once_and_run_free(lab):
    lab.host("first"), lab.host("second")
    lab.tasks(f"""
        - {{wait_for: {{path: {lab.folder}/flag, timeout: 20, sleep: 0.05}}, when: inventory_hostname == 'first'}}
        - command: touch {lab.folder}/flag
    """).succeeded()
    assert (lab.folder / "flag").exists()


def test_an_unknown_key_is_refused_until_it_is_accepted(lab, host):
    (host.folder / "known_hosts").write_text("other.example ssh-ed25519 AAAA")
    lab.tasks(TOUCH).failed("is not known", "SHA256:", "--accept-new-host-keys", status=3)
    assert not (host.home / "reached").exists()
    lab.tasks(TOUCH, "--accept-new-host-keys").succeeded()
    assert lab.ssh(host, "ls") == "reached", "OpenSSH accepts the line that we wrote"


def test_the_kind_of_key_that_is_known_is_asked_for(lab):
    public = make_key(lab.folder / "ecdsa", "ecdsa")
    host = lab.host(options=[f"HostKey {lab.folder}/ecdsa"])
    (host.folder / "known_hosts").write_text(f"[127.0.0.1]:{host.port} {public}\n")
    assert lab.tasks(TOUCH).status == 0


def test_a_refused_login_says_as_whom(lab, host):
    make_key(lab.folder / "stranger")
    configure(lab, replace=(f"{host.folder}/id", f"{lab.folder}/stranger"))
    lab.tasks(TOUCH).failed(f"the login as {host.user}@127.0.0.1:{host.port} was refused", "stranger", status=3)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("ProxyCommand sh -c 'echo no route to the lab >&2'", "no route to the lab"),
        ("ProxyCommand sleep 5", "did not answer in time"),
        ("ProxyCommand echo HTTP/1.1 400", "not an SSH server"),
        ("Host one\n ProxyJump bastion\n Port {closed}", "the bastion bastion can't reach 127.0.0.1"),
    ],
)
def test_a_failure_to_connect_names_its_cause(lab, host, setting, cause):
    lab.host("bastion")
    configure(lab, f"ConnectTimeout 1\n{setting.format(closed=free_port())}")
    lab.tasks(TOUCH, "-l", "one").failed(cause, status=3)


def test_inventory_variables_say_how_to_log_in(lab, host):
    inventory = f"""
        [lab]
        named ansible_host=127.0.0.1 ansible_port={host.port} ansible_user={host.user}
        [lab:vars]
        ansible_ssh_private_key_file={host.folder}/id
        ansible_ssh_common_args=-o UserKnownHostsFile={host.folder}/known_hosts -o IdentityAgent=none
    """
    lab.tasks(TOUCH, "-i", write(lab.folder / "lab.ini", inventory)).succeeded()
    assert (host.home / "reached").exists()


def test_noisy_start_up_files_and_a_c_locale(lab):
    host = lab.host(environment={"LC_ALL": "C"})
    write(host.home / ".bashrc", "echo Welcome; printf 'no newline' >&2\n")
    lab.tasks("- copy: {content: é, dest: ~/café}").succeeded()
    assert (host.home / "café").read_text() == "é"


def test_a_host_without_python_is_told_how_to_get_one(lab, host):
    lab.tasks(TOUCH, ansible_python_interpreter="/no/python").failed("/no/python", "Install python3", status=3)


def test_the_agent_installs_nothing(lab, host):
    lab.run(lab.playbook("- stat: {path: /}", gather_facts=True)).succeeded()
    assert os.listdir(host.home) == []

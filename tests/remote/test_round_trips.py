"""A slower design fails here, with no timing."""

from unittest import mock

import pytest
from bench.work import write_playbook
from support.lab import write

from provisioner.transport.session import Session


@pytest.fixture
def counted(lab, host):
    playbook = write_playbook(lab.folder, 20)

    def run():
        with mock.patch.object(Session, "send", autospec=True, side_effect=Session.send) as send:
            return lab.run(playbook).succeeded(), send.call_count

    return run


def test_twenty_converged_tasks_with_facts_take_one_round_trip_and_a_drift_is_repaired_alone(host, counted):
    first, trips = counted()
    assert len(first.changed) == 20 and trips <= 27
    again, trips = counted()
    assert again.changed == [] and trips == 1
    write(host.home / "bench/copy-2", "drifted")
    repaired, trips = counted()
    assert repaired.changed == ["copy 2"] and trips <= 12
    assert (host.home / "bench/copy-2").read_text() != "drifted"


@pytest.mark.parametrize(
    "between",
    [
        "shell: echo other > f",
        "copy: {content: other, dest: ~/f}",
        "{shell: echo other > ~/f, delegate_to: one}",
        "{file: {path: ~/f, state: absent}, environment: {OTHER: 1}}",
    ],
)
def test_what_was_read_ahead_is_forgotten_after_a_change(lab, host, between):
    write(host.home / "f", "wanted")
    copy = "copy: {content: wanted, dest: ~/f}"
    ran = lab.tasks(f"- {copy}\n- {between}\n- name: last\n  {copy}").succeeded()
    assert (ran.changed[-1], (host.home / "f").read_text()) == ("last", "wanted")


def test_nothing_is_read_on_a_guess_at_the_facts(lab, host):
    tasks = "- {stat: {path: ~/guessed}, when: ansible_facts.system | default('none') == 'none'}"
    with mock.patch.object(Session, "send", autospec=True, side_effect=Session.send) as send:
        lab.run(lab.playbook(tasks, gather_facts=True)).succeeded()
    assert send.called and "guessed" not in str([call.args[1] for call in send.call_args_list])


def test_each_retry_asks_again(lab, host):
    lab.tasks("""
        - shell: (sleep 0.5; touch late) > /dev/null 2>&1 &
        - {stat: {path: ~/late}, register: late, until: late.stat.exists, retries: 50, delay: 0.1}
    """).succeeded()
    assert (host.home / "late").exists()


def test_in_lockstep_another_hosts_change_is_seen(lab):
    lab.host("a"), lab.host("b")
    ran = lab.tasks(f"""
        - stat: {{path: {lab.folder}/shared}}
        - {{command: touch {lab.folder}/shared, run_once: true}}
        - {{name: after, stat: {{path: {lab.folder}/shared}}}}
    """).succeeded()
    assert [event["result"]["stat"]["exists"] for event in ran.tasks() if event["task"] == "after"] == [True, True]


@pytest.mark.parametrize("detach", ["false", "true"])
def test_a_missing_chdir_is_named_though_it_is_not_looked_for_first(lab, host, detach):
    ran = lab.tasks(f"- command: {{cmd: touch made, chdir: ~/absent, detach: {detach}}}")
    assert "absent, but there is no such folder" in ran.tasks()[-1]["message"]
    assert not (host.home / "made").exists()

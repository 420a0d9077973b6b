"""A variable given with -e that nothing reads gets one warning, and no other variable does."""

import json

import pytest
from support.lab import provision, write

from provisioner import api
from provisioner.errors import InputError
from provisioner.events import Notice

LOCAL = ("-i", "here,", "-e", "ansible_connection=local")
FILES = {
    "templates/plain.j2": "{% for one in [] %}{{ wanted }}{% endfor %}",
    "templates/outer.j2": "{% if false %}{% include 'plain.j2' %}{% endif %}",
    "templates/brackets.j2": "[[ wanted ]]",
    "more.yaml": "- {debug: {var: wanted}, when: false}",
    "other.yaml": "- debug:",
    "values.yaml": "derived: '{{ wanted }}'",
    "roles/app/defaults/main.yaml": "derived: '{{ wanted }}'",
    "roles/app/tasks/main.yaml": "- {debug: {var: derived}, when: false}",
    "task_types/peek.py": """
        from provisioner.tasks.base import Local, Result

        class Peek(Local):
            def evaluate(self, scope):
                return Result(message=str("wanted" in scope))
    """,
    "task_types/make_env.py": """
        from dataclasses import dataclass
        from provisioner.tasks.base import Local, Result, arg

        @dataclass(frozen=True, kw_only=True)
        class MakeEnv(Local):
            file: str = arg("The file.", "", variable="env_file")

            def evaluate(self, scope):
                return Result()
    """,
}
# The playbook's text shows that each of these reads `wanted`, and nothing else. None of them gets as far as doing so.
STATIC_READERS = [
    "{debug: {msg: '{{ wanted }}'}, when: false}",
    "{debug: 'msg={{ wanted }}', tags: never}",
    "{debug: , when: [false, wanted is defined]}",
    "{block: [debug: ], when: [false, wanted]}",
    "{debug: , failed_when: wanted, when: false}",
    "{assert: {that: [wanted]}, when: false}",
    "{debug: {var: wanted}, when: false}",
    "{debug: , loop: '{{ [wanted] }}', tags: never}",
    "{command: 'true', environment: {A: '{{ wanted }}'}, when: false}",
    "{debug: {var: derived}, vars: {derived: '{{ wanted }}'}, when: false}",
    """{debug: {msg: "{{ lookup('vars', 'wanted') }}"}, when: false}""",
    """{debug: {msg: "{{ lookup('template', 'outer.j2') }}"}, when: false}""",
    "{debug: {msg: '{{ hostvars[inventory_hostname].wanted }}'}, when: false}",
    """{debug: {msg: "{{ hostvars.here['wanted'] }}"}, when: false}""",
    "{template: {src: outer.j2, dest: /nowhere}, when: false}",
    "{template: {src: brackets.j2, dest: /x, variable_start_string: '[[', variable_end_string: ']]'}, when: false}",
    "{include_tasks: more.yaml, when: false}",
    "{include_role: {name: app}, when: false}",
    "{include_vars: values.yaml, when: false}",
    "{block: [debug: ], rescue: [debug: {var: wanted}]}",
]
# Only running one of these shows what it reads.
DYNAMIC_READERS = [
    "include_tasks: \"{{ 'more' }}.yaml\"",
    "include_vars: \"{{ 'values' }}.yaml\"",
    "debug: {msg: \"{{ lookup('vars', 'want' ~ 'ed') }}\"}",
    "debug: {msg: \"{{ hostvars.here['want' ~ 'ed'] }}\"}",
    "template: {src: \"{{ 'plain' }}.j2\", dest: '{{ playbook_dir }}/out'}",
    "assert: {that: '{{ rule }}'}, vars: {rule: wanted is defined}",
    "peek: ",
]


@pytest.fixture
def run(lab):
    for name, text in FILES.items():
        write(lab.folder / name, text)
    return lambda tasks, *flags, **play: provision("run", lab.playbook(tasks, **play), *LOCAL, "--json", *flags)


def warning(name, hint=""):
    return f"warning: nothing in this run reads '{name}', which was given with -e. {hint}".strip()


def notices(ran):
    return [event["text"] for event in ran.events if event["event"] == "notice"]


@pytest.mark.parametrize("task", STATIC_READERS)
def test_a_misspelt_name_is_told_before_the_first_task_and_a_skipped_reader_counts(run, task):
    ran = run(f"- {task}", "-e", "wanted=1", "-e", "unwanted=hunter22").succeeded()
    assert notices(ran) == ran.err.splitlines() and len(notices(ran)) == 1 and "'unwanted'" in ran.err
    assert (ran.events[0]["event"], ran.events[0]["is_warning"]) == ("notice", True) and "hunter22" not in ran.text
    assert notices(run(f"- {task}", "-e", "wantd=1")) == [warning("wantd", "Did you mean 'wanted'?")]


@pytest.mark.parametrize("task", DYNAMIC_READERS)
def test_after_a_dynamic_reader_the_warning_comes_just_before_the_summary(run, task):
    ran = run(f"- {{{task}}}", "-e", "wanted=1 zzz=2").succeeded()
    assert notices(ran) == [warning("zzz")]
    assert [event["event"] for event in ran.events[-2:]] == ["notice", "summary"]


@pytest.mark.parametrize("task", DYNAMIC_READERS)
@pytest.mark.parametrize("before", ["- {{{}, when: false}}", "- {{{}, tags: never}}", "- fail:\n- {{{}}}"])
def test_a_dynamic_reader_that_did_not_run_may_have_read_anything(run, task, before):
    ran = run(before.format(task), "-e", "wanted=1")
    assert ran.status in (0, 1) and notices(ran) == []


def test_a_dynamic_reader_that_check_mode_cannot_judge_may_have_read_anything(run):
    tasks = "- {command: echo more, register: said}\n- include_tasks: '{{ said.stdout }}.yaml'"
    assert notices(run(tasks, "--check", "-e", "wanted=1").succeeded()) == []


@pytest.mark.parametrize("name", ["values.yaml", "{{ inventory_hostname and 'values' }}.yaml"])
def test_vars_files_read_too(run, name):
    assert notices(run("- debug:", "-e", "wanted=1 zzz=2", vars_files=[name]).succeeded()) == [warning("zzz")]


def test_the_inventory_and_the_connection_read_too(run, lab):
    write(lab.folder / "group_vars/all.yaml", "derived: '{{ wanted }}'")
    ran = run("- debug:", "-e", "wanted=1 ansible_become_user=alice reconnect_seconds=1 ansible_usr=bob")
    assert notices(ran) == [warning("ansible_usr", "Did you mean 'ansible_user'?")]


def test_a_key_a_keyword_or_a_definition_of_that_name_is_no_reader(run):
    tasks = "- {debug: {msg: '{{ stack.torch }}'}, environment: {}, vars: {stack: {torch: 1}, spare: 2}}"
    ran = run(tasks, "-e", "torch=2 environment=x spare=3").succeeded()
    assert [text.split("'")[1] for text in notices(ran)] == ["torch", "environment", "spare"]


def test_an_arguments_variable_is_read_unless_the_task_gives_the_argument(run):
    task = "- {get_url: {url: 'https://files.example/a', dest: /a, proxy: 'http://proxy.example'}, when: false}"
    (said,) = notices(run(task, "-e", "proxy=a ca_bundle=b").succeeded())
    assert "reads 'proxy'" in said


@pytest.mark.parametrize("name", ["requirements", "environment", "requirements_file", "environment_yml"])
def test_env_file_is_named_only_where_a_task_has_it(run, name):
    assert notices(run("- make_env:", "-e", f"{name}=a")) == [warning(name, "Did you mean 'env_file'?")]
    assert notices(run("- debug:", "-e", f"{name}=a")) == [warning(name)]


def test_a_file_gets_one_line(run, lab):
    spare = {f"spare{number}": "hunter22" for number in range(7)}
    file = write(lab.folder / "extra.json", json.dumps({"wanted": "{{ base }}", "base": 1, **spare}))
    ran = run("- {debug: {var: wanted}, when: false}", "-e", f"@{file}").succeeded()
    listed = "spare0, spare1, spare2, spare3, spare4 and 2 more"
    assert notices(ran) == [f"warning: nothing in this run reads {listed}, from -e @{file}."]


def test_the_log_has_it_on_stderr_once_for_all_hosts_and_plays(lab):
    playbook = write(lab.folder / "two.yaml", "- {hosts: all, gather_facts: false, tasks: [debug: ]}\n" * 2)
    ran = provision("run", playbook, "-i", "a,b", "-e", "ansible_connection=local zzz=1").succeeded()
    assert ran.err == warning("zzz") + "\n" and "zzz" not in ran.out


@pytest.mark.parametrize("playbook", ["apex", "conda", "extension", "onboard", "pytorch", "pytorch-source", "verify"])
def test_a_shipped_playbook_warns_before_it_starts(playbook):
    class Heard(Exception):
        pass

    def stop_at_the_first(event):
        raise Heard(event)

    sources = api.Sources("here,", extra_vars={"ansible_connection": "local", "env_name": "a", "torch_verison": "2"})
    with pytest.raises(Heard) as heard:
        api.run(playbook, sources, check=True, listener=stop_at_the_first)
    assert heard.value.args == (Notice(warning("torch_verison", "Did you mean 'torch_version'?"), True),)


def test_a_rehearsal_warns_before_it_starts_a_host(lab, monkeypatch):
    monkeypatch.setenv("PATH", str(lab.folder))
    events, sources = [], api.Sources(extra_vars=["zzz=1"])
    with pytest.raises(InputError, match="Vagrant is not installed"):
        api.rehearse(lab.playbook("- debug:"), sources, provider="vagrant", listener=events.append)
    assert events == [Notice(warning("zzz"), True)]

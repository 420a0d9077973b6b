"""Where we differ from Ansible on purpose."""

import pytest
from support.lab import provision, write

LOCAL = ("-i", "here,", "-e", "ansible_connection=local")


def shown(tmp_path, expression, *flags, variables="{}"):
    playbook = f"- {{hosts: all, gather_facts: false, vars: {variables}, tasks: [debug: {{msg: {expression}}}]}}"
    return (
        provision("run", write(tmp_path / "site.yaml", playbook), *LOCAL, "--json", *flags)
        .succeeded()
        .task("debug")["message"]
    )


@pytest.mark.parametrize("spelling", ["3.10", "12.10", "25.10", "0012340", "0644", "1e5", "12:30", "2024-01-02"])
def test_a_value_keeps_its_spelling(tmp_path, spelling):
    variables = f'{{direct: {spelling}, passed: "{{{{ direct }}}}"}}'
    said = shown(
        tmp_path, '"{{ passed }} {{ [passed] | join }} {{ given }}"', "-e", f"given={spelling}", variables=variables
    )
    assert said == f"{spelling} {spelling} {spelling}"


def test_counts_still_do_arithmetic(tmp_path):
    assert shown(tmp_path, '"{{ a + b * 2 }}"', "-e", "b=4", variables="{a: 1}") == "9"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("x=false", "False"),
        ("x=1 y=2", "1"),
        ("x=two words", "two words"),
        ("x='a b' y=c", "a b"),
        ("x=[1, 2]", "[1, 2]"),
        ("x={{ 7 * 7 }}", "{{ 7 * 7 }}"),
        ('{"x": "{{ 7 * 7 }} \\ud83d\\ude00"}', "{{ 7 * 7 }} 😀"),
        ('{"x": 3.10}', "3.10"),
        ("{x: [a]}", "['a']"),
    ],
)
def test_extra_variables(tmp_path, given, expected):
    assert shown(tmp_path, '"{{ x | string }}"', "-e", given) == expected


def test_rendered_text_is_never_parsed_again(tmp_path):
    assert shown(tmp_path, '"{{ text is string }}"', variables="""{text: "{{ '[1, ' }}2]"}""") == "True"


def test_an_if_with_no_else_gives_nothing(tmp_path):
    assert shown(tmp_path, '"[{{ flag }}]"', variables='{flag: "{{ 1 if false }}"}') == "[]"


def test_templates_are_sandboxed(tmp_path):
    playbook = write(tmp_path / "site.yaml", """- {hosts: all, tasks: [debug: {msg: "{{ ''.__class__.__mro__ }}"}]}""")
    provision("run", playbook, *LOCAL).failed("unsafe", status=2)


def test_check_mode_says_what_a_task_depends_on_and_goes_on(lab, host):
    ran = lab.tasks(
        """
        - {name: folder, file: {path: ~/a, state: directory}}
        - {name: inside, copy: {content: x, dest: ~/a/f}}
        - {name: ask, command: date, register: asked}
        - {name: use, copy: {content: "{{ asked.stdout }}", dest: ~/g}}
        - {name: free, copy: {content: x, dest: ~/h}}
        """,
        "--check",
    ).succeeded()
    assert [(task["task"], task["message"]) for task in ran.tasks("unknown")] == [
        ("inside", 'depends on task "folder"'),
        ("use", 'depends on task "ask"'),
    ]
    assert ran.changed == ["folder", "free"]

import json
import os
import shutil

from hypothesis import given, settings
from hypothesis import strategies as st
from support.lab import snapshot

TRAPS = [
    "{{ 7 * 7 }}",
    "{% raw %}",
    "$HOME",
    "$(id)",
    "`id`",
    "'",
    '"',
    "\\",
    "\\n",
    "\n",
    "\r\n",
    "*",
    "~",
    " ",
    "-rf",
    "é",
    "😀",
    "007",
    "3.10",
    "no",
    ",",
    "a=b",
]
TEXT = st.lists(
    st.sampled_from(TRAPS) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=4),
    min_size=1,
    max_size=5,
).map("".join)
CARRY = """
    - copy: {content: "{{ text }}", dest: ~/variable}
    - file: {path: "~/names/{{ name }}", state: directory}
    - command: {argv: [sh, -c, 'printf %s "$1" > argument', sh, "{{ text }}"]}
    - command: sh -c 'printf %s "$1" > words' sh {{ text | quote }}
    - shell: printf %s {{ text | quote }} > quoted; printf %s "$TEXT" > environment
      environment: {TEXT: "{{ text }}"}
    - {command: {cmd: cat variable, strip_empty_ends: false}, register: echoed}
    - set_fact: {again: "{{ [echoed.stdout] }}"}
    - {copy: {content: "{{ item }}", dest: ~/round-trip}, loop: "{{ again }}"}
"""


@settings(max_examples=25)
@given(text=TEXT)
def test_any_text_arrives_byte_for_byte(lab, host, text):
    shutil.rmtree(host.home / "names", ignore_errors=True)
    name = f"x{text.replace('/', '')}"
    lab.command("run", lab.playbook(CARRY), "-e", json.dumps({"text": text, "name": name})).succeeded()
    for file in ("variable", "argument", "words", "quoted", "environment", "round-trip"):
        assert (host.home / file).read_bytes() == text.encode(), file
    assert os.listdir(host.home / "names") == [name]


WORD = st.text("abc =#é", min_size=1, max_size=5)
MODE = st.sampled_from(["0600", "0755", "u+x", "go=", None])
TASK = st.one_of(
    st.fixed_dictionaries({"copy": st.fixed_dictionaries({"content": WORD, "mode": MODE})}),
    st.fixed_dictionaries(
        {
            "lineinfile": st.fixed_dictionaries(
                {
                    "line": WORD,
                    "create": st.just(True),
                    "mode": MODE,
                    "insertbefore": st.sampled_from([None, "BOF", "a"]),
                }
            )
        }
    ),
    st.fixed_dictionaries(
        {
            "blockinfile": st.fixed_dictionaries(
                {"block": WORD, "create": st.just(True), "append_newline": st.booleans()}
            )
        }
    ),
    st.fixed_dictionaries({"file": st.fixed_dictionaries({"state": st.just("absent")})}),
)


@settings(max_examples=12)
@given(cases=st.lists(st.tuples(TASK, st.none() | st.text("ab\n", max_size=6)), min_size=1, max_size=5))
def test_check_mode_alters_nothing_and_a_second_run_changes_nothing(lab, host, cases):
    shutil.rmtree(host.home)
    host.home.mkdir()
    tasks = []
    for index, (task, content) in enumerate(cases):
        if content is not None:
            (host.home / str(index)).write_text(content)
        tasks += [{name: arguments | {"dest": f"~/{index}"}, "name": str(index)} for name, arguments in task.items()]
    before = snapshot(host.home, times=True)
    foreseen = lab.tasks(json.dumps(tasks), "--check", "--diff").succeeded().changed
    assert snapshot(host.home, times=True) == before
    assert lab.tasks(json.dumps(tasks)).succeeded().changed == foreseen
    assert lab.tasks(json.dumps(tasks)).succeeded().changed == []

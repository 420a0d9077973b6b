import codecs
import json

import pytest
from support.lab import ROOT, provision, write

YAML = """
    all:
      vars: {owner: Zoë, version: 3.10}
      children:
        a100:
          hosts:
            gpu[01:03].example:
          vars: {owner: Ann}
        old:
          hosts:
            k[a:b].example:2222:
"""
INI = """
    [a100]
    gpu[01:03].example  # three of them
    [a100:vars]
    owner=Ann
    [old]
    k[a:b].example:2222
    [all:vars]
    owner=Zoë
    version=3.10
"""
SAVED = {
    "clean": lambda text: text.encode(),
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


def ask(*arguments):
    return json.loads(provision("inventory", "--json", *arguments).succeeded().out)


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize(
    ("name", "text"), [("lab.yaml", YAML), ("lab.yml", YAML), ("lab", YAML), ("lab.ini", INI), ("hosts", INI)]
)
def test_every_form_means_the_same(tmp_path, name, text, how):
    path = write(tmp_path / name, text)
    path.write_bytes(SAVED[how](path.read_text()))
    assert ask("-i", path)["groups"]["a100"] == ["gpu01.example", "gpu02.example", "gpu03.example"]
    values = {name: found[0]["value"] for name, found in ask("-i", path, "--host", "kb.example")["variables"].items()}
    assert values == {"ansible_port": 2222, "owner": "Zoë", "version": "3.10"}


@pytest.mark.parametrize(
    ("pattern", "hosts"),
    [
        ("old", "ka kb"),
        ("a100:old:!gpu0[12].example", "gpu03 ka kb"),
        ("all,&old", "ka kb"),
        ("!a100", "ka kb"),
        ("gpu*", "gpu01 gpu02 gpu03"),
        ("a100[0]:a100[-1]", "gpu01 gpu03"),
        ("a100[1:]", "gpu02 gpu03"),
        (r"~k.\.", "ka kb"),
    ],
)
def test_patterns(tmp_path, pattern, hosts):
    assert ask("-i", write(tmp_path / "lab.ini", INI), "-l", pattern)["groups"]["all"] == [
        f"{name}.example" for name in hosts.split()
    ]


def test_each_value_says_where_it_came_from_and_what_it_shadows(tmp_path):
    write(tmp_path / "host_vars/gpu01.example.yaml", "owner: Bo\nansible_password: hunter22\n")
    said = provision("inventory", "-i", write(tmp_path / "lab.yaml", YAML), "--host", "gpu01.example").succeeded().out
    rows = [line.replace(f"{tmp_path}/", "").split() for line in said.splitlines()]
    assert rows[:4] == [
        ["ansible_password", "***", "host", "gpu01.example", "host_vars/gpu01.example.yaml:2"],
        ["owner", "Bo", "host", "gpu01.example", "host_vars/gpu01.example.yaml:1"],
        ["shadows", "Ann", "group", "a100", "lab.yaml:7"],
        ["shadows", "Zoë", "group", "all", "lab.yaml:2"],
    ]


def test_several_sources_and_the_inventories_folder(monkeypatch):
    monkeypatch.chdir(ROOT)
    groups = ask("-i", "lab.yaml", "-i", "extra.example,")["groups"]
    assert (groups["v100"], groups["ungrouped"]) == (["gpu03.example", "gpu04.example"], ["extra.example"])


def test_ten_thousand_hosts(tmp_path):
    lines = "".join(f"[rack{number}]\nr{number}n[00:99].example slot={number}\n" for number in range(100))
    assert len(ask("-i", write(tmp_path / "lab.ini", lines))["groups"]["all"]) == 10_000

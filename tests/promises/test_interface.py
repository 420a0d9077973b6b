"""What was written against a release still runs. What the release offered is read from its code, not from a list."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import reference
from support.lab import Ran, provision, write
from support.releases import finished
from support.stand_ins import Venv

SURFACE = Path(__file__).with_name("surface.py")
TASK_TYPES = {
    "stamp": '''
        from dataclasses import dataclass
        from typing import Literal

        from provisioner.tasks.base import Action, HostPath, Result, Stat, arg

        @dataclass(frozen=True, kw_only=True)
        class Stamp(Action):
            """Use each of a host's methods."""

            folder: HostPath = arg("Where.", names=("folder", "dir"))
            word: Literal["a", "b"] = arg("What.", "a", variable="stamp_word")

            def guard(self, context):
                return not (yield from Stat(self.folder))

            def run(self, host, context):
                host.make_folder(self.folder)
                for name in ("draft", "spare"):
                    host.write(f"{self.folder}/{name}", self.word.encode())
                host.rename(f"{self.folder}/draft", f"{self.folder}/stamp")
                host.remove(f"{self.folder}/spare")
                host.link("stamp", f"{self.folder}/link")
                size = host.read(Stat(f"{self.folder}/link")).size
                return Result(changed=True, message=host.run(["ls", self.folder]).stdout, data={"size": size})
    ''',
    "survey": '''
        from dataclasses import dataclass

        from provisioner.tasks.base import Glob, Query, Read, ReadText, Result, Run, each, gather

        @dataclass(frozen=True, kw_only=True)
        class Survey(Query):
            """Use each of the reads."""

            def query(self, context):
                paths, echo = yield from gather(Glob(f"{context.account.home}/stamps/*"), Run(["echo", "hello"]))
                texts = yield from each(ReadText(path) for path in paths)
                size = len((yield from Read(paths[0])))
                return Result(message=f"{texts} {size} {echo.rc} {echo.stdout}", variables={"surveyed": True})
    ''',
}
OWN_TASKS = """
    - json_key: {path: ~/settings.json, key: workers, value: 8}
    - stamp: {dir: ~/stamps}
    - survey:
    - assert: {that: surveyed}
"""
PROGRAM = """
    import json, sys
    from pathlib import Path
    from provisioner import api
    from provisioner.errors import InputError

    config, host, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])
    playbook, events, lines, said = folder.parent / "site.yaml", [], [], {}
    sources = api.Sources(f"{host},", ssh_config=Path(config), forks=2, extra_vars={"env_python": "~/venv/bin/python"})
    said["init"] = all(api.init(folder).values())
    said["lint"] = api.lint(playbook, sources)
    said["groups"] = sorted(api.inventory(sources))
    said["variables"] = "env_python" in api.host_variables(sources, host)
    said["check"] = api.run(playbook, sources, check=True, diff=True, skip_tags=["job"]).hosts[host].changed
    summary = api.run(playbook, sources, listener=events.append, report=folder / "report.html")
    said["run"] = summary.exit_status, summary.hosts[host].ok, summary.hosts[host].changed
    said["events"] = [(event.task, event.status) for event in events if event.event == "task"]
    said["jobs"] = [job.state for job in api.jobs(sources).hosts[host]]
    api.logs("command", sources, lambda name, line: lines.append(line.strip()), follow=False)
    said["logs"], said["cancel"] = lines, api.cancel("command", sources).hosts[host]
    said["execute"] = api.execute("all", ["echo", "a b"], sources).exit_status
    (folder / "facts.json").write_text(json.dumps(api.facts(sources).to_json()))
    said["drift"] = api.facts(sources, against=folder / "facts.json").exit_status
    said["doctor"] = api.doctor("pytorch", sources).hosts[host]["plan"]["torch"]
    (folder / "log").write_text("g++: fatal error: Killed signal terminated program cc1plus")
    said["diagnose"] = api.diagnose(folder / "log").name
    said["cache"] = api.cached_wheels(folder), api.prune_cache(folder, unused_days=1)
    said["tasks"] = api.tasks("copy")[0].kind, "$schema" in api.schema(), callable(api.log())
    try:
        api.rehearse(playbook, provider="other")
    except InputError:
        said["bad input"] = True
    print(json.dumps(said))
"""


def todays_python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    return Ran(done.returncode, done.stdout, done.stderr)


@pytest.fixture(scope="module")
def surfaces(release):
    then = json.loads(finished(release.start_python(SURFACE)).succeeded().out)
    now = json.loads(todays_python(SURFACE).succeeded().out)
    assert Path(then["code"]).is_relative_to(release.folder) and now["code"] != then["code"]
    return then, now


def test_every_command_flag_task_argument_event_and_python_name_is_still_offered(surfaces):
    then, now = surfaces
    assert {"command provision run: -l with a value", "task apt: state may be latest"} <= set(then["offers"])
    assert sorted(set(then["offers"]) - set(now["offers"])) == []


def test_nothing_more_is_required_of_a_caller(surfaces):
    then, now = surfaces
    more = {name: set(now["requires"].get(name, ())) - set(given) for name, given in then["requires"].items()}
    assert {name: added for name, added in more.items() if added} == {}


def test_every_documented_variable_is_still_one(release):
    def variables(page):
        return set(re.findall(r"(?m)^\| `(\w+)` \|", page))

    then = variables((release.folder / "docs/variables.md").read_text())
    assert "env_name" in then and then - variables(reference.variables_page()) == set()


def test_the_folder_that_init_made_lints_and_is_kept_by_todays_init(init_folder, monkeypatch):
    monkeypatch.chdir(init_folder)
    files = {path: path.read_bytes() for path in init_folder.rglob("*") if path.is_file()}
    playbooks = sorted(Path("playbooks").glob("*.yaml"))
    assert playbooks
    for playbook in playbooks:
        provision("lint", playbook, "-i", "lab.yaml").succeeded()
    provision("init", init_folder).succeeded()
    assert {path: path.read_bytes() for path in files} == files


def test_task_types_of_ones_own_do_as_they_did(lab, old, release):
    (documented,) = re.findall(r"(?s)```python\n(.*?)```", (release.folder / "docs/own-tasks.md").read_text())
    for name, text in (TASK_TYPES | {"json_key": documented}).items():
        write(lab.folder / f"task_types/{name}.py", text)
    outcomes = {}
    for name, runner in {"then": old, "now": lab}.items():
        host = lab.host(name)
        ran = runner.tasks(OWN_TASKS, "-l", name, "--diff", stamp_word="b").succeeded()
        outcomes[name] = [(task["task"], task["status"], task["message"]) for task in ran.tasks()]
        assert json.loads((host.home / "settings.json").read_text()) == {"workers": 8}
    assert outcomes["now"] == outcomes["then"]
    assert lab.tasks(OWN_TASKS, stamp_word="b").succeeded().changed == []


def test_a_program_gets_the_same_answers_from_the_api(lab, release):
    program = write(lab.folder / "program.py", PROGRAM)
    lab.playbook("- copy: {content: hello, dest: ~/note}\n- {command: cat note, detach: true, tags: job}")
    for name in ("then", "now"):
        Venv(lab.host(name).home / "venv").with_torch("2.5.1", None)
    released = release.start_python(program, lab.config, "then", lab.folder / "then")
    now = todays_python(program, lab.config, "now", lab.folder / "now")
    then = json.loads(finished(released).succeeded().out)
    assert (then["logs"], then["run"]) == (["hello"], [0, 2, 2])
    assert json.loads(now.succeeded().out) == then

"""The work that every tool is timed on: four kinds of file task, guarded commands, and one checkout."""

import subprocess
from pathlib import Path

PLAYBOOK_TASKS = {
    "file": "file: {{path: ~/bench/folder-{n}, state: directory, mode: '0755'}}",
    "copy": "copy: {{src: source.txt, dest: ~/bench/copy-{n}, mode: '0644'}}",
    "template": "template: {{src: page.j2, dest: ~/bench/page-{n}, mode: '0644'}}",
    "line": "lineinfile: {{path: ~/bench/lines-{n}, line: workers=8, create: true}}",
    "command": "command: {{cmd: touch made-{n}, chdir: ~/bench, creates: ~/bench/made-{n}}}",
    "git": "git: {{repo: {repo}, dest: ~/bench/checkout, version: main}}",
}
PYINFRA_TASKS = {
    "file": "files.directory('bench/folder-{n}', mode='755')",
    "copy": "files.put('source.txt', 'bench/copy-{n}', mode='644')",
    "template": "files.template('page.j2', 'bench/page-{n}', mode='644', ansible_hostname=name)",
    "line": "files.line('bench/lines-{n}', 'workers=8')",
    "command": "host.get_fact(File, 'bench/made-{n}') or server.shell('touch bench/made-{n}')",
    "git": "git.repo('{repo}', 'bench/checkout', branch='main')",
}
PYINFRA_HEAD = """from pyinfra import host
from pyinfra.facts.files import File
from pyinfra.facts.server import Hostname, LinuxDistribution
from pyinfra.operations import files, git, server
name, _ = host.get_fact(Hostname), host.get_fact(LinuxDistribution)
"""


def tasks(count: int) -> list[tuple[str, int]]:
    kinds = list(PLAYBOOK_TASKS)[:-1]
    return [*((kinds[index % len(kinds)], index // len(kinds)) for index in range(count - 1)), ("git", 0)]


def write_sources(folder: Path) -> Path:
    (folder / "source.txt").write_text("a line of a configuration file\n" * 30)
    (folder / "page.j2").write_text("served by {{ ansible_hostname }}\n")
    if not (repo := folder / "repo").exists():
        commit = "git -c user.name=Bench -c user.email=bench@lab.example commit -qm First"
        subprocess.run(
            f"git init -qb main repo && cd repo && date > file && git add file && {commit}",
            shell=True,
            cwd=folder,
            check=True,
        )
    return repo


def write_playbook(folder: Path, count: int) -> Path:
    repo, path = write_sources(folder), folder / f"work-{count}.yaml"
    lines = [
        f"    - name: {kind} {n}\n      {PLAYBOOK_TASKS[kind].format(n=n, repo=repo)}\n" for kind, n in tasks(count)
    ]
    path.write_text("- hosts: all\n  tasks:\n" + "".join(lines))
    return path


def write_tasks(path: Path, *lines: str) -> Path:
    """A playbook without facts. Each task is one line of YAML."""
    path.write_text("- hosts: all\n  gather_facts: false\n  tasks:\n" + "".join(f"  - {line}\n" for line in lines))
    return path


def write_deploy(folder: Path, count: int) -> Path:
    repo, path = write_sources(folder), folder / f"work_{count}.py"
    path.write_text(
        PYINFRA_HEAD + "".join(f"{PYINFRA_TASKS[kind].format(n=n, repo=repo)}\n" for kind, n in tasks(count))
    )
    return path

"""A secret is used, and is never shown or stored."""

import base64
import json
import random
import signal
import string

import pytest
from support.contract import cut_after
from support.lab import closed_url, wait_until, write
from support.vault import encrypted, vault_flags

AWKWARD = ["'", '"', " ", "/", "\\", "@", "&", "%", "$", "é", "<", ":", "+", "\n", "#", "`"]
STEPS = [
    *("| quote", "| urlencode", "| b64encode", "| to_json", "| to_yaml", "| tojson", "| upper", "| lower", "| reverse"),
    *("| regex_escape", "| escape", "| string", "| trim", "| title", "| pprint", "| replace('q', 'Q')", "| indent(2)"),
    *("| hash('sha256')", "| regex_replace('[0-9]', '_')", ".swapcase()", "[2:]", "[::-1]", ".encode('utf-8').hex()"),
    *("| split('q') | join('-')", "~ '!'", "| center(70)", "| b64encode | b64decode"),
]
# VALUE is the secret after some of those steps.
WAYS_OUT = """
    - {copy: {content: "{{ VALUE }}", dest: ~/used}, diff: false}
    - debug: {msg: "{{ VALUE }}"}
    - debug: {msg: {nested: ["before {{ VALUE }} after"]}}
    - {name: "named {{ VALUE }}", set_fact: {kept: "{{ VALUE }}"}}
    - debug: {var: kept}
    - {shell: "echo {{ kept | quote }}; echo {{ kept | quote }} >&2; exit 1", ignore_errors: true}
    - {command: {argv: [printf, "%s", "{{ kept }}"]}, detach: true, register: printed}
    - assert: {that: printed.stdout == kept.rstrip('\\n')}
    - {shell: cat ~/used; echo; yes | head -c 300000, detach: true, no_log: false, changed_when: false}
    - {shell: printenv HELD, environment: {HELD: "{{ kept }}"}, detach: true}
    - template: {src: settings.j2, dest: ~/settings}
    - lineinfile: {path: ~/settings, line: another line}
    - {file: {path: ~/used, mode: "{{ kept }}"}, ignore_errors: true}
    - {fail: {msg: "{{ item }}"}, loop: ["{{ kept }}"], ignore_errors: true}
    - {debug: {}, when: "{{ kept }}", ignore_errors: true}
    - {debug: {msg: "{{ {}[kept] }}"}, ignore_errors: true}
    - {script: "absent {{ kept }}", ignore_errors: true}
"""


def stored_on(host):
    return "".join(path.read_text(errors="replace") for path in (host.home / ".local").rglob("*") if path.is_file())


def all_logs(lab):
    jobs = json.loads(lab.command("jobs", "--json").succeeded().out)["hosts"]["one"]
    return "".join(lab.command("logs", job["name"]).succeeded().out for job in jobs)


def pieces_of(text):
    """What gives a secret away, however it is escaped: any 8 letters and digits in a row, but for encoded padding."""
    windows = (text[start : start + 8] for start in range(len(text) - 7))
    return {window for window in windows if window.isalnum() and window.isascii() and len(set(window)) > 3}


@pytest.mark.parametrize("seed", range(14))
def test_a_secret_is_neither_shown_nor_stored_whatever_is_made_of_it(lab, host, seed):
    chance = random.Random(seed)
    words = ["".join(chance.choices(string.ascii_letters + string.digits, k=12)) for _ in range(4)]
    secret = words[0] + chance.choice(AWKWARD) + words[1] + "".join(chance.sample(AWKWARD, 2)) + words[2]
    expression = "token"
    for step in [STEPS[(seed * 2 + offset) % len(STEPS)] for offset in (0, 1)] + chance.sample(STEPS, 1):
        expression = f"({expression} {step})"
    write(lab.folder / "settings.j2", "user = ann\npassword = {{ kept }}\n")
    write(host.home / "settings", f"user = ann\npassword = {words[3]}\n")  # the one that it replaces
    report, flags = lab.folder / "report.html", vault_flags(lab, token=secret)
    playbook = lab.playbook(WAYS_OUT.replace("VALUE", expression))
    form = ["--json"] if seed % 2 else ["-v"]
    ran = lab.command("run", playbook, "--diff", "--report", report, *form, *flags).succeeded()
    used = (host.home / "used").read_text()
    assert "***" not in used and used.strip() in (host.home / "settings").read_text()
    everything = ran.text + report.read_text() + stored_on(host) + all_logs(lab)
    assert "user = ann" in ran.text
    assert [piece for piece in pieces_of(f"{secret} {used} {words[3]}") if piece in everything] == []


@pytest.mark.parametrize(
    "expression",
    ["{'a': long, 'b': lines} | to_nice_yaml", "'%.8s and %s' % (long, 1)", "'{:.8}'.format(long)", "'%x' % pin"],
)
def test_a_secret_that_is_folded_cut_or_formatted_is_hidden(lab, host, expression):
    secrets = {"long": "Hushhush " * 12 + "hushword", "lines": "first-line\nsecond-line", "pin": 0xDEADBEEF}
    file = write(lab.folder / "vault.yaml", encrypted(json.dumps(secrets)))
    ran = lab.tasks(f'- debug: {{msg: "{{{{ {expression} }}}}"}}', *vault_flags(lab), "-e", f"@{file}").succeeded()
    assert "***" in ran.text and "hush" not in ran.text and "deadbeef" not in ran.text


def test_filters_hide_no_more_than_the_secret(lab, host):
    tasks = """
        - debug: {msg: "{{ people | map(attribute='name') | join(' and ') }}"}
        - debug: {msg: "{{ people | to_nice_yaml }} {{ ('welcome ' ~ token) | upper }}"}
    """
    people = [{"name": "annabel", "password": "{{ token }}"}, {"name": "bernard", "password": "{{ token }}"}]
    ran = lab.run(lab.playbook(tasks, vars={"people": people}), *vault_flags(lab, token="it's hush-hush")).succeeded()
    first, second = (task["message"] for task in ran.tasks())
    assert first == "annabel and bernard" and "name: bernard" in second and second.endswith("WELCOME ***")
    assert "hush" not in ran.text.lower()


@pytest.mark.parametrize("task", ["shell: echo {{ token }}", "shell: cat ~/file", "no_log: true\n  shell: cat ~/other"])
def test_a_detached_command_keeps_no_secret_after_ctrl_c_and_still_gives_its_output(lab, host, task):
    write(host.home / "other", "vault-value\n")
    playbook = lab.playbook(
        "- copy: {content: '{{ token }}', dest: ~/file}\n"
        f"- {task}; touch ~/said; until [ -e ~/go ]; do sleep 0.05; done\n  detach: true\n  register: said\n"
        "- assert: {that: said.stdout == token}"
    )
    flags = vault_flags(lab, token="vault-value")
    with lab.start(playbook, *flags) as run:
        wait_until((host.home / "said").exists)
        run.send_signal(signal.SIGKILL)
    (host.home / "go").touch()
    wait_until(lambda: list(host.home.glob(".local/state/provision/jobs/*/exit.json")))
    assert "vault-value" not in stored_on(host) + all_logs(lab)
    assert "vault-value" not in lab.run(playbook, *flags).succeeded().text


def test_a_secret_that_only_the_host_had_is_gone_from_a_long_log_once_it_is_collected(lab, host):
    write(host.home / "file", "vault-value\n")
    tasks = "- debug: {msg: '{{ token }}'}\n- {shell: cat ~/file; yes | head -c 3000000, detach: true}"
    lab.tasks(tasks, *vault_flags(lab, token="vault-value")).succeeded()
    assert "vault-value" not in stored_on(host)


def test_output_that_was_kept_in_memory_and_is_gone_is_not_passed_off_as_whole(lab, host):
    tasks, flags = "- {shell: 'echo {{ token }}', detach: true}", vault_flags(lab, token="vault-value")
    with cut_after(1, {"start_job"}, kill=False):
        assert lab.tasks(tasks, *flags).status == 3
    wait_until(lambda: list(host.home.glob(".local/state/provision/jobs/*/exit.json")))
    next(host.home.glob(".local/state/provision/jobs/*/output")).unlink()  # as after a reboot, nobody answers
    assert "is gone" in lab.tasks(tasks, *flags).succeeded().task("shell")["warnings"][0]


@pytest.mark.parametrize("source", ["vault.j2", "including.j2"])
def test_an_encrypted_template_is_in_no_diff_or_report(lab, host, source):
    write(lab.folder / "vault.j2", encrypted("key = hush-{{ inventory_hostname }}-hush\nq7\n"))
    write(lab.folder / "including.j2", "{% include 'vault.j2' %}")
    write(host.home / "f", "key = earlier-hush\n")
    report = lab.folder / "report.html"
    ran = lab.tasks(f"- template: {{src: {source}, dest: ~/f}}", "--diff", "--report", report, *vault_flags(lab))
    assert ran.succeeded().changed and "hush-one-hush" in (host.home / "f").read_text()
    shown = json.dumps(ran.task("template")["diffs"]) + report.read_text()
    assert "hush" not in ran.text + shown and "q7" not in shown.replace(str(lab.folder), "")


@pytest.mark.parametrize(
    "url",
    [
        "http://HOST/f?ref=main&private_token=hush1234",
        "http://HOST/f?X-Amz-Signature=hush1234&v=1",
        "http://HOST/t/ab-hush1234/lab/noarch/f",
        "http://ann:hush/hush1234@HOST/f",
        "http://ann@lab.example:hush1234@HOST/f",
        "http://ann:hush@hush1234@HOST/f",
    ],
)
def test_a_urls_credentials_are_neither_shown_nor_stored(lab, host, url):
    url = url.replace("HOST", closed_url().split("/")[2])
    tasks = """
        - {get_url: {url: "{{ url }}", dest: ~/f}, ignore_errors: true}
        - {command: {argv: [echo, "{{ url }}"]}, detach: true}
        - {git: {repo: "{{ url }}", dest: ~/checkout}, ignore_errors: true}
        - {shell: cat ~/url, detach: true}
    """
    write(host.home / "url", url)
    ran = lab.tasks(tasks, "--report", lab.folder / "report.html", url=url).succeeded()
    everything = ran.text + stored_on(host) + all_logs(lab) + (lab.folder / "report.html").read_text()
    assert "hush" not in everything and "lab.example" not in everything and "127.0.0.1" in everything
    assert "hush" not in lab.tasks(f"- get_url: {{url: '{url}', dest: ~/f, nonsense: 1}}").failed(status=2).text


@pytest.mark.parametrize("login", ["ann@lab.example:secret", "ann:se/cret", "ann:se%2Fcret@1"])
def test_a_download_sends_the_whole_login(lab, host, web, login, monkeypatch):
    write(web[0] / "page", "page")
    sent = []
    monkeypatch.setattr("http.server.SimpleHTTPRequestHandler.end_headers", note_login(sent))
    lab.tasks(
        "- get_url: {url: '{{ url }}', dest: ~/}", url=web[1].replace("://", f"://{login}@") + "/page"
    ).succeeded()
    assert (host.home / "page").read_text() == "page"
    assert sent == ["Basic " + base64.b64encode(login.replace("%2F", "/").encode()).decode()]


def note_login(sent):
    from http.server import BaseHTTPRequestHandler

    def end_headers(handler):
        sent.append(handler.headers["Authorization"])
        BaseHTTPRequestHandler.end_headers(handler)

    return end_headers


@pytest.mark.parametrize(
    "url",
    [
        "git+https://git.example/lab/app.git@v1.0",
        "https://git.example:8443/lab/app.git@feature/x",
        "ssh://git@git.example/lab/app.git",
        "https://forum.example/t/cuda-out-of-memory/1234",
        "https://files.example/f?version=2&format=zip",
    ],
)
def test_a_url_without_credentials_is_shown_whole(lab, host, url):
    assert lab.tasks("- debug: {msg: '{{ url }}'}", url=url).succeeded().task("debug")["message"] == url


@pytest.mark.parametrize(
    "tasks",
    [
        "- {file: {path: a, mode: hush1234}, no_log: true}",
        "- {file: {path: a, state: hush1234}, no_log: '{{ 1 == 1 }}'}",
        "- {file: path=a hush1234, no_log: true}",
        "- {user: {name: ann, pasword: hush1234}, no_log: true}",
        "- {shell: 'echo hush1234 {{ oops', no_log: true}",
        "- no_log: true\n  block:\n    - {shell: echo hush1234, retries: often}",
    ],
)
def test_a_no_log_tasks_bad_argument_is_not_shown(lab, host, tasks):
    for ran in (lab.tasks(tasks), lab.command("lint", lab.playbook(tasks))):
        assert "hush1234" not in ran.failed("site.yaml:", "no_log hides why", status=2).text


def test_a_secret_in_an_error_about_a_play_or_an_import_is_not_shown(lab, host):
    flags = vault_flags(lab, token="vault-value")
    for playbook in ("- hosts: '{{ token }}'", "- {hosts: all, tasks: [import_tasks: '{{ token }}']}"):
        for command in ("run", "lint"):
            ran = lab.command(command, write(lab.folder / "site.yaml", playbook), *flags)
            assert "vault-value" not in ran.failed("***", status=2).text

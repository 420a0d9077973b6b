import pytest
from support.lab import closed_url, snapshot, write
from support.proxy import SITE, signing_proxy
from support.stand_ins import Venv, commit, git, make_wheel

MIRROR = f"https://{SITE}"


@pytest.fixture
def mirror(lab, host, web):
    folder, url, _ = web
    with signing_proxy(lab.folder, url) as (proxy, authority):
        lab.variables |= {"proxy": proxy, "ca_bundle": authority}
        yield folder


def publish(lab, mirror, name):
    git(lab.folder, "clone", "-q", "--bare", name, mirror / f"{name}.git")
    git(mirror / f"{name}.git", "update-server-info")


def test_downloads_pip_git_its_submodules_and_jobs_go_through_it(lab, host, mirror):
    write(mirror / "file", "content")
    make_wheel(mirror, "tool", "1.0")
    commit(lab.folder / "part", {"inner": "text"})
    commit(lab.folder / "whole", {"outer": "text"})
    git(lab.folder / "whole", "submodule", "-q", "add", "../part", "part")
    commit(lab.folder / "whole", {".gitmodules": f'[submodule "part"]\npath = part\nurl = {MIRROR}/part.git\n'})
    publish(lab, mirror, "part"), publish(lab, mirror, "whole")
    env = Venv(lab.folder / "venv")
    tasks = f"""
        - get_url: {{url: "{MIRROR}/file", dest: ~/file}}
        - pip: {{name: tool, env_python: {env.python}, extra_args: "--index-url {MIRROR}"}}
        - git: {{repo: "{MIRROR}/whole.git", dest: ~/whole}}
        - {{command: git clone {MIRROR}/part.git detached, detach: true}}
    """
    lab.tasks(tasks).succeeded()
    assert [(host.home / name).read_text() for name in ("file", "whole/part/inner", "detached/inner")] == [
        "content",
        "text",
        "text",
    ]
    assert env.evaluate("import tool; print('there')") == "there"


def test_its_authority_is_not_trusted_unless_it_is_named_and_no_proxy_goes_past_it(lab, host, mirror, web):
    write(mirror / "file", "content")
    lab.tasks(f"- get_url: {{url: '{MIRROR}/file', dest: ~/file}}", ca_bundle=None).failed("certificate verify failed")
    lab.tasks(
        f"- get_url: {{url: '{web[1]}/file', dest: ~/file}}", proxy=closed_url(), no_proxy="127.0.0.1"
    ).succeeded()


def test_each_source_that_cannot_be_reached_is_named_before_any_change(lab, host, mirror):
    sources = {"conda_installer": "https://gone.example/conda.sh", "torch_index_url": "https://gone.example/torch"}
    sources |= {"conda_channels": f"{MIRROR}/channel", "apex_repo": f"{MIRROR}/no-apex.git"}
    write(host.home / ".pip/pip.conf", f"[global]\nindex-url = {MIRROR}/simple\n")
    before = snapshot(host.home)
    ran = lab.run("apex", **sources).failed(
        "gone.example/conda.sh", "gone.example/torch", "no-apex.git", "-e apex_repo="
    )
    assert ran.err.count("can't reach") == 3
    assert snapshot(host.home) == before

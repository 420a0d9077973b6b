"""How packages get into an environment, and what stays as it was."""

import http.server
import os
import re
import shutil
import subprocess
import threading
import time
import zipfile
from functools import partial

from support.contract import assert_converged
from support.lab import provision, snapshot, write
from support.published import make_sdist
from support.stand_ins import Venv, make_wheel

from provisioner.environments.on_host.downloads import call_watching_archives
from provisioner.environments.uv import uv_version
from provisioner.remote.steps import Steps

# A build backend that needs nothing from an index.
BACKEND = """
    import os, zipfile

    def build_editable(folder, *_, **__):
        info = {
            "METADATA": "Metadata-Version: 2.1\\nName: paper\\nVersion: 1\\nRequires-Dist: base",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
            "RECORD": "paper.pth,,\\n",
        }
        with zipfile.ZipFile(f"{folder}/paper-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("paper.pth", os.getcwd())
            for name, text in info.items():
                wheel.writestr(f"paper-1.dist-info/{name}", text)
        return "paper-1-py3-none-any.whl"
"""
PYPROJECT = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n"


def test_a_missing_venv_is_made_and_uv_is_sent_to_a_host_that_has_none(lab, site):
    host = site.host(venv=False)
    (host.folder / "bin/uv").unlink()
    run = lambda *flags: site.run(*flags, pip_packages="tool")  # noqa: E731
    assert "make the venv" in run("--check").succeeded().task("env")["message"] and snapshot(host.home) == {}
    assert lab.ssh(host, f"{run().succeeded().after['activate']} && python -c 'import tool; print(1)'") == "1"
    assert (host.home / f".local/share/provision/uv-{uv_version()}").exists()
    assert_converged(run)


def test_no_venv_is_made_among_somebodys_files_or_in_a_folder_that_is_not_there(site):
    mine = write(site.host(venv=False).home / "venv/thesis.tex", "mine")
    site.run().failed("there is no Python at")
    site.run(env_python="~/typo/venv/bin/python").failed("there is no Python at")
    assert list(snapshot(mine.parents[1])) == ["venv", "venv/thesis.tex"]


def test_one_bad_file_leaves_every_package_as_it_was(site):
    site.host()
    site.run(pip_packages="base==1.0").succeeded()
    mine = write(site.packages() / "modern", "a file where the package has a folder")
    before = snapshot(site.packages())
    site.run(pip_packages="modern").failed(f"{mine} is in the way")
    assert snapshot(site.packages()) == before


def test_a_release_with_no_wheel_that_fails_to_build_is_named_with_its_line(lab, site):
    site.host()
    backend = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    project = '[project]\nname = "aged"\nversion = "1.0"\n'
    failing = """raise SystemExit("No module named 'pkg_resources'")"""
    make_sdist(site.index, "aged", {"pyproject.toml": backend + project, "backend.py": failing})
    ran = site.run(env_file=write(lab.folder / "requirements.txt", "base\naged~=1.0\n"))
    ran.failed("aged 1.0 (requirements.txt:2) has no wheel for Python", "-e python_version=")
    assert "torch" not in ran.err and site.installed() == []


def test_an_sdist_is_built_for_each_environment_with_that_ones_tools(site):
    host = site.host()
    backend = f"""
        import shutil, zipfile
        def build_wheel(to, *_, **__):
            with zipfile.ZipFile(shutil.copy("{make_wheel(site.folder / "ready", "client", "1.0")}", to), "a") as wheel:
                wheel.writestr("client/built_with", str(shutil.which("server-config")))
            return "client-1.0-py3-none-any.whl"
    """
    project = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    make_sdist(site.index, "client", {"pyproject.toml": project, "backend.py": backend})
    for venv, packages in ((host.home / "venv", site.packages()), (host.home / "next", Venv(host.home / "next").site)):
        tool = write(venv / "bin/server-config", "", 0o755)
        site.run(pip_packages="client", env_python=venv / "bin/python").succeeded()
        assert (packages / "client/built_with").read_text() == str(tool)


def test_no_torch_comes_with_a_build_that_has_no_use_for_it(lab, site):
    site.host()
    make_sdist(site.index, "base", {"setup.py": ""}, "2.0")
    site.run(no_binary="base").failed("base does not use torch", "List torch too", "--no-binary base")
    assert site.installed() == []
    assert "torch 2." in site.run("--check", no_binary="base", pip_packages="torch").task("solve")["message"]
    site.run(pip_packages="base").succeeded()
    site.run(no_binary="base").failed("--force-reinstall", "--no-binary=base base==2.0")


def test_an_old_versions_files_and_bytecode_go_with_it(site):
    site.host()
    make_wheel(site.index, "shifty", "1.0", {"shifty/__init__.py": "", "shifty/old/gone.py": "", "shifty_old.py": ""})
    make_wheel(site.index, "shifty", "2.0")
    site.run(pip_packages="shifty==1.0").succeeded()
    mine = write(site.packages() / "shifty/notes.txt", "mine")
    site.run(pip_packages="shifty==2.0").succeeded()
    assert [path for path in snapshot(site.packages()) if "old" in path or "1.0" in path] == [] and mine.exists()


def test_a_copy_that_would_hide_the_new_version_is_named_and_kept(lab, site):
    zipfile.ZipFile(next(site.index.glob("base/base-1.0*"))).extractall(lab.folder / "mine")
    site.host(PYTHONPATH=str(lab.folder / "mine"))
    site.run(pip_packages="modern").failed(f"imports base 1.0 from {lab.folder}/mine")
    assert site.installed() == []


def test_an_editable_project_beside_the_file_is_sent_and_edits_on_the_host_are_kept(lab, site):
    host, project = site.host(), lab.folder / "paper"
    for name, text in {"backend.py": BACKEND, "pyproject.toml": PYPROJECT, "paper.py": "print('ours')"}.items():
        write(project / name, text)
    run = lambda *flags: site.run(*flags, env_file=write(project / "requirements.txt", "-e ."))  # noqa: E731
    run().succeeded()
    assert site.installed() == ["base-2.0", "paper-1"]
    (there,) = host.home.glob(".local/share/provision/projects/*/paper/paper.py")
    write(there, "print('edited')")
    assert_converged(run)
    assert lab.ssh(host, "venv/bin/python -c 'import paper'") == "edited"
    write(project / "paper.py", "print('newer')")
    run().succeeded()
    assert lab.ssh(host, "venv/bin/python -c 'import paper'") == "newer" and there.read_text() == "print('edited')"


def test_a_setting_that_only_pip_has_leaves_the_packages_to_pip(lab, site):
    host = site.host(venv=False, PIP_NO_BUILD_ISOLATION="0")
    Venv(host.home / "venv")
    write(host.home / "legacy/setup.py", "import setuptools; setuptools.setup(name='legacy', version='1')")
    ran = site.run(pip_packages=["base", "./legacy"]).succeeded()
    assert ran.task("solve")["result"]["packages"]["left to pip"] == ["base", "./legacy"]
    assert site.installed() == ["base-2.0", "legacy-1"]


def test_a_projects_environment_yml_is_not_taken_for_the_playbook(lab, monkeypatch):
    monkeypatch.chdir(write(lab.folder / "environment.yml", "dependencies: [python]\n").parent)
    provision("lint", "environment").succeeded()
    provision("lint", "environment.yml").failed("-e env_file=environment.yml", status=2)


def test_a_download_is_logged_in_bytes(lab, site):
    make_wheel(site.index, "large", "1.0", {"large/__init__.py": "", "large/data": os.urandom(2_000_000).hex()})

    class Slow(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, destination):
            for block in iter(partial(source.read, 200_000), b""):
                destination.write(block)
                time.sleep(0.1)

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Slow, directory=site.index)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host = site.host(PIP_INDEX_URL=f"http://127.0.0.1:{server.server_port}")
        # The solve must not leave the file in the cache.
        tasks = "- preflight: {for: environment}\n- solve:\n- file: {path: ~/.cache/uv, state: absent}\n- env:"
        lab.tasks(tasks, pip_packages="large").succeeded()
        server.shutdown()
    (log,) = host.home.glob(".local/state/provision/jobs/install-*/log")
    assert re.search(r"(?m)^\[\d+/[34]\d{6} bytes\] downloading$", log.read_text())
    assert "\x1b" not in log.read_text() and len(log.read_text().splitlines()) < 20


def test_condas_download_is_logged_from_the_files_that_grow(tmp_path, capfd):
    growing = f"exec 3> {tmp_path}/large.conda; test ! -t 1 && head -c 300 /dev/zero >&3 && sleep 2.5"
    call_watching_archives(["sh", "-c", growing], 1000)
    assert capfd.readouterr().out == "[300/1000 bytes] downloading\n"


def test_bytes_are_shown_with_the_time_left():
    steps = Steps()
    assert steps.line("[100000000/3000000000 bytes] downloading\n") == "[............] 100 MB of 3.0 GB: downloading"
    start = steps.first_bytes[0]
    assert (
        steps.download_bar(1_100_000_000, 3_000_000_000, start + 10)
        == "[####........] 1.1 GB of 3.0 GB, about 19s left: "
    )


def test_an_environment_in_use_may_gain_a_package_and_lose_nothing(lab, web):
    for name, version in (("old", "1"), ("old", "2"), ("new", "1")):
        make_wheel(web[0], name, version)
    make_wheel(web[0], "needy", "1", requires=["old==2"])
    make_wheel(web[0], "twin", "1", {"old/__init__.py": "other = True"})
    host = lab.host(environment={"PIP_INDEX_URL": web[1], "PIP_CONFIG_FILE": "/dev/null"})
    venv = Venv(host.home / "venv")
    run = lambda packages: lab.run("environment", env_python=venv.python, pip_packages=packages)  # noqa: E731
    run("old==1").succeeded()
    with subprocess.Popen([venv.python, "-c", "input()"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL):
        assert run("new").succeeded().changed == ["env"]
        run("needy").failed("is in use by", "this would replace old")
        run("twin").failed("is in use by", "old/__init__.py")
    assert sorted(path.name for path in venv.site.glob("*.dist-info")) == ["new-1.dist-info", "old-1.dist-info"]

    shutil.rmtree(venv.site / "new")
    assert "new/__init__.py" in lab.command("env", "diff", "-e", f"env_python={venv.python}").failed().out
    assert run("old").succeeded().changed == ["repair"]
    lab.command("env", "diff", "-e", f"env_python={venv.python}").succeeded()

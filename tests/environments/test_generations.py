"""An environment with generations through its life, with real conda, uv and pip, and small packages of our own."""

import contextlib
import io
import itertools
import json
import os
import re
import shutil
import subprocess
from unittest import mock

import pytest
from support.contract import assert_converged
from support.lab import ROOT, TOOLS, Lab, snapshot, write
from support.published import make_sdist
from support.stand_ins import make_wheel, serve

from provisioner.environments.generations import take_step
from provisioner.probes.generations import NextGeneration
from provisioner.tasks.conda.settings import WritesEnvironment
from provisioner.tasks.conda.switch import Switch

TOOL = {
    "tool/__init__.py": "def main():\n    print('VERSION')\n",
    "tool/later.py": "version = 'VERSION'\n",
    "tool-VERSION.dist-info/entry_points.txt": "[console_scripts]\ntool = tool:main\n",
}
# It imports nothing of the environment's until it is told to, and then does the same in a child.
JOB = """
    import subprocess, sys
    print(flush=True)
    input()
    import encodings.cp1252, tool.later
    print(tool.later.version, encodings.cp1252.__file__.startswith(sys.prefix), flush=True)
    for python in (sys.executable, *sys.argv[1:]):
        subprocess.run([python, "-c", "import tool; tool.main()"])
"""
names = (f"env{number}" for number in itertools.count())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with contextlib.ExitStack() as running:
        lab = Lab(tmp_path_factory.mktemp("generations"), running)
        for version in ("1", "2", "3"):
            files = {name.replace("VERSION", version): text.replace("VERSION", version) for name, text in TOOL.items()}
            make_wheel(lab.folder / "index", "tool", version, files)
        make_wheel(lab.folder / "index", "extra", "1")
        make_wheel(lab.folder / "index", "picky", "1", requires=["tool==2"])
        url, _ = running.enter_context(serve(lab.folder / "index"))
        host = lab.host(environment={"PIP_INDEX_URL": url, "PIP_CONFIG_FILE": "/dev/null"})
        lab.variables |= {"conda_source": "channel", "python_version": "3.11"}
        yield lab, host
    shutil.rmtree(lab.folder)


class Env:
    def __init__(self, lab, host):
        self.lab, self.host, self.name = lab, host, next(names)
        self.link = host.home / "miniconda3/envs" / self.name
        self.site = self.link / "lib/python3.11/site-packages"

    def run(self, packages, *flags, playbook="environment", **variables):
        return self.lab.run(playbook, *flags, env_name=self.name, pip_packages=packages, **variables)

    def command(self, verb, *flags):
        return self.lab.command("env", verb, self.name, *flags)

    def sh(self, command):
        return self.lab.ssh(self.host, f"source miniconda3/bin/activate {self.name} && {command}")

    def generations(self):
        (listed,) = json.loads(self.command("list", "--json").succeeded().out)["hosts"]["one"]
        return {one["generation"]: one["state"] for one in listed["prefixes"]}

    def drift(self):
        ran = self.command("diff", "--json")
        found = {one["package"]: one["kind"] for one in json.loads(ran.out)["hosts"]["one"][self.name]}
        assert ran.status == bool(found)
        return found

    def start(self, command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        job = subprocess.Popen(["ssh", "-F", self.lab.config, "one", command], text=True, **pipes)
        assert job.stdout.readline()
        return job


@pytest.fixture
def env(server):
    made = Env(*server)
    made.run("tool==1").succeeded()
    return made


@pytest.mark.long
def test_running_jobs_keep_their_generation_and_it_stays_until_they_end(env):
    script = write(env.host.home / "job.py", f"    #!{env.link}/bin/python{JOB}", 0o755)
    ways = [
        f"source miniconda3/bin/activate {env.name} && python {script} python",
        f"{env.link}/bin/python3.11 {script}",
        script,
    ]
    jobs = list(map(env.start, ways))
    first = env.link.resolve()
    before = snapshot(first / "bin"), snapshot(first / "conda-meta")
    assert env.run("tool==2", "--check", "--exit-code").status == 1
    ran = env.run("tool==2").succeeded()
    assert ran.changed == ["env", "switch"] and "is now generation 2" in ran.task("switch")["message"]
    assert (
        env.sh("tool && pip -V").splitlines()[0] == "2"
        and (snapshot(first / "bin"), snapshot(first / "conda-meta")) == before
    )
    assert_converged(lambda *flags: env.run("tool==2", *flags))
    env.run("tool==2", "--check", "--exit-code").succeeded()

    assert "in use by python (pid" in env.command("prune", "--yes").succeeded().out
    env.command("remove", "--yes", "--force").failed("in use")
    assert [job.communicate("\n")[0].split() for job in jobs] == [["1", "True", "1", "1"], *[["1", "True", "1"]] * 2]

    assert "now generation 1, and was 2" in env.command("rollback").succeeded().out
    assert env.sh("tool") == "1"
    env.command("rollback").failed("no earlier generation", "It has 1, 2")
    env.command("rollback", "--to", "2").succeeded()
    with mock.patch("sys.stdin", io.StringIO("")):
        assert "That frees" in env.command("prune").failed("Nothing was removed").out
    assert env.generations() == {1: "kept", 2: "current"}
    with mock.patch("sys.stdin", io.StringIO("y\n")):
        env.command("prune").succeeded()
    # Nothing in the copy leads back to the original.
    assert not first.exists() and env.sh(
        "tool && python -c 'import ssl; print(ssl.get_default_verify_paths().openssl_cafile)'"
    ).startswith("2\n")
    assert env.sh("python -c 'import sysconfig; print(sysconfig.get_config_var(\"prefix\"))'") == str(
        env.link.resolve()
    )
    assert env.sh(f"grep -rlF {first} $CONDA_PREFIX/ --exclude='*.pyc' --exclude='*.json' || true") == ""
    assert env.drift() == {}


@pytest.mark.hosts
def test_what_users_made_is_carried_over_or_named_and_never_pruned(env):
    env.sh("pip install extra")
    write(env.link / "etc/conda/activate.d/mine.sh", "export MINE=yes")
    (env.link / "data.bin").write_bytes(content := b"\0" + bytes(env.link.resolve()))
    meanwhile = lambda work: mock.patch.object(  # noqa: E731
        Switch,
        "wait_for_others",
        autospec=True,
        side_effect=lambda *given, real=Switch.wait_for_others: (work(), real(*given)),
    )
    with meanwhile(lambda: write(env.link / "notes/today.txt", "written during the run")):
        ran = env.run("tool==2").succeeded()
    assert ran.task("switch")["warnings"] == ["By hand, extra was added (1). That is kept."]
    assert (
        env.sh("python -c 'import extra' && echo $MINE && cat $CONDA_PREFIX/notes/today.txt")
        == "yes\nwritten during the run"
    )
    assert (env.link / "data.bin").read_bytes() == content

    with meanwhile(lambda: env.sh("pip install picky")):
        env.run("tool==3").failed("picky changed in the current generation meanwhile")
    assert env.sh("tool") == "2"
    write(env.link / "thesis.txt", "mine")
    assert "Only generation 2 has picky 1, thesis.txt." in env.command("rollback").succeeded().out
    assert "somebody put picky 1, thesis.txt there" in env.command("prune", "--yes").succeeded().out
    assert env.generations() == {1: "current", 2: "kept"}
    env.command("remove", "--yes").failed("nothing was removed", "extra 1", "--force")
    env.command("remove", "--yes", "--force").succeeded()
    assert not env.link.is_symlink() and not list(env.link.parent.glob(f".*/{env.name}/*/bin"))


@pytest.mark.hosts
def test_what_was_compiled_in_a_generation_loads_the_current_ones_libraries_and_outlives_it(env):
    first, gcc = env.link.resolve(), f"{TOOLS}/gcc -shared -fPIC"
    helper = write(env.host.home / "helper.c", "int help(void) { return 7; }")
    # Larger than any text file that is searched for the old path.
    user = write(env.host.home / "user.c", "char large[2 << 20] = {1}; int help(void); int use() { return help(); }")
    env.sh(f"{gcc} {helper} -o {first}/lib/libhelper.so")
    env.sh(f"{gcc} {user} -o ~/user.so -L{first}/lib -lhelper -Wl,--enable-new-dtags,-rpath,{first}/lib")
    shutil.copy(env.host.home / "user.so", env.site)

    def helper_of(name):
        look = (
            f'import ctypes; assert ctypes.CDLL("{env.site}/{name}").use() == 7; print(open("/proc/self/maps").read())'
        )
        return re.search(r"/(\d{4})/lib/libhelper.so", env.sh(f"python -c '{look}'"))[1]

    env.run("tool==2").succeeded()
    assert helper_of("user.so") == "0002"

    # As from a cached wheel, which was built in the first.
    shutil.copy(env.host.home / "user.so", env.site / "cached.so")
    assert (
        f"cached.so of {env.name} loads libhelper.so from it"
        in env.command("prune", "--yes", "--force").succeeded().out
    )
    assert helper_of("cached.so") == "0001"
    env.run("tool==3").succeeded()
    env.command("prune", "--yes").succeeded()
    assert (env.generations(), helper_of("user.so"), helper_of("cached.so")) == ({3: "current"}, "0003", "0003")


def link_to_fmt(env, prefix, output, *flags):
    source = write(env.host.home / "empty.c", "int main(void) { return 0; }")
    linking = f"-L{prefix}/lib -Wl,--no-as-needed,--allow-shlib-undefined,-rpath,{prefix}/lib -lfmt"
    env.sh(f"{TOOLS}/gcc {' '.join(flags)} {source} -o {output} {linking}")


def publish_client_of_fmt(env):
    wheel = make_wheel(env.lab.folder / "ready", "client", "1")
    backend = f"""
        import os, shutil, zipfile
        def build_wheel(to, *_, **__):
            linking = "-L$CONDA_PREFIX/lib -Wl,--no-as-needed,-rpath,$CONDA_PREFIX/lib -lfmt"
            assert not os.system("{TOOLS}/gcc -shared -xc /dev/null -o _C.so " + linking)
            with zipfile.ZipFile("{wheel}") as old, zipfile.ZipFile(to + "/{wheel.name}", "w") as new:
                for name in old.namelist():
                    new.writestr(name, old.read(name) + (b"client/_C.so,," if name.endswith("RECORD") else b""))
                new.write("_C.so", "client/_C.so")
            return "{wheel.name}"
    """
    project = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    make_sdist(env.lab.folder / "index", "client", {"pyproject.toml": project, "backend.py": backend}, "1")


@pytest.mark.hosts
def test_a_change_that_takes_a_library_from_what_a_user_compiled_is_not_switched_to(env):
    env.run("tool", conda_packages="fmt=10").succeeded()
    old, checkout = env.link.resolve(), env.host.home / f"checkout of {env.name}"
    new, system = old.with_name("0003"), env.host.home / "system"
    publish_client_of_fmt(env)
    env.sh("pip install client")  # its run path goes through the link
    link_to_fmt(env, old, old / "bin/mine")
    shutil.copy(old / "lib/libfmt.so.10", write(system / "libfmt.so.10", ""))
    link_to_fmt(env, old, old / "bin/falls-back", f"-Wl,-rpath,{old}/lib:{system}")
    write(checkout / "src/ops/__init__.py", "")
    link_to_fmt(env, old, f"'{checkout}/src/ops/_C.so'", "-shared", "-fPIC")
    origin = {"url": checkout.as_uri(), "dir_info": {"editable": True}}
    write(env.site / "ops-1.dist-info/direct_url.json", json.dumps(origin))
    write(env.site / "ops-1.dist-info/METADATA", "Name: ops\nVersion: 1\n")

    said = env.run("tool", conda_packages="fmt=11").failed().task("switch")["message"]
    # Not the checkout's module, which goes on loading from the old generation.
    assert re.findall(r"(.*) needs libfmt.so.10", said) == [f"{new}/bin/falls-back", f"{new}/bin/mine", "client 1"]
    assert env.sh("mine && echo works") == "works" and env.link.resolve() == old
    env.sh(
        " && ".join(
            ["source miniconda3/etc/profile.d/conda.sh", *re.findall(r"conda activate [^`]+|python -m .*", said)]
        )
    )
    link_to_fmt(env, new, new / "bin/mine")
    (new / "bin/falls-back").unlink()
    write(new / "a-port.c", "")
    assert "a-port.c" in env.command("prune", "--yes").succeeded().out
    env.run("tool", conda_packages="fmt=11").succeeded()
    assert env.sh(f"ldd $(which mine) {env.site}/client/_C.so").count("/lib/libfmt.so.11") == 2
    env.command("remove", "--yes").failed("a-port.c")

    assert f"_C.so of {env.name} loads libfmt.so.10" in env.command("prune", "--yes", "--force").succeeded().out
    link_to_fmt(env, new, f"'{checkout}/src/ops/_C.so'", "-shared", "-fPIC")
    os.utime(env.site / "ops-1.dist-info")  # as compiling it again does
    said = env.command("prune", "--yes").succeeded().out
    assert "bin/falls-back" in said and "ops 1" not in said
    env.command("prune", "--yes", "--force").succeeded()
    assert env.generations() == {3: "current"}


@pytest.mark.long
def test_an_environment_that_another_loads_from_is_named_by_doctor_and_not_removed(env):
    other = Env(env.lab, env.host)
    env.run("tool", conda_packages="fmt=10.1").succeeded(), other.run("tool", conda_packages="fmt=10.2").succeeded()
    module = env.host.home / "_C.so"
    link_to_fmt(env, env.link.resolve(), module, "-shared", "-fPIC")
    wheel = make_wheel(env.host.home / "wheels", "client", "1", {"client/_C.so": module.read_bytes()})
    other.sh(f"pip install --no-index --find-links {wheel.parent} client")
    said = env.lab.command("doctor", "verify", "-e", f"env_name={other.name}").out
    assert f"client loads {env.link.resolve()}/lib/libfmt.so.10" in said and "--no-binary=client client==1" in said
    env.command("remove", "--yes", "--force").failed(f"_C.so of {other.name} loads libfmt.so.10")
    other.sh("pip uninstall -y client")
    env.command("remove", "--yes").succeeded()


def test_every_shipped_playbook_that_installs_does_so_in_a_new_generation():
    texts = [path.read_text() for path in (ROOT / "playbooks").glob("*.yaml")]
    installing = [text for text in texts if "steps/packages.yaml" in text]
    assert len(installing) >= 7
    assert [text for text in installing if not ("switches: true" in text and "steps/switch.yaml" in text)] == []


@pytest.mark.long
def test_a_fork_or_an_edit_is_not_pruned_for_its_namesake(env):
    fork = make_wheel(env.host.home / "fork", "tool", "1", {"tool/__init__.py": "precious = 1"})
    env.sh(f"pip install --force-reinstall {fork}")
    assert "replaced tool 1, which somebody had" in str(env.run("tool==2").succeeded().task("switch")["warnings"])
    assert "somebody put tool 1 there" in env.command("prune", "--yes").succeeded().out

    write(env.link / "notes.txt", "first")
    env.run("tool==3").succeeded()
    env.sh("pip install tool==1 && echo second > new && mv new $CONDA_PREFIX/notes.txt")
    assert "Only generation 3 has tool 1, notes.txt." in env.command("rollback").succeeded().out
    env.sh("echo third > new && mv new $CONDA_PREFIX/notes.txt")
    assert "somebody put notes.txt there" in env.command("prune", "--yes").succeeded().out

    # An edit that the repair has saved holds nothing back.
    env.sh("sed -i 1d $CONDA_PREFIX/lib/python3.11/this.py")
    env.run("tool==2").succeeded()
    env.command("prune", "--yes").succeeded()
    assert env.generations() == {1: "kept", 3: "kept", 4: "current"}


@pytest.mark.long
def test_damage_stays_drift_until_it_is_mended(env):
    env.lab.run("verify", env_name=env.name).succeeded()
    env.sh("pip install extra")
    env.run("tool").succeeded()
    env.sh("chmod -x $CONDA_PREFIX/bin/tool")
    write(env.site / "extra/__init__.py", "junk")
    assert env.drift() == {"tool": "damaged", "extra": "damaged"}
    assert "extra was damaged" in str(env.run("tool").succeeded().task("switch")["warnings"])
    assert env.sh("tool") == "1" and env.drift() == {"extra": "damaged"}


@pytest.mark.long
def test_a_failed_change_leaves_the_current_generation_and_is_no_part_of_the_next(env):
    failing = """
        - preflight: {for: environment, switches: true}
        - env:
        - fail:
          when: fails
        - switch:
    """
    run = lambda packages, fails: env.run(packages, playbook=env.lab.playbook(failing), fails=fails)  # noqa: E731
    run("tool==2,extra", True).failed()
    assert env.sh("tool") == "1" and env.generations() == {1: "current", 2: "unfinished"}
    assert run("tool==1", False).succeeded().changed == []
    run("tool==3", True).failed()
    assert run("tool==3", False).succeeded().changed == ["switch"], "it takes up what it had made"
    assert env.sh("tool") == "3" and not (env.site / "extra").exists()
    assert "now generation 1" in env.command("rollback").succeeded().out
    env.command("rollback", "--to", "2").failed("no generation 2")


@pytest.mark.hosts
@pytest.mark.parametrize("meanwhile", ["made by another run", pytest.param("pruned", marks=pytest.mark.long)])
def test_a_generation_that_comes_or_goes_meanwhile_never_sends_the_change_to_the_current_one(env, meanwhile):
    make_room = WritesEnvironment.make_room

    def raced(task, context, host):
        if meanwhile == "made by another run":
            take_step(host, context.earlier(NextGeneration), "make")
            return make_room(task, context, host)
        room = make_room(task, context, host)
        write(env.link.resolve().with_name("0002.json"), '{"format": 1, "state": "removed"}')
        return room

    with mock.patch.object(WritesEnvironment, "make_room", raced):
        ran = env.run("tool==2")
    assert (env.link.resolve().with_name("0001") / "lib/python3.11/site-packages/tool-1.dist-info").exists()
    assert (ran.status, env.sh("tool")) == ((1, "1") if meanwhile == "pruned" else (0, "2"))


@contextlib.contextmanager
def before(task, method, act):
    """Somebody else acts, once, just as a run gets to that method."""
    real, pending = getattr(task, method), [act]

    def acting(*arguments):
        if pending:
            pending.pop()()
        return real(*arguments)

    with mock.patch.object(task, method, acting):
        yield
    assert not pending


@pytest.mark.long
def test_a_slow_run_neither_changes_what_its_twin_switched_to_nor_undoes_a_rollback(env):
    def twin(then):
        assert env.lab.start("environment", env_name=env.name, pip_packages="tool==2").wait() == 0
        then()

    with before(WritesEnvironment, "make_room", lambda: twin(lambda: env.command("rollback").succeeded())):
        env.run("tool==2").failed("rolled back, meanwhile")
    assert env.sh("tool") == "1"
    with before(WritesEnvironment, "make_room", lambda: twin(lambda: env.sh("pip install tool==3"))):
        env.run("tool==2").failed("switched by somebody else")
    assert env.sh("tool") == "3"


@pytest.mark.long
def test_a_run_with_nothing_to_change_notices_a_rollback(env):
    env.run("tool==2").succeeded()
    tasks = """
        - preflight: {for: environment, switches: true}
        - env:
        - command: ln -sfn {{ first }} {{ link }}
        - switch:
    """
    places = {"first": f".provision-generations/{env.name}/0001", "link": env.link}
    env.run("tool==2", playbook=env.lab.playbook(tasks), **places).failed("switched by somebody else")


@pytest.mark.long
@pytest.mark.parametrize(("edit", "packages"), [("echo '# mine' >>", "tool==2"), ("sed -i '$a # mine'", "tool,extra")])
def test_an_edit_to_a_package_during_a_run_is_named(env, edit, packages):
    with before(Switch, "wait_for_others", lambda: env.sh(f"{edit} {env.site}/tool/later.py")):
        env.run(packages).failed("tool/later.py changed in the current generation")
    assert "# mine" in (env.site / "tool/later.py").read_text()
    env.run("tool==2").succeeded(), env.run("tool==1").succeeded()
    assert "# mine" not in (env.site / "tool/later.py").read_text()


@pytest.mark.hosts
def test_drift_is_named_and_a_rerun_repairs_it(env):
    env.run("tool,extra").succeeded()
    saved = write(env.lab.folder / "facts.json", env.lab.command("facts", "--json").succeeded().out)
    env.sh("pip install tool==3 && pip uninstall -y extra")
    (env.link / "lib/python3.11/this.py").unlink()
    assert env.drift() == {"tool": "changed", "extra": "removed", "python (conda)": "damaged"}
    against = env.lab.command("facts", "--against", saved).failed()
    assert f"env {env.name}: extra" in against.out and f"env {env.name}: tool" in against.out
    env.lab.run("verify", env_name=env.name).failed("extra was removed", "this.py")
    assert env.run("tool").succeeded().changed == ["repair", "switch"]
    assert env.drift() == {} and env.sh("tool && python -c 'import extra, this' | wc -l").split() == ["1", "21"]

    # In place, and at the same size, so that uv's cache is spoilt too.
    (env.site / "tool/later.py").write_text("version = '9'\n")
    (env.site / "extra/__init__.py").touch()
    assert env.drift() == {"tool": "damaged"}
    assert "is kept in" in env.run("tool").succeeded().task("repair")["warnings"][0]
    assert (env.site / "tool/later.py").read_text() == "version = '1'\n"

    env.sh("pip install picky")
    assert env.run("tool").succeeded().changed == [], "picky needs the tool that it brought"
    assert env.drift() == {}
    env.sh("pip uninstall -y extra")
    env.command("diff", "--accept").succeeded()
    assert env.run("tool").succeeded().changed == []


@pytest.mark.hosts
@pytest.mark.long
def test_hosts_switch_together_or_not_at_all(env, lab):
    lab.variables |= env.lab.variables
    for name in ("one", "two"):
        lab.host(name, {key: value for key, value in env.host.environment.items() if key != "PATH"})
    other = f"{env.name}-b"
    inventory = write(lab.folder / "hosts.ini", f"one env_name={env.name}\ntwo env_name={other}\n")
    tasks = """
        - preflight: {for: environment, switches: true}
        - env:
        - fail:
          when: inventory_hostname == failing
        - switch:
    """
    run = lambda **more: lab.run(lab.playbook(tasks), "-i", inventory, "-f", "1", pip_packages="tool==2", **more)  # noqa: E731
    run(failing="two", switch_together=True).failed("not switched, since two did not get as far")
    assert env.sh("tool") == "1"
    run(failing="nobody", switch_together=True).succeeded()
    assert env.sh(f"tool && {env.link}-b/bin/tool") == "2\n2"

    # Now both have the one environment, as on NFS.
    both = ("-i", "one,two,", "-e", f"env_name={env.name}")
    lab.run("environment", *both, pip_packages="tool==3").succeeded()
    lab.command("env", "rollback", *both).succeeded()
    assert env.sh("tool") == "2"
    lab.command("env", "prune", env.name, "--yes", *both).succeeded()
    assert env.generations() == {2: "current"}


@pytest.mark.long
def test_pruning_frees_what_nothing_has_and_leaves_what_is_not_ours(env):
    lab, home = env.lab, env.host.home
    work = write(home / ".cache/provision/build/work/0123456789abcdef/source/a.o", "object")
    checkout = write(home / ".cache/provision/build/apex-01234567/edited.py", "mine")
    theirs = write(home / "miniconda3/envs/theirs/conda-meta/history", "")
    env.run("tool==3").succeeded()
    lab.command("env", "remove", "theirs", "--yes", "--force").failed("no record of having made it")
    lab.command("env", "remove", "base", "--yes").failed("not an environment that we remove")
    lab.command("env", "diff", "theirs").failed("no record of what was put")
    assert "That would free" in lab.command("env", "prune", "--check").succeeded().out and work.exists()
    unused = write(home / ".cache/uv/archive-v0/unused/file.py", "x" * 9000)
    # The tests' own cache of conda's packages is for all of their hosts.
    with mock.patch("provisioner.environments.pruning.conda_caches", return_value=[]):
        lab.command("env", "prune", "--yes").succeeded()
    assert [path.exists() for path in (work, unused, checkout, theirs)] == [False, False, True, True]
    assert env.generations() == {2: "current"} and env.drift() == {}
    env.run("tool==1").succeeded()
    assert env.sh("tool") == "1"

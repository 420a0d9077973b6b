"""A sandbox host dressed as a Mac: its uname and tools, and no /proc, /sys, systemd or os-release."""

import json
import subprocess

import pytest
from support.lab import TOOLS, wait_until, write
from support.sandbox import NEEDS_SANDBOX, as_root, sandbox

pytestmark = NEEDS_SANDBOX
UNAME = """
    #include <string.h>
    #include <sys/utsname.h>
    int uname(struct utsname *name) {
        strcpy(name->sysname, "Darwin"); strcpy(name->nodename, "studio.example");
        strcpy(name->release, "23.5.0"); strcpy(name->version, ""); strcpy(name->machine, "arm64");
        return 0;
    }
    size_t confstr(int name, char *text, size_t size) { return 0; }
"""
# Only what this Python starts sees the Mac, since sshd and systemd need their Linux.
PYTHON = """
    #!/bin/sh
    exec sudo unshare --mount sh -ec '
      mount --rbind /proc /mnt
      for place in /proc /sys /run/systemd; do mount -t tmpfs none $place; done
      exec setpriv --reuid $0 --regid $0 --init-groups --reset-env env LD_PRELOAD=/opt/mac/uname.so python3 "$@"
    ' "$(id -un)" "$@"
"""
TOOLS_OF_A_MAC = {
    "/usr/bin/sw_vers": '[ "$*" = -productVersion ] && echo 14.5',
    "/usr/sbin/sysctl": '[ "$*" = "-n hw.memsize" ] && echo 17179869184',
    "/usr/bin/ps": '[ "$*" = "-Ao pid=" ] && ls /mnt | grep "^[0-9]" | xargs printf "%5s\\n"',
}


@pytest.fixture(scope="module")
def mac(tmp_path_factory):
    with sandbox(tmp_path_factory.mktemp("mac")) as (lab, host):
        source = write(lab.folder / "uname.c", UNAME)
        library = write(lab.folder / "mac/python", PYTHON).with_name("uname.so")
        subprocess.run([TOOLS / "gcc", "-shared", "-fPIC", source, "-o", library], check=True)
        tasks = """
            - copy: {src: mac, dest: /opt/, mode: "755"}
            - copy: {content: "#!/bin/sh\\n{{ item.value }}\\n", dest: "{{ item.key }}", mode: "755"}
              loop: "{{ tools | dict2items }}"
            - shell: mkdir /Users; useradd -m -d /Users/other -u 502 other; rm /etc/os-release /etc/debian_version
        """
        as_root(lab, tasks, tools=TOOLS_OF_A_MAC).succeeded()
        lab.variables["ansible_python_interpreter"] = "/opt/mac/python"
        yield lab, host


def test_its_facts(mac):
    lab, _ = mac
    ran = lab.run(lab.playbook("- debug: {var: ansible_facts}", gather_facts=True)).succeeded()
    wanted = {"distribution": "MacOSX", "distribution_version": "14.5", "os_family": "Darwin", "machine": "arm64"}
    wanted |= {"service_mgr": "launchd", "memtotal_mb": 16384, "hostname": "studio"}
    facts = ran.task("debug")["result"]["ansible_facts"]
    assert {name: facts[name] for name in wanted} == wanted


def test_files_are_made_and_removed_without_proc(mac):
    lab, host = mac
    tasks = """
        - file: {path: ~/work/deep, state: directory}
        - lineinfile: {path: ~/work/deep/notes, line: one, create: true}
    """
    assert lab.tasks(tasks).succeeded().changed == ["file", "lineinfile"]
    assert lab.tasks(tasks).succeeded().changed == []
    lab.tasks("- file: {path: ~/work/deep, state: absent}").succeeded()
    assert lab.ssh(host, "find work") == "work"


def test_a_job_is_cancelled_whole_without_proc(mac):
    lab, host = mac
    # Its child has a process group of its own, as ninja's compilers have.
    run = lab.start(lab.playbook("""- {shell: 'bash -mc "sleep 600 & wait"', detach: true}"""))
    is_running = lambda: lab.ssh(host, "pgrep -x sleep -r S || true")  # noqa: E731
    wait_until(is_running)
    lab.command("cancel", "--all", "-e", json.dumps(lab.variables, default=str)).succeeded()
    assert "it was cancelled" in run.communicate()[0]
    assert not is_running()


def test_an_installer_is_looked_for_under_the_macs_name(mac):
    lab, _ = mac
    lab.tasks("- conda:", "--check", conda_source="miniconda").failed("MacOSX-arm64", "conda_source=miniforge")
    assert lab.tasks("- conda:", "--check", conda_source="miniforge").succeeded().changed == ["conda"]


def test_a_home_under_users_is_not_removed_though_its_id_is_low(mac):
    lab, host = mac
    lab.ssh(host, "sudo chown -R tester /Users")  # `become` would start a Python that does not see the Mac
    lab.tasks("- file: {path: /Users/other, state: absent}").failed("holds a home")
    assert lab.ssh(host, "ls /Users") == "other"

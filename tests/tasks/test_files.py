import hashlib
import os
import shutil
import struct
import tarfile
import zipfile

import pytest
from support.contract import assert_contract
from support.lab import snapshot, write

STATES = [
    "file: {path: ~/a/b, state: directory, mode: 0755}",
    "file: {path: ~/old.txt, mode: go-r}",
    "file: {path: ~/old.txt, state: absent}",
    "file: {path: ~/link, src: old.txt, state: link}",
    "copy: {src: tree, dest: ~/, mode: 0600}",
    "template: {src: tree/t.j2, dest: ~/old.txt}",
    "lineinfile: {path: ~/old.txt, line: new}",
    "blockinfile: {path: ~/old.txt, block: new}",
    "replace: {path: ~/old.txt, regexp: old, replace: new}",
    "get_url: {url: '{{ url }}/page', dest: ~/page, mode: 0600}",
    "unarchive: {src: tree.tgz, dest: ~/, mode: go-rwx}",
    "fetch: {src: ~/old.txt, dest: '{{ home }}/fetched'}",
]


@pytest.mark.parametrize("task", STATES)
def test_the_contract(lab, host, web, task):
    write(web[0] / "page", "page")
    write(lab.folder / "tree/t.j2", "{{ inventory_hostname }}")
    with tarfile.open(lab.folder / "tree.tgz", "w:gz") as tar:
        tar.add(lab.folder / "tree", "tree")

    def reset():
        shutil.rmtree(host.home)
        write(host.home / "old.txt", "old\n")

    assert_contract(lambda *flags: lab.tasks(f"- {task}", *flags, url=web[1], home=host.home), host.home, reset)


def test_an_edit_keeps_links_mode_and_acl(lab, host):
    plain, linked = write(host.home / "plain", "a\n", 0o640), write(host.home / "linked", "a\n")
    os.link(linked, host.home / "twin")
    (host.home / "soft").symlink_to("plain")
    # The owner, a named user who is the owner, the group, the mask and the others.
    entries = [(1, 6, -1), (2, 4, os.getuid()), (4, 0, -1), (0x10, 4, -1), (0x20, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    os.setxattr(plain, "system.posix_acl_access", acl)
    lab.tasks("- {lineinfile: {path: '~/{{ item }}', line: b}, loop: [soft, linked]}").succeeded()
    assert (host.home / "soft").is_symlink()
    assert plain.read_text() == (host.home / "twin").read_text() == "a\nb\n"
    assert (plain.stat().st_mode & 0o777, os.getxattr(plain, "system.posix_acl_access")) == (0o640, acl)


def test_bytes_that_are_not_text_survive_an_edit(lab, host):
    (host.home / "f").write_bytes(b"\xff\x0c\r\nkey=1\n")
    lab.tasks("- lineinfile: {path: ~/f, regexp: ^key, line: key=2}", "--diff").succeeded()
    assert (host.home / "f").read_bytes() == b"\xff\x0c\r\nkey=2\n"


@pytest.mark.parametrize("path", ["", "~", "~/", "~/sub/..", "~/../home", "~/.."])
def test_an_empty_path_or_a_home_is_never_removed(lab, host, path):
    write(host.home / "sub/precious", "mine")
    before = snapshot(host.home)
    assert lab.tasks("- file: {path: '{{ path }}', state: absent}", path=path).status == (1 if path else 2)
    assert snapshot(host.home) == before


def test_the_root_counts_as_precious():
    from provisioner.agent.changes import is_protected

    assert all(map(is_protected, ["/", "//", "/usr/..", "/home", "/root"]))
    assert not is_protected("/tmp/anything")


def test_an_archive_that_climbs_out_is_refused(lab, host):
    with zipfile.ZipFile(lab.folder / "bad.zip", "w") as archive:
        archive.writestr("../outside", "x")
    lab.tasks("- unarchive: {src: bad.zip, dest: ~/}").failed("would land outside")


@pytest.mark.parametrize("source", ["content: x", "src: ~/source, remote_src: true"])
def test_copy_checks_a_checksum(lab, host, source):
    write(host.home / "source", "x")
    task = f"- copy: {{{source}, dest: ~/f, checksum: '{{{{ sum }}}}'}}"
    lab.tasks(task, sum="0" * 40).failed("SHA-1")
    assert not (host.home / "f").exists()
    assert lab.tasks(task, sum=hashlib.sha1(b"x").hexdigest()).succeeded().changed


def test_fetch_stays_inside_its_folder(lab, host):
    file = write(host.home / "f", "data")
    lab.tasks(f"- fetch: {{src: '/../..{file}', dest: got}}").succeeded()
    assert (lab.folder / f"got/one{file}").read_text() == "data"

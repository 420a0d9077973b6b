"""The controller's download, from channels of our own."""

import hashlib
import json
import tarfile

import pytest
from support.lab import closed_url, write

from provisioner.environments.micromamba import cached_micromamba
from provisioner.errors import TaskError

PROGRAM = bytes(range(256)) * 1000


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def publish(channel, *versions):
    write(channel / "noarch/repodata.json", "{}")
    index, packages = write(channel / "linux-64/repodata.json", ""), {}
    for version in versions:
        program, archive = channel / "program", index.with_name(f"micromamba-{version}-0.tar.bz2")
        program.write_bytes(PROGRAM + version.encode())
        with tarfile.open(archive, "w:bz2") as tar:
            tar.add(program, "bin/micromamba")
        packages[archive.name] = {"name": "micromamba", "version": version, "build": "0", "build_number": 0}
        packages[archive.name] |= {"subdir": "linux-64", "sha256": hashlib.sha256(archive.read_bytes()).hexdigest()}
    index.write_text(json.dumps({"packages": packages}))


@pytest.mark.parametrize("is_local", [True, False], ids=["file", "http"])
def test_the_newest_release_arrives_whole(web, is_local):
    folder, url, _ = web
    publish(folder / "ours", "2.9.0", "2.10.0", "3.0.dev1")
    channel = f"{folder.as_uri() if is_local else url}/ours"
    assert cached_micromamba([channel], "linux-64").read_bytes() == PROGRAM + b"2.10.0"


def test_a_package_that_differs_from_its_checksum_is_refused(web):
    publish(web[0] / "ours", "1.0", "2.0")
    (web[0] / "ours/linux-64/micromamba-1.0-0.tar.bz2").replace(web[0] / "ours/linux-64/micromamba-2.0-0.tar.bz2")
    with pytest.raises(TaskError, match="checksum"):
        cached_micromamba([f"{web[1]}/ours"], "linux-64")


def test_a_channel_without_it_is_named(web):
    publish(web[0] / "ours")
    with pytest.raises(TaskError, match=f"from {web[1]}/ours: there is none for linux-64\n"):
        cached_micromamba([f"{web[1]}/ours"], "linux-64")


def test_a_failure_leaves_nothing_that_passes_for_the_program(tmp_path):
    with pytest.raises(TaskError, match="can't get micromamba") as failure:
        cached_micromamba([closed_url("ours")], "linux-64")
    assert "Traceback" not in failure.value.message
    assert not list(tmp_path.glob("cache/provision/micromamba/*"))


def test_a_cache_that_cannot_be_written_is_named(web, tmp_path):
    publish(web[0] / "ours", "1.0")
    write(tmp_path / "cache", "a file")
    with pytest.raises(TaskError, match=f"can't keep micromamba.*{tmp_path}/cache") as failure:
        cached_micromamba([f"{web[1]}/ours"], "linux-64")
    assert "XDG_CACHE_HOME" in failure.value.fix

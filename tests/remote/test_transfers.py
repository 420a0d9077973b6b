import hashlib
import random
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import pytest
from support.lab import wait_until

from provisioner.digests import file_digest
from provisioner.remote.host import Host
from provisioner.transport.connection import Connection
from provisioner.transport.local import LocalLink
from provisioner.transport.target import Target

LARGE = random.Random(0).randbytes((9 << 20) + 1)
COPY = "- copy: {src: large, dest: ~/large}"
WAYS = {
    "direct": ("", []),
    "new keys on the way": ("", ["RekeyLimit 300K"]),
    "a cipher with a MAC": ("Ciphers aes128-ctr", []),
    "through a bastion": ("ProxyJump bastion", ["RekeyLimit 700K"]),
    "by the system's ssh": ("SetEnv A=b", []),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_large_file_goes_there_and_back(lab, way):
    setting, options = WAYS[way]
    hosts = [lab.host(name, options=options) for name in ("one", "two", "bastion")][:2]
    lab.config.write_text(f"Host one two\n {setting}\n{lab.config.read_text()}")
    (lab.folder / "large").write_bytes(LARGE)
    lab.tasks(f"{COPY}\n- fetch: {{src: ~/large, dest: back}}", "-i", "one,two").succeeded()
    for host in hosts:
        assert (lab.folder / f"back/{host.name}{host.home}/large").read_bytes() == LARGE


@pytest.mark.parametrize("there", [LARGE, LARGE[:-1], LARGE[:-1] + b"!"], ids=["same", "shorter", "last byte"])
def test_a_large_file_is_sent_only_if_it_differs(lab, host, there):
    (lab.folder / "large").write_bytes(LARGE)
    (host.home / "large").write_bytes(there)
    checked = f"- assert: {{that: copied.checksum == '{hashlib.sha1(LARGE).hexdigest()}'}}"
    assert bool(lab.tasks(f"{COPY}\n  register: copied\n{checked}").succeeded().changed) == (there != LARGE)
    assert (host.home / "large").read_bytes() == LARGE


def test_packets_share_their_writes(lab, host):
    (lab.folder / "large").write_bytes(LARGE)
    sizes, send = [], socket.socket.send
    with mock.patch.object(socket.socket, "send", lambda self, data: sizes.append(len(data)) or send(self, data)):
        lab.tasks(COPY).succeeded()
    assert max(sizes) > 1 << 18


def test_a_transfer_that_is_cut_leaves_nothing_behind(tmp_path):
    connection = Connection(Target("here", local=True), lambda target: LocalLink())
    Host(connection.session()).stage(str(tmp_path / "half"), b"the first part")
    assert len(list(tmp_path.iterdir())) == 1
    connection.close()
    wait_until(lambda: not any(tmp_path.iterdir()), seconds=20)


def test_a_file_is_hashed_once_for_all_who_ask_and_again_when_it_changes(tmp_path):
    (path := tmp_path / "large").write_bytes(LARGE)
    with mock.patch.object(Path, "open", autospec=True, side_effect=Path.open) as opened, ThreadPoolExecutor(8) as pool:
        assert set(pool.map(file_digest, [path] * 8)) == {hashlib.sha256(LARGE).hexdigest()}
    assert opened.call_count == 1
    path.write_bytes(b"other")
    assert file_digest(path) == hashlib.sha256(b"other").hexdigest()

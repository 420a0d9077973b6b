"""The default Vagrant box, made from a stand-in for Ubuntu's site. qemu-img is a stand-in too, which only copies."""

import hashlib
import http.server
import io
import json
import os
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pycdlib
import pytest
import yaml
from support.lab import closed_url, provision, write

IMAGE = "ubuntu-24.04-server-cloudimg-amd64"


def publish(folder):
    names = [f"{IMAGE}.img.manifest", f"{IMAGE}.img", f"{IMAGE}.ova"]
    lines = [f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()} *{name}\n" for name in names]
    write(folder / "SHA256SUMS", "".join(lines))


@pytest.fixture
def site(web, tmp_path, monkeypatch):
    folder, url, _ = web
    write(folder / f"{IMAGE}.img", "a disk")
    write(folder / f"{IMAGE}.img.manifest", "its packages")
    with tarfile.open(folder / f"{IMAGE}.ova", "w") as appliance:
        for ending in ("ovf", "mf", "vmdk"):
            appliance.add(write(tmp_path / "member", f"the {ending}"), f"ubuntu-noble-24.04-cloudimg.{ending}")
    publish(folder)
    write(tmp_path / "bin/qemu-img", '#!/bin/sh\nshift 5; cp "$@"\n', 0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PROVISION_IMAGE_SITE", url)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    return folder


def made(provider):
    with tarfile.open(provision("box", provider).succeeded().out.strip()) as box:
        return {member.name: box.extractfile(member).read() for member in box}


def assert_makes_the_account(seed):
    disc, text = pycdlib.PyCdlib(), io.BytesIO()
    disc.open_fp(io.BytesIO(seed))
    disc.get_file_from_iso_fp(text, rr_path="/user-data")
    assert disc.pvd.volume_identifier.strip() == b"cidata" and disc.get_record(rr_path="/meta-data")
    assert text.getvalue().startswith(b"#cloud-config\n")
    (user,) = yaml.safe_load(text.getvalue())["users"]
    assert user["name"] == "vagrant" and user["ssh_authorized_keys"][0].endswith("vagrant insecure public key")


def assert_nothing_is_kept(tmp_path):
    assert [path for path in (tmp_path / "cache").rglob("*") if path.is_file() and path.stat().st_size] == []


def test_the_box_for_libvirt_has_the_image_and_a_seed_as_its_disks(site):
    box = made("libvirt")
    metadata = json.loads(box["metadata.json"])
    image, seed = (box[disk["path"]] for disk in metadata["disks"])
    assert (metadata["provider"], image) == ("libvirt", b"a disk")
    assert_makes_the_account(seed)


def test_the_box_for_virtualbox_has_the_appliance_and_a_seed(site):
    box = made("virtualbox")
    assert json.loads(box["metadata.json"]) == {"provider": "virtualbox"}
    assert (box["box.ovf"], box["ubuntu-noble-24.04-cloudimg.vmdk"]) == (b"the ovf", b"the vmdk")
    assert b"seed.iso" in box["Vagrantfile"]
    assert_makes_the_account(box["seed.iso"])


def test_the_image_is_downloaded_once_however_many_ask(site, web):
    from provisioner.api.commands.box import box

    with ThreadPoolExecutor() as pool:
        (path,) = set(pool.map(lambda _: box("libvirt", site=web[1]), range(3)))
    assert Path(provision("box", "libvirt").succeeded().out.strip()) == path
    assert web[2] == ["/SHA256SUMS", f"/{IMAGE}.img"]


def test_an_image_with_another_checksum_is_refused(site, tmp_path):
    write(site / f"{IMAGE}.img", "another disk")
    provision("box", "libvirt").failed(hashlib.sha256(b"another disk").hexdigest(), "SHA256SUMS gives", status=2)
    assert_nothing_is_kept(tmp_path)
    publish(site)
    assert made("libvirt")["box.img"] == b"another disk"


def test_an_image_with_no_checksum_is_not_downloaded(site, web):
    write(site / "SHA256SUMS", f"{'0' * 64} *{IMAGE}.img.manifest\n")
    provision("box", "libvirt").failed(f"has no checksum for {IMAGE}.img", status=2)
    assert web[2] == ["/SHA256SUMS"]


def test_a_cut_download_is_refused(site, tmp_path):
    class Cutting(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            content = (site / self.path[1:]).read_bytes()
            self.wfile.write(f"HTTP/1.0 200 OK\r\nContent-Length: {len(content)}\r\n\r\n".encode())
            self.wfile.write(content[:2] if self.path.endswith(".img") else content)

    with http.server.HTTPServer(("127.0.0.1", 0), Cutting) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        refused = provision("box", "libvirt", "--site", f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
    refused.failed("was cut, after 2 of 6 bytes", status=2)
    assert_nothing_is_kept(tmp_path)


def test_what_no_box_can_be_made_from(site, tmp_path, monkeypatch):
    provision("box", "libvirt", "--site", closed_url()).failed("can't download", "PROVISION_IMAGE_SITE", status=2)
    provision("box", "libvirt", "--site", "mirror").failed("can't download mirror/SHA256SUMS", status=2)
    provision("box", "hyperv").failed("no cloud image for hyperv", "PROVISION_BOX_URL", status=2)
    write(site / f"{IMAGE}.ova", "no archive")
    publish(site)
    provision("box", "virtualbox").failed("can't make the box", status=2)
    monkeypatch.setenv("PATH", str(site))
    provision("box", "libvirt").failed("needs qemu-img", status=2)
    assert_nothing_is_kept(tmp_path)

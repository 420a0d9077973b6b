import contextlib
import os
import random
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, settings
from support.full_disk import FullDisk
from support.lab import CACHE, WORKER, Lab
from support.power_cut import PowerCut
from support.room import roomy_hosts
from support.sandbox import NEEDS_SANDBOX
from support.stand_ins import serve

from provisioner.rehearsal import sshd

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A port is chosen some time before it is listened on, or is meant to stay closed. So no two workers share one.
WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
OWN_PORTS = [port for port in sshd.ports_left if port % WORKERS == int(WORKER.removeprefix("gw")) % WORKERS]
sshd.ports_left[:] = OWN_PORTS


@pytest.fixture(autouse=True)
def own_ports():
    """Each test may draw on all of its worker's ports."""
    sshd.ports_left[:] = random.sample(OWN_PORTS, len(OWN_PORTS))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share their fixtures, so they share a worker. Sandboxes run one at a time: a test counts them."""
    for item in items:
        has_sandbox = getattr(item.module, "pytestmark", None) is NEEDS_SANDBOX
        item.add_marker(pytest.mark.xdist_group("sandboxes" if has_sandbox else item.module.__name__))


@pytest.fixture(autouse=True, scope="session")
def own_settings(tmp_path_factory):
    """None of the developer's own Ansible settings, cache, umask or lack of room."""
    config = tmp_path_factory.mktemp("settings") / "ansible.cfg"
    config.touch()
    os.environ.update(ANSIBLE_CONFIG=str(config), XDG_CACHE_HOME=str(CACHE / "controller"))
    os.environ["XDG_CONFIG_HOME"] = str(config.parent)
    os.umask(0o022)
    # No test may ask the developer anything.
    os.environ.pop("SSH_ASKPASS", None)
    # In this process it is a plain install, so that no task of Ansible's can stand in for one of ours.
    with (
        mock.patch("provisioner.cli.asking.has_terminal", lambda: False),
        mock.patch("provisioner.borrowed.is_installed", lambda: False),
        roomy_hosts(),
    ):
        yield


@pytest.fixture
def lab(tmp_path):
    with contextlib.ExitStack() as running:
        yield Lab(tmp_path, running)


@pytest.fixture
def host(lab):
    return lab.host()


@pytest.fixture
def disk(lab):
    return FullDisk(lab.folder / "disk")


@pytest.fixture
def power(lab):
    return PowerCut(lab.folder / "power")


@pytest.fixture
def web(tmp_path):
    """A folder, its URL, and the paths that were asked for."""
    (tmp_path / "web").mkdir()
    with serve(tmp_path / "web") as (url, asked):
        yield tmp_path / "web", url, asked

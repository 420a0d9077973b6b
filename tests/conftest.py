import contextlib
import os
import random
from collections import Counter
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, settings
from support.full_disk import FullDisk
from support.lab import CACHE, WORKER, Lab
from support.power_cut import PowerCut
from support.room import roomy_hosts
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
SLOWEST = [f"hosts.test_{name}" for name in ("real_stack", "manual", "chaos", "shared_server", "system_tasks")]


@pytest.fixture(autouse=True)
def own_ports():
    """Each test may draw on all of its worker's ports."""
    sshd.ports_left[:] = random.sample(OWN_PORTS, len(OWN_PORTS))


def group_of(item):
    """A file's tests share their fixtures, so they share a worker."""
    # test_rehearse looks for what rehearsals leave behind, so the manual's must not run meanwhile.
    name = f"{item.path.parent.name}.{item.path.stem}"
    return "hosts.test_manual" if name == "hosts.test_rehearse" else name


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The longest groups go first, or one worker would be left alone with one of them at the end."""
    sizes = Counter(map(group_of, items))
    items.sort(key=lambda item: (group_of(item) not in SLOWEST, -sizes[group_of(item)], group_of(item)))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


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

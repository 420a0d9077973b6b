"""Two promises, proved against each release's real code: what it stored still works, and so does what it offered."""

import pytest
from support.releases import RELEASES, ReleasedLab, released


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    return released(request.param)


@pytest.fixture
def old(lab, release):
    """`lab`, run by the release."""
    return ReleasedLab(lab, release)


@pytest.fixture(scope="session")
def init_folder(release, tmp_path_factory):
    """What the release's `init` made."""
    folder = tmp_path_factory.mktemp("init")
    release.provision("init", folder).succeeded()
    return folder

"""uv reads neither pip.conf nor pip's variables, and a host's settings must count all the same."""

import pytest
from support.lab import closed_url, write
from support.stand_ins import make_wheel

from provisioner.environments.pip_settings import PipSettings, parse_settings
from provisioner.remote.account import Account
from provisioner.remote.network import Network
from provisioner.stack.wanted import Indexes


@pytest.fixture
def configured(lab, site):
    """A host whose only pip.conf has these lines."""

    def host(*lines):
        config = write(lab.folder / "pip.conf", "\n".join(["[global]", *lines]))
        return site.host(PIP_CONFIG_FILE=str(config), PIP_INDEX_URL=None, XDG_CONFIG_DIRS=str(lab.folder))

    return host


def test_the_best_version_of_all_indexes_is_taken_and_one_that_is_down_is_left_out(site, configured):
    make_wheel(site.folder / "extra", "base", "1.5")
    make_wheel(site.folder / "extra", "private", "1.0")
    configured(f"index-url = {site.url}/pypi", f"extra_index_url = {site.url}/extra", f"  {closed_url('gone')}")
    ran = site.run(pip_packages="base,private").succeeded()
    assert site.installed() == ["base-2.0", "private-1.0"]
    assert "/gone was left out" in ran.task("solve")["warnings"][0]


def test_a_folder_of_wheels_with_no_index_and_a_constraint(lab, site, configured):
    limits = write(lab.folder / "limits.txt", "base<2\n")
    links = f"{site.index}/base {site.index}/tool {lab.folder}/absent"
    configured("no-index = true", f"find-links = {links}", "[install]", f"constraint = {limits}")
    site.run(pip_packages="tool").succeeded()
    assert site.installed() == ["base-1.0", "tool-1.0"] and site.asked == []


def test_a_variable_outweighs_a_file_and_a_later_file_an_earlier_one():
    files = {"a": "[install]\ntimeout = 1\n[global]\nretries = 1\npre = yes", "b": "[global]\ntimeout = 2\nretries = 2"}
    assert parse_settings(files, {"PIP_PRE": "no"}) == {"timeout": "1", "retries": "2", "pre": "no"}


def test_a_hosts_certificates_and_proxy_count_unless_the_playbook_has_its_own():
    values = {"cert": "/lab/ca.pem", "client-cert": "/lab/me.pem", "proxy": "http://proxy.example:3128"}
    account = Account("u", 1, 1, "/home/u", {"UV_INDEX_URL": "x"}, 0o22, "Linux", "n", "6", "x86_64", "2.36", 1, "", "")
    settings = PipSettings.of(values, Indexes())
    own = settings.uv_environment(account, Network(system_bundle="/etc/ssl/all.pem"))
    assert (own["SSL_CERT_FILE"], own["SSL_CLIENT_CERT"], own["HTTPS_PROXY"]) == tuple(values.values())
    assert own["UV_INDEX_URL"] is None
    given = settings.uv_environment(account, Network("http://other.example", ca_bundle="/given.pem"))
    assert (given["SSL_CERT_FILE"], given["HTTPS_PROXY"]) == ("/given.pem", "http://other.example")

"""Failures that real tools give to an ordinary account. `diagnose` names each, and following its fix ends it."""

import shutil
import ssl

import pytest
from support.advice import cases_for, follow
from support.advice_shell import Shell
from support.advice_tools import REAL_TOOLS, UV_CACHE
from support.lab import closed_url, write
from support.proxy import signing_proxy
from support.stand_ins import apex_files, commit, git, make_toolkit, serve
from support.tiny_torch import PART, source_files

pytestmark = pytest.mark.hosts


@pytest.fixture(scope="module")
def conda(tmp_path_factory):
    """The cases share it, and so the toolkits and compilers that provision installs."""
    folder = tmp_path_factory.mktemp("advice")
    yield folder / "conda"
    shutil.rmtree(folder)


def apex_with_history(folder):
    """Only its tags have apex.amp, and run on Python 3.9. Only the oldest runs on torch 2.1."""
    commit(folder, apex_files("B", amp=True))
    git(folder, "tag", "24.04.01")
    commit(folder, {"apex/__init__.py": "import torch\ntorch.library.custom_op\n"})
    git(folder, "tag", "25.04")
    git(folder, "rm", "-r", "apex/amp")
    commit(folder, apex_files("C") | {"apex/__init__.py": "import torch\ntorch.library.custom_op\nint | None\n"})
    return folder


def tiny_torch(folder):
    for name, text in (
        source_files("2.8.0") | {f"third_party/part/{name}": text for name, text in PART.items()}
    ).items():
        write(folder / name, text)
    return folder


@pytest.mark.parametrize("case", cases_for("plain"))
def test_the_fix_ends_the_failure(lab, conda, case):
    authorities = ssl.get_default_verify_paths().cafile
    trust = dict.fromkeys(["SSL_CERT_FILE", "CONDA_SSL_VERIFY", "PIP_CERT"], authorities) if authorities else {}
    login = {
        "UV_CACHE_DIR": str(UV_CACHE),
        "PIP_CACHE_DIR": f"{lab.folder}/pip",
        "PIP_CONFIG_FILE": "/dev/null",
    } | trust
    host = lab.host(environment=login)
    lab.variables |= {"conda_source": "channel", "conda_prefix": conda, "ccache": False, "torchvision": False}
    lab.variables |= {"extension_repo": host.home / "labops", "apex_repo": f"file://{lab.folder}/apex"}
    lab.variables |= {"arch_list": "8.0"}
    web, _ = lab.running.enter_context(serve(host.home / "web"))
    proxy, authority = lab.running.enter_context(signing_proxy(lab.folder, web))
    apex = apex_with_history(lab.folder / "apex")
    slow, _ = lab.running.enter_context(serve(host.home / "web", delay=2))
    tools = REAL_TOOLS | {
        "APEX": lambda: apex,
        "AUTHORITY": lambda: authority,
        "BARE_KIT124": lambda: make_toolkit(lab.folder / "cuda", "12.4"),
        "CLOSED": closed_url,
        "OTHER_HOST": lambda: lab.host("other", login).name,
        "OUR_CONDA": lambda: conda,
        "PROXY": lambda: proxy,
        "SLOW_WEB": lambda: slow,
        "TINY_TORCH": lambda: tiny_torch(lab.folder / "pytorch"),
        "WEB": lambda: web,
    }
    lab.running.callback(shutil.rmtree, host.home)
    follow(case, Shell(lab, host, tools).run)

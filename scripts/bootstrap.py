"""Makes .venv, with nothing but a Python and no root. `bootstrap.py dev` adds what the tests need."""

import asyncio
import importlib.util
import os
import platform
import ssl
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
# The throwaway hosts need an sshd, and a new machine may have neither that, ssh nor git.
TOOLS = ["openssh", "git"]
# The tests compile small modules, so they need a compiler and a Python that has its headers.
DEV_TOOLS = ["python=3.12", "gxx=12", f"sysroot_linux-{platform.machine().removeprefix('x86_')}=2.17"]


def debian_pip(folder: Path) -> Path:
    """Debian and Ubuntu leave pip out of their Python. Its package can be fetched and unpacked without root."""
    (folder / "lists" / "partial").mkdir(parents=True)
    apt = [
        "apt-get",
        "-qq",
        f"-oDir::State::Lists={folder}/lists",
        f"-oDir::Cache={folder}",
        "-oAPT::Sandbox::User=root",
    ]
    for command in (["update"], ["download", "python3-pip-whl"]):
        subprocess.run([*apt, *command], cwd=folder, check=True)
    subprocess.run(["dpkg", "-x", next(folder.glob("*.deb")), folder], check=True)
    return next(folder.glob("usr/share/python-wheels/pip-*.whl")) / "pip"


def make_venv() -> None:
    has_pip = importlib.util.find_spec("ensurepip") is not None
    venv.create(VENV, symlinks=True, with_pip=has_pip)
    if not has_pip:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([PYTHON, debian_pip(Path(folder)), "install", "--quiet", "pip"], check=True)


async def install_tools(specs: list[str]) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    cache = VENV / "cache"
    records = await solve(["conda-forge"], specs, Gateway(cache / "repodata"), virtual_packages=VirtualPackage.detect())
    await install(records, VENV / "tools", cache / "packages", show_progress=False)


def main() -> None:
    dev = "dev" in sys.argv[1:] or (VENV / "installed-dev").exists()
    if "tools" in sys.argv[1:]:  # this step runs in .venv, where rattler is
        asyncio.run(install_tools(TOOLS + DEV_TOOLS if dev else TOOLS))
        # rattler's thread may not have left Python yet, and crashes an interpreter that is being taken apart:
        # https://github.com/PyO3/pyo3-async-runtimes/issues/40
        os._exit(0)
    if sys.version_info < (3, 10):  # noqa: UP036 (this runs under whatever Python the machine has)
        sys.exit("provision needs Python 3.10 or later. Name one with: make PYTHON=python3.12")
    os.environ.update(PIP_NO_CACHE_DIR="1", PIP_DISABLE_PIP_VERSION_CHECK="1")
    if authorities := ssl.get_default_verify_paths().cafile:
        os.environ.setdefault("PIP_CERT", authorities)
    if not (VENV / "bin" / "pip").exists():
        make_venv()
    project = f"{ROOT}[dev]" if dev else str(ROOT)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", project], check=True)
    subprocess.run([PYTHON, __file__, "tools", *sys.argv[1:]], check=True)


if __name__ == "__main__":
    main()

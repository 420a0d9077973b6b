"""micromamba, a single program that can install conda itself. The controller takes it from the channel."""

import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from provisioner.errors import TaskError
from provisioner.remote.account import Account
from provisioner.remote.host import Host
from provisioner.remote.reads import Stat
from provisioner.store import controller_cache, private_folder, short_hash, write_atomically

downloading = threading.Lock()


def conda_platform(account: Account) -> str:
    machine = "64" if account.machine == "x86_64" else account.machine
    return f"{'osx' if account.system == 'Darwin' else account.system.lower()}-{machine}"


async def download(channels: Sequence[str], platform: str) -> bytes:
    from urllib.request import url2pathname

    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract, extract, extract_tar_bz2

    gateway = Gateway(cache_dir=private_folder(controller_cache()) / "repodata")
    found = await gateway.query(channels, [platform], ["micromamba"], recursive=False)  # type: ignore[list-item]
    records = [record for channel in found for record in channel if not record.version.is_dev]
    if not records:
        raise LookupError(f"there is none for {platform}")
    record = max(records)
    with tempfile.TemporaryDirectory() as folder:
        if record.url.startswith("file:"):
            unpack = extract if record.url.endswith(".conda") else extract_tar_bz2
            unpack(Path(url2pathname(record.url.removeprefix("file://"))), Path(folder))
        else:
            await download_and_extract(Client.default_client(), record.url, Path(folder), record.sha256)
        return Path(folder, "bin/micromamba").read_bytes()


def cached_micromamba(channels: Sequence[str], platform: str) -> Path:
    path = controller_cache() / "micromamba" / f"{platform}-{short_hash(list(channels))}"
    with downloading:
        if not path.exists():
            import asyncio  # slow to import, and needed this once

            try:
                write_atomically(path, asyncio.run(download(channels, platform)))
            except Exception as error:  # rattler's errors share no base class
                fix = "This machine, and not only the host, must reach the channel."
                raise TaskError(f"can't get micromamba from {', '.join(channels)}: {error}", fix=fix) from None
    return path


def ensure_micromamba(host: Host, channels: Sequence[str]) -> str:
    path = f"{host.account.folders.data}/micromamba"
    if not host.read(Stat(path)):
        host.progress("fetching micromamba")
        with cached_micromamba(channels, conda_platform(host.account)).open("rb") as program:
            host.write(path, program, 0o755)
    return path

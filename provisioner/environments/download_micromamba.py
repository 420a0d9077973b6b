"""A script that reads a request as JSON, and writes the newest micromamba to stdout.

It has a process to itself because rattler's threads can't be waited for, and crash an interpreter that ends soon after
them: https://github.com/PyO3/pyo3-async-runtimes/issues/40
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract


async def download(channels: list[str], platform: str, cache: str) -> bytes:
    gateway = Gateway(cache_dir=Path(cache))
    found = await gateway.query(channels, [platform], ["micromamba"], recursive=False)  # type: ignore[list-item]
    records = [record for channel in found for record in channel if not record.version.is_dev]
    if not records:
        raise LookupError(f"there is none for {platform}")
    record = max(records)
    with tempfile.TemporaryDirectory() as folder:
        # rattler takes the expected checksum, but does not enforce it.
        sha256, _ = await download_and_extract(Client.default_client(), record.url, Path(folder))
        if record.sha256 not in (None, sha256):
            raise ValueError(f"{record.file_name} does not have the checksum that the channel lists")
        return Path(folder, "bin/micromamba").read_bytes()


def main() -> int:
    try:
        program = asyncio.run(download(**json.load(sys.stdin)))
    except Exception as error:  # rattler's errors share no base class
        print(error, file=sys.stderr, flush=True)
        return 1
    with open(sys.stdout.fileno(), "wb") as output:
        output.write(program)
    return 0


if __name__ == "__main__":
    os._exit(main())

"""Ubuntu's cloud image, downloaded from Ubuntu's own site or a mirror, and checked against its published checksum."""

import hashlib
import http.client
import re
import urllib.request
from collections.abc import Iterator
from pathlib import Path

from provisioner.errors import InputError

# Always the newest build of this release. Dated folders are removed in time, so no checksum can be pinned here.
UBUNTU_SITE = "https://cloud-images.ubuntu.com/releases/noble/release"
UBUNTU_IMAGE = "ubuntu-24.04-server-cloudimg"
CHECKSUMS = "SHA256SUMS"
SILENCE_SECONDS = 60
OTHER_SITE = "PROVISION_IMAGE_SITE names a mirror of that folder, and PROVISION_BOX_URL a box of your own."


def chunks_of(url: str) -> Iterator[bytes]:
    try:
        with urllib.request.urlopen(url, timeout=SILENCE_SECONDS) as response:
            announced, received = int(response.headers.get("Content-Length", 0)), 0
            while chunk := response.read(1 << 20):
                received += len(chunk)
                yield chunk
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise InputError(f"can't download {url}: {error}", fix=OTHER_SITE) from None
    if received < announced:
        raise InputError(f"the download of {url} was cut, after {received} of {announced} bytes", fix="Try again.")


def published_checksum(site: str, name: str) -> str:
    """The image's SHA-256, from the site's SHA256SUMS."""
    listing = b"".join(chunks_of(f"{site}/{CHECKSUMS}")).decode(errors="replace")
    if found := re.search(rf"(?m)^([0-9a-f]{{64}}) [ *]{re.escape(name)}\r?$", listing):
        return found[1]
    raise InputError(f"{site}/{CHECKSUMS} has no checksum for {name}", fix=OTHER_SITE)


def download_image(site: str, name: str, folder: Path) -> Path:
    wanted, digest = published_checksum(site, name), hashlib.sha256()
    with (folder / name).open("wb") as file:
        for chunk in chunks_of(f"{site}/{name}"):
            digest.update(chunk)
            file.write(chunk)
    if digest.hexdigest() != wanted:
        raise InputError(
            f"{site}/{name} has the SHA-256 {digest.hexdigest()}, but {CHECKSUMS} gives {wanted}",
            fix=f"Try again, since a new image may just have been published. {OTHER_SITE}",
        )
    return folder / name

"""Just enough of OpenPGP (RFC 9580) to tell one public key from another. A new server often has no gpg."""

import base64
import hashlib
import re
from collections.abc import Iterator

from provisioner.errors import TaskError
from provisioner.remote.network import Fetch, Network
from provisioner.remote.probe import Probe
from provisioner.remote.reads import Read

PUBLIC_KEY = 6
ARMOUR = re.compile(rb"-----BEGIN PGP PUBLIC KEY BLOCK-----(.*?)-----END", re.DOTALL)


def without_armour(data: bytes) -> bytes:
    blocks = (re.findall(rb"(?m)^\s*([A-Za-z0-9+/]+=*)\s*$", block) for block in ARMOUR.findall(data))
    return b"".join(base64.b64decode(b"".join(lines)) for lines in blocks) or data


def with_armour(data: bytes) -> bytes:
    crc = 0xB704CE  # CRC-24, which rpm insists on
    for byte in data:
        crc ^= byte << 16
        for _ in range(8):
            crc = crc << 1 ^ (0x1864CFB if crc & 0x800000 else 0)
    body = base64.encodebytes(data) + b"=" + base64.encodebytes(crc.to_bytes(3, "big"))
    return b"-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n%s-----END PGP PUBLIC KEY BLOCK-----\n" % body


def packets(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Yield each packet's tag, its body, and the whole packet."""
    while len(data) > 2 and data[0] & 0x80:
        if not data[0] & 0x40:
            tag, start = data[0] >> 2 & 15, 1 + (1 << (data[0] & 3))
            size = int.from_bytes(data[1:start], "big")
        elif 192 <= data[1] < 255:
            tag, start, size = data[0] & 63, 3, (data[1] - 192 << 8) + data[2] + 192
        else:
            tag, start = data[0] & 63, 6 if data[1] == 255 else 2
            size = int.from_bytes(data[2:6], "big") if data[1] == 255 else data[1]
        yield tag, data[start : start + size], data[: start + size]
        data = data[start + size :]


def keys_in(data: bytes) -> dict[str, bytes]:
    """The public keys in the data, by fingerprint, each with its subkeys and signatures."""
    found, current = dict[str, bytes](), ""
    for tag, body, whole in packets(without_armour(data)):
        if tag == PUBLIC_KEY:
            current = hashlib.sha1(b"\x99" + len(body).to_bytes(2, "big") + body).hexdigest().upper()
        if current:
            found[current] = found.get(current, b"") + whole
    return found


def plain_id(written: str) -> str:
    return written.replace(" ", "").upper().removeprefix("0X")


def read_keys(source: str, network: Network) -> Probe[dict[str, bytes]]:
    """Read the public keys from a URL, or from a file on the host."""
    data = (yield from Fetch(source, network))["head"] if "://" in source else (yield from Read(source))
    if not (keys := keys_in(data or b"")):
        raise TaskError(f"{source} holds no OpenPGP public key")
    return keys

"""Frames, in both directions: two lengths, a JSON text, then the bytes that the JSON points into."""

import json
import struct
from typing import Any, Callable

HEADER = struct.Struct("!II")
# No environment variable or file name can hold a NUL, so no user's key can be mistaken for this one.
BYTES_KEY = "\0bytes"


def pack(message: Any, encode: "Callable[[str], bytes]") -> bytes:
    blob, ends = [], [0]

    def point_into_blob(data: bytes) -> "dict[str, list[int]]":
        blob.append(data)
        ends.append(ends[-1] + len(data))
        return {BYTES_KEY: ends[-2:]}

    text = encode(json.dumps(message, default=point_into_blob, ensure_ascii=False))
    return b"".join([HEADER.pack(len(text), ends[-1]), text, *blob])


def unpack(receive: "Callable[[int], bytes]", decode: "Callable[[bytes], str]") -> Any:
    text_size, blob_size = HEADER.unpack(receive(HEADER.size))
    text, blob = receive(text_size), receive(blob_size)

    def cut_from_blob(mapping: "dict[str, Any]") -> Any:
        return blob[slice(*mapping[BYTES_KEY])] if BYTES_KEY in mapping else mapping

    return json.loads(decode(text), object_hook=cut_from_blob)

"""What is in a tar or zip file. It runs on the controller too, for an archive that is there."""

import hashlib
import json
import sys
import tarfile
import zipfile
from typing import IO, Any


def digest(file: "IO[bytes] | None") -> str:
    result = hashlib.sha256()
    for block in iter(lambda: file.read(1 << 20) if file else b"", b""):
        result.update(block)
    return result.hexdigest()


def tar_member(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> "dict[str, Any]":
    is_file = entry.isfile() or entry.islnk()
    content = digest(archive.extractfile(entry)) if is_file else entry.linkname if entry.issym() else None
    return {"name": entry.name, "is_file": is_file, "content": content}


def list_archive(path: str) -> "dict[str, Any]":
    """Each member's `content` is a file's SHA-256, a link's target, or None."""
    if tarfile.is_tarfile(path):
        with tarfile.open(path) as tar:
            return {"kind": "tar", "members": [tar_member(tar, entry) for entry in tar]}
    if not zipfile.is_zipfile(path):
        return {"kind": None, "members": []}
    members = []
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            is_link, is_folder = entry.external_attr >> 28 == 0o12, entry.filename.endswith("/")
            content = None if is_folder else archive.read(entry).decode() if is_link else digest(archive.open(entry))
            members.append({"name": entry.filename, "is_file": not (is_link or is_folder), "content": content})
    return {"kind": "zip", "members": members}


if __name__ == "__main__":
    print(sys.argv[2] + json.dumps(list_archive(json.loads(sys.argv[1]))))

"""What is in a tar or zip file, and whether it is whole. For an archive on the controller, it runs there."""

import hashlib
import json
import sys
import tarfile
import zipfile
from typing import IO, Any

ZIP_MEMBER = b"PK\x03\x04"


class Damaged(Exception):
    pass


def digest(file: "IO[bytes] | None") -> str:
    result = hashlib.sha256()
    for block in iter(lambda: file.read(1 << 20) if file else b"", b""):
        result.update(block)
    return result.hexdigest()


def tar_member(archive: tarfile.TarFile, entry: tarfile.TarInfo) -> "dict[str, Any]":
    if entry.isfile() or entry.islnk():
        return {"name": entry.name, "kind": "file", "content": digest(archive.extractfile(entry))}
    if entry.issym():
        return {"name": entry.name, "kind": "link", "content": entry.linkname}
    return {"name": entry.name, "kind": "directory" if entry.isdir() else "special file", "content": None}


def check_end(archive: tarfile.TarFile) -> None:
    """Raise Damaged unless a tar file ends properly. tarfile takes one cut between members for a shorter one."""
    stream = archive.fileobj  # type: Any
    stream.seek(archive.offset)
    if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise Damaged("its last member is followed by no end-of-archive mark")
    # To the very end, since a compressed one's checksum comes last.
    is_padding = True
    for rest in iter(lambda: stream.read(1 << 20), b""):
        is_padding = is_padding and not rest.strip(b"\0")
        if any(rest[start + 257 : start + 262] == b"ustar" for start in range(0, len(rest), tarfile.BLOCKSIZE)):
            raise Damaged("members follow its end-of-archive mark, and tar would leave them out")
    # tar pads the mark to a whole record, of the usual size or of a power of two.
    size = stream.tell()
    if is_padding and size - archive.offset > 2 * tarfile.BLOCKSIZE + max(tarfile.RECORDSIZE, size & -size):
        raise Damaged("it ends in more zeros than any padding, as a download that was not finished does")


def tar_members(path: str) -> "list[dict[str, Any]]":
    with tarfile.open(path) as archive:
        members = [tar_member(archive, entry) for entry in archive]
        check_end(archive)
    return members


def zip_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> "dict[str, Any]":
    if entry.filename.endswith("/"):
        return {"name": entry.filename, "kind": "directory", "content": None}
    if entry.external_attr >> 28 == 0o12:
        return {"name": entry.filename, "kind": "link", "content": archive.read(entry).decode()}
    return {"name": entry.filename, "kind": "file", "content": digest(archive.open(entry))}


def zip_members(path: str, starts_with_member: bool) -> "list[dict[str, Any]]":
    with zipfile.ZipFile(path) as archive:
        entries = archive.infolist()
        # With its own directory cut off, that of a zip file inside it is found instead.
        if starts_with_member and all(entry.header_offset for entry in entries):
            raise Damaged("its directory is missing")
        return [zip_member(archive, entry) for entry in entries]


def list_archive(path: str) -> "dict[str, Any]":
    """An archive's `kind` and `members`, or its `damage`. A member's `content` is a SHA-256 or a link's target."""
    with open(path, "rb") as file:
        starts_with_member = file.read(len(ZIP_MEMBER)) == ZIP_MEMBER
    try:
        if tarfile.is_tarfile(path):
            return {"kind": "tar", "members": tar_members(path)}
        if starts_with_member or zipfile.is_zipfile(path):
            return {"kind": "zip", "members": zip_members(path, starts_with_member)}
    except Exception as error:  # each decompressor has errors of its own
        return {"kind": None, "damage": str(error)}
    return {"kind": None}


if __name__ == "__main__":
    print(sys.argv[2] + json.dumps(list_archive(json.loads(sys.argv[1]))))

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from provisioner.language.project import find
from provisioner.language.scope import Scope
from provisioner.probes.scripts import ask, source_of
from provisioner.remote.account import Account
from provisioner.remote.network import Fetch
from provisioner.remote.probe import tolerate
from provisioner.remote.reads import Digest, FileInfo
from provisioner.tasks.base import (
    Change,
    Context,
    Host,
    HostPath,
    InputError,
    Missing,
    Probe,
    Result,
    Stat,
    State,
    TaskError,
    apply_all,
    arg,
    each,
    gather,
    known,
)
from provisioner.tasks.files.attributes import Attributes, HasAttributes
from provisioner.tasks.files.copy import check_source
from provisioner.tasks.files.on_host.list_archive import list_archive
from provisioner.tasks.network import Downloads

LISTING_SECONDS = 1800


def check_archive(src: str, values: Mapping[str, Any], scope: Scope) -> None:
    """With `creates`, an archive that has done its work may be gone."""
    if values.get("creates", "not known yet") is None:
        check_source(src, values, scope)


def components_to_strip(options: list[str], *_: object) -> int:
    """The one option of tar's whose effect we can work out beforehand."""
    if not (match := re.fullmatch(r"(?:--strip(?:-components)?[= ](\d+))?", " ".join(options))):
        raise InputError("of tar's options, extra_opts supports only --strip-components")
    return int(match[1] or 0)


@dataclass(frozen=True)
class Found:
    archive: Path | str | Fetch | None  # None if `creates` exists
    attributes: Attributes
    listing: Mapping[str, Any]
    files: list[FileInfo]
    differs: bool


@dataclass(frozen=True, kw_only=True)
class Unarchive(HasAttributes, Downloads, State[Found]):
    """Unpack a tar or zip file on the host, if any of its files is missing there or differs."""

    src: str = arg("The archive; with remote_src, a path on the host or a URL.", check=check_archive)
    dest: HostPath = arg("A folder that exists.")
    remote_src: bool = arg("src is not on the controller.", False)
    creates: HostPath | None = arg("Do nothing if this path exists.", None)
    extra_opts: list[str] = arg("`--strip-components=N`.", [], check=components_to_strip)
    list_files: bool = arg("Give the members' names under `files`.", False)

    def inspect(self, context: Context) -> Probe[Found]:
        account = context.account
        marker = Stat(self.creates) if self.creates else known(None)
        created, folder, attributes = yield from gather(marker, Stat(self.dest), self.attributes(account))
        if created:
            return Found(None, attributes, {}, [], False)
        if not folder or folder.kind != "directory":
            raise Missing(f"there is no folder {self.dest}", made_by="file")
        if self.remote_src and "://" in self.src:
            return Found(Fetch(self.src, (yield from self.network(account))), attributes, {}, [], True)
        archive = (
            (yield from account.expand(self.src)) if self.remote_src else find(self.src, context.scope.folders, "files")
        )
        return (yield from self.compare(archive, attributes, account))

    def compare(self, archive: Path | str, attributes: Attributes, account: Account) -> Probe[Found]:
        if isinstance(archive, Path):
            listing = list_archive(str(archive))
        elif (yield from Stat(archive)):
            listing = yield from ask(account.python, source_of(__package__, "list_archive"), archive, LISTING_SECONDS)
        else:
            raise Missing(f"there is no {archive} on the host")
        if not listing["kind"] or (listing["kind"] == "zip" and self.extra_opts):
            raise TaskError(f"{self.src} is not a tar file" + " or a zip file" * (not self.extra_opts))
        members = {path: member for member in listing["members"] if (path := self.path_of(member["name"]))}
        sums = each(tolerate(Digest(path)) if member["is_file"] else known(None) for path, member in members.items())
        files, digests = yield from gather(each(Stat(path, follow=False) for path in members), sums)
        found = zip(members.values(), files, digests, strict=True)
        differs = any(
            not file or member["content"] not in (None, digest or file.target) for member, file, digest in found
        )
        return Found(archive, attributes, listing, list(filter(None, files)), differs)

    def path_of(self, member: str) -> str | None:
        parts = [part for part in member.split("/") if part]
        if ".." in parts:
            raise TaskError(f"{self.src} holds {member}, which would land outside {self.dest}")
        kept = [part for part in parts[components_to_strip(self.extra_opts) :] if part != "."]
        return posixpath.join(self.dest, *kept) if kept else None

    def plan(self, found: Found) -> list[Change]:
        if isinstance(found.archive, Fetch):
            return [
                Change(f"unpack {self.src} in {self.dest}", partial(self.download, found.archive, found), repeats=True)
            ]
        if found.differs:
            return [Change(f"unpack {self.src} in {self.dest}", partial(self.unpack, found))]
        return [change for file in found.files for change in found.attributes.changes(file)]

    def download(self, fetch: Fetch, found: Found, host: Host) -> Result:
        with host.temporary_folder() as folder:
            host.stage_download(f"{folder}/archive", fetch)[0].commit()
            return apply_all(
                self.plan(host.read(self.compare(f"{folder}/archive", found.attributes, host.account))), host
            )

    def unpack(self, found: Found, host: Host) -> None:
        if isinstance(found.archive, Path):
            with host.temporary_folder() as folder, found.archive.open("rb") as file:
                host.write(f"{folder}/archive", file)
                self.extract(f"{folder}/archive", found, host)
        else:
            self.extract(str(found.archive), found, host)

    def extract(self, archive: str, found: Found, host: Host) -> None:
        tar = ["tar", "-xf", archive, "-C", self.dest, *self.extra_opts]
        argv = tar if found.listing["kind"] == "tar" else ["unzip", "-qo", archive, "-d", self.dest]
        host.run(argv).checked(f"can't unpack {self.src}")
        paths = filter(None, (self.path_of(member["name"]) for member in found.listing["members"]))
        for file in filter(None, host.read(each(Stat(path, follow=False) for path in paths))):
            apply_all(found.attributes.changes(file), host)

    def describe(self, found: Found) -> Result:
        names = [member["name"] for member in found.listing.get("members", ())]
        return Result(data={"dest": self.dest} | ({"files": names} if self.list_files else {}))

import os
import posixpath
import stat
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from provisioner.digests import begin_digest
from provisioner.language.filters import to_json
from provisioner.language.project import find, is_vault
from provisioner.language.scope import Scope
from provisioner.remote.reads import Digest, FileInfo, Walk
from provisioner.tasks.base import (
    Change,
    Context,
    Host,
    InputError,
    Missing,
    Probe,
    Read,
    Result,
    Stat,
    State,
    TaskError,
    arg,
    each,
    gather,
)
from provisioner.tasks.files.attributes import Attributes
from provisioner.tasks.files.content import DIFF_BYTES, LARGE, Content
from provisioner.tasks.files.file import make_folder
from provisioner.tasks.files.modes import check_mode
from provisioner.tasks.files.placing import CHECKSUM, Placement, Places, placed_data

# A folder's files report no checksum.
OF_A_LONE_FILE = ("sha256", CHECKSUM)


def check_source(src: str, values: Mapping[str, Any], scope: Scope) -> None:
    if values.get("remote_src") is False:
        find(src, scope.folders, "files")


@dataclass
class Tree:
    """What is to be copied, by path below the top. A lone file has the path ""."""

    files: dict[str, tuple[Content, int | None]] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)
    links: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Found:
    files: list[Placement]
    folders: dict[str, FileInfo | None]
    links: dict[str, tuple[str, FileInfo | None]]
    attributes: Attributes


def host_content(file: FileInfo, algorithms: Sequence[str] = ("sha256",)) -> Probe[tuple[Content, int]]:
    found, head = yield from gather(
        each(Digest(file.path, algorithm) for algorithm in algorithms), Read(file.path, limit=DIFF_BYTES)
    )
    digests = {algorithm: digest or "" for algorithm, digest in zip(algorithms, found, strict=True)}
    return Content(file.path, file.size, head or b"", digests), file.permissions


@dataclass(frozen=True, kw_only=True)
class Copy(Places, State[Found]):
    """Copy a file or a folder to the host, or write given text."""

    one_of = ("src", "content")

    src: str | None = arg(
        "A file or folder. With a `/` at its end, only what is in the folder.", None, check=check_source
    )
    content: Any = arg("The file's text. A mapping or list is written as JSON.", None)
    remote_src: bool = arg("src is on the host.", False)
    directory_mode: Any = arg("The mode of folders that are made.", None, check=check_mode)
    local_follow: bool = arg("Copy what links in a folder point to, not the links.", True)
    decrypt: bool = arg("Decrypt a source that is an Ansible Vault.", True)
    checksum: str | None = arg("The SHA-1 that the file must have.", None)

    def local_content(self, path: Path, scope: Scope) -> tuple[Content, int]:
        source = scope.project.read_bytes(path) if self.decrypt and is_vault(path) else path
        return Content.of(source), stat.S_IMODE(path.stat().st_mode)

    def local_tree(self, top: Path, scope: Scope) -> Tree:
        if not top.is_dir():
            content, mode = self.local_content(top, scope)
            for algorithm in OF_A_LONE_FILE if content.source == top and content.size >= LARGE else ():
                begin_digest(top, algorithm)  # while the host reads its own copy, or is sent this one
            return Tree({"": (content, mode)})
        tree = Tree(folders=[""])
        for folder, folders, files in os.walk(top, followlinks=self.local_follow):
            for path in sorted(Path(folder, name) for name in folders + files):
                name = str(path.relative_to(top))
                loops = path.is_dir() and Path(folder).resolve().is_relative_to(path.resolve())
                if path.is_symlink() and (loops or not self.local_follow or not path.exists()):
                    tree.links[name] = os.readlink(path)
                    folders[:] = [other for other in folders if other != path.name]
                elif path.is_dir():
                    tree.folders.append(name)
                else:
                    tree.files[name] = self.local_content(path, scope)
        return tree

    def host_tree(self, top: str) -> Probe[Tree]:
        if not (file := (yield from Stat(top))):
            raise Missing(f"there is no {top} on the host")
        if file.kind != "directory":
            return Tree({"": (yield from host_content(file, OF_A_LONE_FILE))})
        entries = {posixpath.relpath(entry.path, top): entry for entry in (yield from Walk(top))}
        files = {name: entry for name, entry in entries.items() if entry.kind == "file"}
        return Tree(
            dict(zip(files, (yield from each(map(host_content, files.values()))), strict=True)),
            ["", *(name for name, entry in entries.items() if entry.kind == "directory")],
            {name: entry.target for name, entry in entries.items() if entry.target},
        )

    def source_tree(self, context: Context) -> Probe[Tree]:
        if self.src is not None and self.remote_src:
            return (yield from self.host_tree((yield from context.account.expand(self.src))))
        if self.src is not None:
            return self.local_tree(find(self.src, context.scope.folders, "files"), context.scope)
        if self.content is None or self.dest.endswith("/"):
            raise InputError("copy needs src, or else content and a dest that is a file")
        text = to_json(self.content) if isinstance(self.content, dict | list) else str(self.content)
        return Tree({"": (Content.of(text.encode(errors="surrogateescape")), None)})

    def inspect(self, context: Context) -> Probe[Found]:
        tree, attributes = yield from gather(self.source_tree(context), self.attributes(context.account))
        if self.checksum and "" in tree.files and (found := tree.files[""][0].digest(CHECKSUM)) != self.checksum:
            raise TaskError(f"the source's SHA-1 is {found}, not {self.checksum}")
        name = posixpath.basename(self.src or "")
        top = posixpath.join(self.dest, name) if tree.folders else (yield from self.path_for(name))

        def at(relative: str) -> str:
            return posixpath.join(top, relative) if relative else top.rstrip("/") or "/"

        def wanted(mode: int | None) -> Attributes:
            """As in Ansible, a folder copied on the host keeps its files' modes."""
            return attributes.with_mode(mode) if self.remote_src and tree.folders and self.mode is None else attributes

        files = each(
            self.placement(at(name), content, wanted(mode), mode) for name, (content, mode) in tree.files.items()
        )
        folders, links = (
            each(Stat(at(name)) for name in tree.folders),
            each(Stat(at(name), False) for name in tree.links),
        )
        placements, found_folders, found_links = yield from gather(files, folders, links)
        return Found(
            placements,
            dict(zip(map(at, tree.folders), found_folders, strict=True)),
            {at(name): (tree.links[name], file) for name, file in zip(tree.links, found_links, strict=True)},
            attributes.with_mode(self.directory_mode),
        )

    def plan(self, found: Found) -> list[Change]:
        absent = [path for path, folder in found.folders.items() if not folder]
        changes = [Change(f"create {path}/", partial(make_folder, path, found.attributes)) for path in absent]
        changes += [change for file in found.files for change in self.placing(file)]
        for path, (target, file) in found.links.items():
            if not file or (file.target != target and self.force):
                changes.append(Change(f"link {path}", partial(link, target, path)))
        return changes

    def describe(self, found: Found) -> Result:
        return Result(data={"dest": self.dest} if found.folders else placed_data(found.files[0]))


def link(target: str, path: str, host: Host) -> None:
    host.link(target, path)

"""Loads the inventory from what was given after -i."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from provisioner.errors import InputError, Position, Problems
from provisioner.inventory import vagrant_source
from provisioner.inventory.builder import InventoryBuilder
from provisioner.inventory.ini_source import IniReader
from provisioner.inventory.model import Inventory
from provisioner.inventory.yaml_source import count_hosts_ahead, read_groups
from provisioner.language.project import YAML_SUFFIXES, Project, not_found
from provisioner.language.values import FileMapping, as_mapping

INVENTORY_FOLDER = "inventories"


def locate(source: str) -> Path | None:
    """The path of an inventory, also under inventories/. None for a plain list of hosts."""
    places = [Path(source), Path(INVENTORY_FOLDER, source)]
    # Path.exists raises for a list of hosts that is too long to be a file's name.
    found = next((place for place in places if os.path.exists(place)), None)
    if not found and "," not in source:
        error = not_found(places[0], "inventory")
        error.fix = error.fix or not_found(places[1]).fix or f"For a single host, put a comma after it: -i {source},"
        raise error
    return found


def read_file(path: Path, builder: InventoryBuilder, project: Project) -> None:
    text, lines = project.read_text(path)
    first = next((line for line in text.splitlines() if line.strip() and line.lstrip()[0] not in "#;"), "")
    if text.startswith("#!"):
        raise InputError("inventory scripts are not supported", position=lines.at(0))
    if path.suffix in YAML_SUFFIXES or (path.suffix != ".ini" and re.match(r"---|\S+:\s*(#.*)?$", first)):
        count_hosts_ahead(text, lines, builder)
        read_groups(as_mapping(project.load(path), "an inventory", Position(str(path), 1)), None, builder)
    else:
        IniReader(builder).read(text, lines)


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.glob("[!.]*[!~]"))
        if file.is_file() and file.suffix in (*YAML_SUFFIXES, ".ini", "")
    ]


def add_vagrants(builder: InventoryBuilder) -> None:
    builder.group(vagrant_source.NAME, None)
    for name, variables in vagrant_source.read_machines().items():
        own = FileMapping()
        own.update(variables)
        builder.add_hosts(name, vagrant_source.NAME, own, None)


def load_inventory(sources: Sequence[str], project: Project, playbook_folder: Path | None = None) -> Inventory:
    builder, problems, folders = InventoryBuilder(), Problems(), []
    for source in sources:
        with problems.collect():
            if (
                source == vagrant_source.NAME
                and not Path(source).is_file()
                and not os.path.exists(Path(INVENTORY_FOLDER, source))
            ):
                folders.append(Path())
                add_vagrants(builder)
            elif path := locate(source):
                folders.append(path if path.is_dir() else path.parent)
                for file in files_in(path):
                    read_file(file, builder, project)
            else:
                for host in filter(None, map(str.strip, source.split(","))):
                    builder.add_hosts(host, "ungrouped", FileMapping(), None)
    problems.raise_any()
    if playbook_folder:
        folders.append(playbook_folder)
    return builder.finish(list({folder.resolve(): folder for folder in folders}.values()), project)

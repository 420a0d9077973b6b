from pathlib import Path

from provisioner.errors import InputError
from provisioner.store import shipped, shipped_playbooks


def init(folder: str | Path = ".") -> dict[Path, bool]:
    """Start a lab's folder with an inventory, the playbooks and a Vagrantfile.

    Says of each file whether it was written. One that is there already is kept.
    """
    trees = {"inventories": shipped("inventories"), "playbooks": shipped_playbooks()}
    sources = {
        Path(name, path.relative_to(top)): path for name, top in trees.items() for path in sorted(top.rglob("*"))
    }
    written = {}
    for name, source in (sources | {Path("Vagrantfile"): shipped("Vagrantfile")}).items():
        if source.is_file() and "__pycache__" not in name.parts:
            written[Path(folder, name)] = copy_new(source, Path(folder, name))
    return written


def copy_new(source: Path, path: Path) -> bool:
    if path.exists() or path.is_symlink():
        return False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.read_bytes())
    except OSError as error:
        raise InputError(f"can't write {path}: {error.filename}: {error.strerror}") from None
    return True

"""Running one of tests/like_ansible/cases twice, with either program, and noting what it left."""

import json
import re
import shutil
import stat
from pathlib import Path

from support.lab import TOOLS
from support.stand_ins import make_wheel, serve

FOLDER = Path(__file__).parents[1] / "like_ansible"
CASES = sorted(path.stem for path in (FOLDER / "cases").glob("*.yaml"))
EXPECTED = FOLDER / "expected.json"


def left_in(root):
    found = {}
    for path in sorted(root.rglob("*")):
        name, mode = str(path.relative_to(root)), f"{stat.S_IMODE(path.lstat().st_mode):o}"
        if path.is_symlink():
            found[name] = f"-> {path.readlink()}"
        elif path.is_file():
            found[name] = f"{mode} x{path.stat().st_nlink} {path.read_bytes().decode('latin-1')}"
        else:
            found[name] = mode
    return {name: text.replace(str(root), "ROOT") for name, text in found.items() if not name.startswith(".scratch")}


def observe(case, folder, run):
    """`run` takes the command's arguments, and gives each host's changed and failed counts."""
    # Copied with fixed modes, since a clone's depend on its umask.
    cases, root = shutil.copytree(FOLDER / "cases", folder / "cases"), folder / "root"
    for path in cases.rglob("*"):
        path.chmod(0o755 if path.is_dir() or path.suffix == ".sh" else 0o644)
    for name in ("one", "two", "three", ".scratch"):
        (root / name).mkdir(parents=True)
    make_wheel(root / ".scratch", "tool", "1.0")
    playbook = cases / f"{case}.yaml"
    flags = " ".join(re.findall(r"^# flags: (.*)", playbook.read_text())).split()
    with serve(cases / "files") as (url, _):
        extra = json.dumps({"root": str(root), "web": url, "python": str(TOOLS / "python")})
        counts = [run([str(playbook), "-i", str(cases / "inventory.ini"), "-e", extra, *flags]) for _ in range(2)]
    busy = [{host: count for host, count in sorted(hosts.items()) if any(count.values())} for hosts in counts]
    return {"first run": busy[0], "second run": busy[1], "files": left_in(root)}

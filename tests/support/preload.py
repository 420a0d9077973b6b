"""A C library of ours that a host's programs load first, to bring a fault into their file calls."""

import subprocess
from pathlib import Path

from support.lab import TOOLS


def preload(name, folder):
    """Builds `name`.c for `folder`, through which a test steers it, and gives the variables that load it."""
    folder.mkdir()
    library, source = folder / f"{name}.so", Path(__file__).with_name(f"{name}.c")
    compiler = [TOOLS / "gcc", "-std=gnu11", "-shared", "-fPIC", f'-DFOLDER="{folder}"']
    subprocess.run([*compiler, source, "-o", library, "-ldl"], check=True)
    return {"LD_PRELOAD": str(library)}

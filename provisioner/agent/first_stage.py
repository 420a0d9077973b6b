"""Passed on the command line. Reads the rest of the agent from stdin and starts it."""

import json
import os
import select
import sys
import zlib
from importlib import import_module, machinery
from types import ModuleType


def receive(size: int) -> bytes:
    data = b""
    while len(data) < size:
        select.select([0], [], [])  # sudo's log_output leaves stdin non-blocking
        data += os.read(0, size - len(data)) or sys.exit(1)
    return data


class Bundle:
    """Lets `import` find the agent's modules among the sources that were sent."""

    def find_spec(self, name: str, path: object, target: object = None) -> "machinery.ModuleSpec | None":
        return machinery.ModuleSpec(name, self, is_package=name == "agent") if name in sources else None  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        """The usual kind will do."""

    def exec_module(self, module: ModuleType) -> None:
        source = vars(module)["SOURCE"] = sources[module.__name__]
        exec(compile(source, module.__name__, "exec"), vars(module))


# The marker ends whatever the shell's start-up files and sudo have printed.
os.write(1, b"<provision-agent-ready>")
# These take as long to import as the rest takes to arrive.
for name in ("hashlib", "subprocess", "shutil", "typing"):
    import_module(name)
sources = json.loads(zlib.decompress(receive(int(receive(8)))).decode())
sys.meta_path.insert(0, Bundle())
import_module("agent.server").serve()

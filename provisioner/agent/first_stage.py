"""The agent's bootstrap, passed on the command line. It greets, reads the rest from stdin, and starts the server."""

import atexit
import json
import os
import sys
import zlib
from importlib import import_module, machinery
from types import ModuleType

# The launcher puts before this file the sources of the modules that the greeting needs.
sources = globals()["FIRST_SOURCES"]


class Bundle:
    """Lets `import` find the agent's modules among the sources that were sent."""

    def find_spec(self, name: str, path: object, target: object = None) -> "machinery.ModuleSpec | None":
        return machinery.ModuleSpec(name, self, is_package=name == "agent") if name in sources else None  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        """Return None, so that Python makes an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        source = vars(module)["SOURCE"] = sources[module.__name__]
        exec(compile(source, module.__name__, "exec"), vars(module))


# Registered first, so it runs last. Taking the interpreter apart would be a tenth of a short run's work.
atexit.register(os._exit, 0)
sys.meta_path.insert(0, Bundle())
account, pipes = import_module("agent.account"), import_module("agent.pipes")
greeting = account.describe()
# The marker ends whatever the shell's start-up files and sudo have printed. After it, stderr would spoil our frames.
os.write(1, b"<provision-agent-ready>")
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
pipes.send({"answers": [{"value": greeting}]})
# These take as long to import as the rest takes to arrive.
for name in ("hashlib", "subprocess", "shutil"):
    import_module(name)
sources.update(json.loads(zlib.decompress(pipes.receive(int(pipes.receive(8)))).decode()))
import_module("agent.server").serve()

"""Passed on the command line. Reads the rest of the agent from stdin and starts it."""

import json
import os
import select
import sys
import types
import zlib


def receive(size: int) -> bytes:
    data = b""
    while len(data) < size:
        select.select([0], [], [])  # sudo's log_output leaves stdin non-blocking
        data += os.read(0, size - len(data)) or sys.exit(1)
    return data


# The marker ends whatever the shell's start-up files and sudo have printed.
os.write(1, b"<provision-agent-ready>")
# These take as long to import as the rest takes to arrive.
for name in ("hashlib", "subprocess", "tempfile", "typing"):
    __import__(name)
package = sys.modules["agent"] = types.ModuleType("agent")
for name, source in json.loads(zlib.decompress(receive(int(receive(8)))).decode()):
    module = sys.modules["agent." + name] = types.ModuleType("agent." + name)
    module.__dict__.update(__package__="agent", SOURCE=source)
    setattr(package, name, module)
    exec(compile(source, name + ".py", "exec"), module.__dict__)
package.server.serve()

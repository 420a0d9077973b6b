"""Starting the agent, as the login account or through sudo."""

import base64
import functools
import json
import zlib
from dataclasses import dataclass, field
from importlib import resources

from provisioner.errors import TaskError, Unreachable
from provisioner.transport.target import Link, Stream

READY = b"<provision-agent-ready>"
PROMPT = "<provision-sudo-password>"
START_SECONDS = 60
# In the order in which they import one another.
MODULES = "wire account files paths changes writing download processes supervisor jobs server"
# The system's Python comes first: the one on PATH may belong to an environment that we are about to change.
PYTHONS = ("/usr/bin/python3", "/usr/libexec/platform-python", "python3")
# One line with no quote, backslash or `!`, so that fish and tcsh pass it on unchanged.
FIND_PYTHON = (
    'code=$1; shift; for python; do command -v "$python" >/dev/null && exec "$python" -I -S -c '
    '"import base64,sys,zlib;exec(zlib.decompress(base64.b64decode(sys.argv[1])))" "$code"; done; '
    'echo "found no Python as $*. Install python3 on the host, or set ansible_python_interpreter."'
)


@dataclass(frozen=True)
class Become:
    user: str = "root"
    password: str | None = field(default=None, repr=False)


def agent_source(name: str) -> str:
    return (resources.files("provisioner.agent") / f"{name}.py").read_text()


@functools.cache
def first_stage() -> str:
    return base64.b64encode(zlib.compress(agent_source("first_stage").encode())).decode()


@functools.cache
def second_stage() -> bytes:
    bundle = zlib.compress(json.dumps([(name, agent_source(name)) for name in MODULES.split()]).encode())
    return b"%08d" % len(bundle) + bundle


def await_ready(stream: Stream, become: Become | None) -> None:
    heard, answered = b"", False
    while READY not in heard:
        if become and PROMPT.encode() in heard:
            if become.password is None:
                fix = "Pass -K, or set ansible_become_password."
                raise TaskError(f"sudo needs a password to become {become.user}", fix=fix)
            if answered:
                raise TaskError(f"sudo refused the password to become {become.user}")
            stream.sendall(become.password.encode() + b"\n")
            heard, answered = b"", True
        chunk = stream.recv(4096)
        if not chunk:
            said = heard.decode(errors="replace").strip() or "it printed nothing"
            if become:
                raise TaskError(f"can't become {become.user} with sudo: {said}")
            raise Unreachable(f"logged in, but the agent did not start: {said}")
        heard = heard[-4096:] + chunk


def launch(link: Link, python: str | None, become: Become | None) -> Stream:
    argv = ["/bin/sh", "-c", FIND_PYTHON, "provision-agent", first_stage(), *([python] if python else PYTHONS)]
    if become:
        argv = ["env", "sudo", "-H", "-S", "-p", PROMPT, "-u", become.user, "--", *argv]
    stream = link.start(argv)
    try:
        stream.settimeout(START_SECONDS)
        await_ready(stream, become)
        stream.settimeout(None)
        stream.sendall(second_stage())
    except OSError as error:
        stream.close()
        raise Unreachable(f"the agent did not start: {error or 'no answer in time'}") from None
    except BaseException:
        stream.close()
        raise
    return stream

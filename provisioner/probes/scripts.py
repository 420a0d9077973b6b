"""Scripts that run on a host. They live in `on_host/` folders; those for an environment's Python suit 3.6."""

import functools
import json
import re
from importlib import resources
from typing import Any

from provisioner.errors import TaskError
from provisioner.remote.jobs import JOB_VARIABLE
from provisioner.remote.probe import Probe
from provisioner.remote.reads import Environment, Run

# Libraries and sitecustomize print what they like, so the answer's line starts with this.
MARK = "provision-answer "
# The one way in which a script may import another.
IMPORT = re.compile(r"^from (provisioner[\w.]*)\.on_host\.(\w+) import ", re.MULTILINE)
# No file in the working folder may pass for a module. `python -I` would also hide the user's packages.
LEAVE_WORKING_FOLDER = """import sys
sys.path[:] = filter(None, sys.path)
"""
DEFINE_MODULE = """\
sys.modules[{name!r}] = type(sys)({name!r})
exec(compile({source!r}, {name!r}, "exec"), vars(sys.modules[{name!r}]))
"""


def text_of(package: str, name: str) -> str:
    return (resources.files(package) / "on_host" / f"{name}.py").read_text("utf-8")


def imported_by(text: str) -> dict[str, str]:
    """The source of each script that this one imports, by module name. Each follows those that it imports."""
    found: dict[str, str] = {}
    for package, name in IMPORT.findall(text):
        source = text_of(package, name)
        found |= imported_by(source) | {f"{package}.on_host.{name}": source}
    return found


@functools.cache
def source_of(package: str, name: str) -> str:
    """A script as one text, which brings along the scripts that it imports."""
    text = text_of(package, name)
    modules = [DEFINE_MODULE.format(name=module, source=source) for module, source in imported_by(text).items()]
    return "".join([LEAVE_WORKING_FOLDER, *modules, text]) if modules else text


def ask(
    python: str, source: str, question: Any, timeout: float = 120, environment: Environment | None = None
) -> Probe[Any]:
    # From `/`, so that no checkout in the working folder shadows what is installed.
    argv = [python, "-", json.dumps(question), MARK]
    variables = {JOB_VARIABLE: "1", "PYTHONDONTWRITEBYTECODE": "1", **(environment or {})}
    done = yield from Run(argv, cwd="/", environment=variables, stdin=source, timeout=timeout)
    answers = [line.removeprefix(MARK) for line in done.stdout.splitlines() if line.startswith(MARK)]
    if not answers:
        raise TaskError(f"{python} failed: {done.last_words}")
    return json.loads(answers[-1])

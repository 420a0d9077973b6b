"""Scripts that run on a host. They live in `on_host/` folders; those for an environment's Python suit 3.6."""

import json
from importlib import resources
from typing import Any

from provisioner.errors import TaskError
from provisioner.remote.jobs import JOB_VARIABLE
from provisioner.remote.probe import Probe
from provisioner.remote.reads import Environment, Run

# Libraries and sitecustomize print what they like, so the answer's line starts with this.
MARK = "provision-answer "


def source_of(package: str, name: str) -> str:
    return (resources.files(package) / "on_host" / f"{name}.py").read_text()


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

"""What Ctrl-C says: which jobs and commands go on, and how to rejoin or stop them."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from provisioner.events import CommandSeen, Event, JobSeen, TaskFinished, TaskStarted
from provisioner.report.text import table

MAX_SHOWN = 10


class RunningJobs:
    """A listener that tracks the jobs and commands that are running."""

    def __init__(self) -> None:
        # Each by its host and its name.
        self.jobs: dict[tuple[str, str], str] = {}
        self.commands: dict[tuple[str, str], str] = {}
        self.tasks: dict[str, str] = {}

    def __call__(self, event: Event) -> None:
        match event:
            case TaskStarted():
                self.tasks[event.host] = event.task
            case TaskFinished() if event.status != "unreachable":  # a timeout kills its command
                self.commands = {key: what for key, what in self.commands.items() if key[0] != event.host}
            case JobSeen(running=True):
                self.jobs[event.host, event.job] = event.what
            case JobSeen():
                self.jobs.pop((event.host, event.job), None)
            case CommandSeen(running=True):
                task = self.tasks.get(event.host)
                self.commands[event.host, event.job] = f'the command of "{task}"' if task else "a command"
            case CommandSeen():
                self.commands.pop((event.host, event.job), None)

    def interrupt_message(self, inventories: Sequence[str], ssh_config: str | Path | None) -> str:
        jobs, commands = self.jobs.copy(), self.commands.copy()
        rows = [(f"  {host}", job, what) for (host, job), what in [*sorted(jobs.items()), *sorted(commands.items())]]
        if not rows:
            return "Interrupted. No job or command was running; run the same command to go on."
        words = [word for name in inventories for word in ("-i", name)]
        if ssh_config:
            words += ["--ssh-config", str(ssh_config)]
        flags, first = shlex.join(words), rows[0][1]
        ways = []
        if jobs:
            ways += [("Rejoin:", "run the same command"), ("Watch:", f"provision logs {first} {flags} -f")]
        if commands:
            ways.append(("Go on:", "run the same command; it waits for them, and then does their tasks anew"))
        ways.append(("Stop:", f"provision cancel {first if len(rows) == 1 else '--all'} {flags}"))
        lines = ["Interrupted. These go on:", table(rows[:MAX_SHOWN])]
        if len(rows) > MAX_SHOWN:
            lines.append(f"  and {len(rows) - MAX_SHOWN} more")
        return "\n".join([*lines, table(ways)])

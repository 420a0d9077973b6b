"""What Ctrl-C says: which jobs go on, and how to rejoin or stop them."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from provisioner.events import Event, JobSeen
from provisioner.report.text import table

MOST_SHOWN = 10


class RunningJobs:
    def __init__(self) -> None:
        self.running: dict[tuple[str, str], str] = {}

    def __call__(self, event: Event) -> None:
        if isinstance(event, JobSeen) and event.running:
            self.running[event.host, event.job] = event.what
        elif isinstance(event, JobSeen):
            self.running.pop((event.host, event.job), None)

    def farewell(self, inventories: Sequence[str], ssh_config: str | Path | None) -> str:
        rows = [(f"  {host}", job, what) for (host, job), what in sorted(self.running.copy().items())]
        if not rows:
            return "Interrupted. No job was running; run the same command to go on."
        words = [word for name in inventories for word in ("-i", name)] + ["--ssh-config", str(ssh_config)] * bool(
            ssh_config
        )
        flags, job = shlex.join(words), rows[0][1]
        ways = [
            ("Rejoin:", "run the same command"),
            ("Watch:", f"provision logs {job} {flags} -f"),
            ("Stop:", f"provision cancel {job if len(rows) == 1 else '--all'} {flags}"),
        ]
        more = f"\n  and {len(rows) - MOST_SHOWN} more" * (len(rows) > MOST_SHOWN)
        return f"Interrupted. These go on:\n{table(rows[:MOST_SHOWN])}{more}\n{table(ways)}"

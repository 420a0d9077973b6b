"""The log, and below it a line for each busy host: its task, the time so far and its last line of output."""

import sys
import time

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from provisioner.events import Summary, duration
from provisioner.report.plain import PlainLog, Running
from provisioner.report.text import printable


class LiveView(PlainLog):
    def __init__(self, verbosity: int = 0) -> None:
        super().__init__(verbosity)
        self.console = Console()
        self.live = Live(console=self.console, get_renderable=self.status, transient=True, redirect_stderr=False)

    def write(self, text: str, style: str = "", *, error: bool = False) -> None:
        # Not before the first line: until then a password may be asked for.
        self.live.start()
        if error and not sys.stderr.isatty():
            super().write(text, error=True)
        else:
            self.console.print(Text(printable(text), style), soft_wrap=True)

    def still_running(self, host: str, running: Running) -> None:
        """The status lines show it."""

    def status(self) -> Group:
        busy = sorted(self.running.copy().items())
        room = max(1, self.console.height // 2)
        lines = [self.status_line(host, running) for host, running in busy[:room]]
        return Group(*lines, *([Text(f"and {len(busy) - room} more hosts", "dim")] if len(busy) > room else []))

    def status_line(self, host: str, running: Running) -> Text:
        head = f"{host:{self.width}}  {duration(time.monotonic() - running.started):11} {running.task}  "
        line = " ".join(printable(running.line).split())
        return Text.assemble(printable(head), (line, "dim"), no_wrap=True, overflow="ellipsis")

    def end(self, summary: Summary) -> None:
        super().end(summary)
        self.close()

    def close(self) -> None:
        self.live.stop()

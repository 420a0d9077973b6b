"""The live view with 200 hosts, at 80 columns and without colour."""

import io

from rich.console import Console
from support.fleet_events import events_of

from provisioner.events import Summary
from provisioner.report.live import LiveView


def test_it_stays_within_one_screen_while_it_runs_and_two_at_the_end(monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    view = LiveView()
    view.console = view.live.console = Console(file=io.StringIO(), width=80, height=24, no_color=True)
    for index, event in enumerate(events_of(200)):
        assert index % 50 or isinstance(event, Summary) or len(view.status().renderables) <= 12
        view(event)
    lines = view.console.file.getvalue().splitlines()
    assert len(lines) <= 70 and "\x1b" not in "".join(lines)
    assert "apex: 186 changed, 12 failed" in lines
    assert sum("has nvcc 11.2" in line for line in lines) == 2

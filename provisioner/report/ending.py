"""What is said when a run is over. Hosts that fared alike share their lines."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from provisioner.events import Counts, TaskFinished, Versions, duration
from provisioner.report.text import alike, hanging, some_of, table

FEW_HOSTS = 8
SLOW_SECONDS, SLOWEST = 5, 3


def version_tables(reports: Iterable[Versions]) -> list[str]:
    groups = alike((report.host, report.rows) for report in sorted(reports, key=lambda report: report.host))
    return [
        table(
            [
                (some_of(hosts, 4 if len(hosts) <= 4 else 2), "before", "after"),
                *((row.name, row.before, row.after) for row in rows),
            ]
        )
        for rows, hosts in groups.items()
    ]


def activation_lines(reports: Iterable[Versions]) -> str:
    groups = alike((report.host, report.activate) for report in reports if report.activate)
    if len(groups) == 1:
        return f"Use it: {next(iter(groups))}"
    return "\n".join(f"Use it on {some_of(names)}: {line}" for line, names in groups.items())


def recap(hosts: Mapping[str, Counts]) -> str:
    """The table of each host's counts. With many hosts, a count that is 0 on all is left out."""
    rows = [(host, asdict(counts)) for host, counts in hosts.items()]
    is_few = len(hosts) <= FEW_HOSTS
    shown = [
        name for name in asdict(Counts()) if is_few or name in ("ok", "changed") or any(row[name] for _, row in rows)
    ]
    cells = [(host, tuple(f"{name}={row[name]}" for name in shown)) for host, row in rows]
    if is_few:
        return table([(host, *row) for host, row in cells])
    return table([(some_of(names, 2), *row) for row, names in alike(cells).items()])


def is_failure(event: TaskFinished) -> bool:
    return event.status in ("failed", "unreachable") and not event.ignored


def grouping_key(event: TaskFinished) -> tuple[str, str, str]:
    """A key that is equal for like outcomes: it lacks the names, addresses, hashes and times that differ by host."""
    text = re.sub(rf"(?<![\w-]){re.escape(event.host)}(?![\w-])", "", event.message)
    own = r"\S+@\S+:\d+|\[[^]]+\]:\d+|SHA256:\S+|\b[0-9a-f]{16}\b|pid \d+|It shares .*|\b(\d+[hm] )?\d+[ms]\b"
    return event.task, event.status, re.sub(own, "", text)


def distinct(events: Iterable[TaskFinished]) -> list[tuple[TaskFinished, list[str]]]:
    """Group like outcomes. Returns each group's first event, with all of its hosts."""
    listed = list(events)
    first = {grouping_key(event): event for event in reversed(listed)}
    return [
        (first[kind], hosts) for kind, hosts in alike((event.host, grouping_key(event)) for event in listed).items()
    ]


def failures(events: Iterable[TaskFinished]) -> str:
    lines = []
    for event, hosts in distinct(filter(is_failure, events)):
        verb = "Unreachable:" if event.status == "unreachable" else f"{event.task} failed on"
        head = f"{verb} {some_of(hosts, 6)}"
        if len(hosts) > 1:
            head += f" (as {event.host} has it)"
        lines.append(hanging(head, f"\n{event.message}"))
    return "\n".join(lines)


def slowest(events: Iterable[TaskFinished]) -> str:
    ordered = sorted((event for event in events if event.seconds >= SLOW_SECONDS), key=lambda event: event.seconds)
    worst = sorted({event.task: event for event in ordered}.values(), key=lambda event: -event.seconds)[:SLOWEST]
    rows = [(f"  {duration(event.seconds)}", event.task, f"on {event.host}") for event in worst]
    return f"Slowest:\n{table(rows)}" if rows else ""


def retry(hosts: Mapping[str, Counts]) -> str:
    failed: Sequence[str] = [host for host, counts in hosts.items() if counts.failed or counts.unreachable]
    return f"Retry the failed hosts with: -l {shlex.quote(','.join(failed))}" if failed else ""

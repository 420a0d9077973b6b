"""What is printed when a run is over."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict

from provisioner.events import Counts, Row, Versions
from provisioner.report.text import some_of, table


def version_tables(reports: Iterable[Versions]) -> list[str]:
    """Hosts with the same table share it."""
    alike: dict[tuple[tuple[Row, ...], str], list[str]] = defaultdict(list)
    for report in sorted(reports, key=lambda report: report.host):
        alike[report.rows, report.activate].append(report.host)
    return [
        table([(some_of(hosts), "before", "after"), *((row.name, row.before, row.after) for row in rows)])
        for (rows, _), hosts in alike.items()
    ]


def activation_lines(reports: Iterable[Versions]) -> str:
    hosts = defaultdict(list)
    for report in sorted(reports, key=lambda report: report.host):
        hosts[report.activate].append(report.host)
    several = len(hosts) > 1
    return "\n".join(f"Use it{f' on {some_of(names)}' * several}: {line}" for line, names in hosts.items() if line)


def recap(hosts: Mapping[str, Counts]) -> str:
    return table(
        [(host, *(f"{name}={count}" for name, count in asdict(counts).items())) for host, counts in hosts.items()]
    )

"""What a run of apex.yaml tells its listeners, made up for any number of hosts."""

from provisioner.events import (
    Counts,
    Diff,
    Differences,
    Output,
    PlayStarted,
    Row,
    Summary,
    TaskFinished,
    TaskStarted,
    Versions,
)

HOSTILE = "<img src=x onerror=alert(1)> \x1b[2J [bold]as written[/bold]"
BLOCKED = "torch is built for CUDA 10.2, but /usr/local/cuda has nvcc 11.2.\n"
BLOCKED += "Get a 10.2 toolkit with -e accept_cuda_eula=true."
TASKS = {"preflight": 1, "conda": 12, "conda_env": 9, "torch": 61, "cuda_toolkit": 40, "apex": 190, "verify": 14}


def outcome(number, host, task):
    if task == "preflight" and number % 100 == 3:
        return "failed", BLOCKED
    if task == "apex" and number % 16 == 0:
        return "failed", f"the build of apex failed on {host}:\n{HOSTILE}\nThe whole log is jobs/apex-{number:016x}/log"
    message = "built in 3m 10s" if number == 1 else "installed gpu001's wheel"
    return ("ok", "") if task in ("preflight", "verify") else ("changed", message * (task == "apex"))


def events_of(count):
    counts = {f"gpu{number:03}": Counts() for number in range(1, count + 1)}
    yield PlayStarted("Build apex", tuple(counts))
    for task, seconds in TASKS.items():
        going = [(number, host) for number, host in enumerate(counts, 1) if not counts[host].failed]
        yield from (event for _, host in going for event in (TaskStarted(host, task), Output(host, task, HOSTILE)))
        for number, host in going:
            status, message = outcome(number, host, task)
            warnings = ("driver 535.1 can't compile the PTX of CUDA 12.8",) * (task == "preflight" and number % 40 == 2)
            counts[host].ok += status != "failed"
            counts[host].changed += status == "changed"
            counts[host].failed += status == "failed"
            yield TaskFinished(host, task, status, message, seconds * (1 + number % 7 / 20), warnings=warnings)
            if task == "cuda_toolkit":
                yield Differences(
                    host, task, (Diff("activate.d/provision.sh", "", f"export CUDA_HOME=/cuda\n{HOSTILE}\n"),)
                )
            if task == "verify":
                driver = "535.1" if number % 40 == 2 else "570.86"
                rows = (
                    Row("driver", driver, driver),
                    Row("torch", "2.5.1", "2.8.0+cu128"),
                    Row("apex", "-", "25.09, 12 modules"),
                )
                yield Versions(host, rows, "source ~/miniconda3/bin/activate pytorch")
    yield Summary(counts)

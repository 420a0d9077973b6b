from provisioner.events import Listener
from provisioner.report.plain import PlainLog


def log(verbosity: int = 0) -> Listener:
    """A listener that prints what the command prints, line by line, which also suits a notebook's cell."""
    return PlainLog(verbosity)
